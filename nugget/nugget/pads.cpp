#include "nugget/pads.hpp"

#include "nugget/interrupts.hpp"
#include "nugget/memory.hpp"
#include "nugget/port.hpp"

namespace nugget::pads {
namespace {

constexpr uint32_t longest_reply = 9;
constexpr uint8_t read_buttons = 0x42;

// Each newly connected pad is sent these commands, one a video frame, and stays at the last. A pad
// without sticks ignores those in between.
constexpr uint8_t commands[][longest_reply] = {
    {0x01, read_buttons},
    {0x01, 0x43, 0x00, 0x01},       // enter the configuration mode
    {0x01, 0x44, 0x00, 0x01, 0x03}, // sticks on, the Analog button locked
    {0x01, 0x4d, 0x00, 0x00, 0x01, 0xff, 0xff, 0xff,
     0xff},                   // bytes 3 and 4 of a read set the motors
    {0x01, 0x43, 0x00, 0x00}, // leave the mode
    {0x01, read_buttons},     // learn how it answers now
    {0x01, read_buttons},
};
constexpr uint32_t last_command = sizeof commands / longest_reply - 1;

struct Pad {
    port::Transfer transfer;
    uint8_t bytes[longest_reply];
    uint8_t command;
    /// The kind of pad and the byte after it, in its last reply.
    uint16_t header;
    Motors motors;
    State state;
};
Pad pads[2];

State decode(const uint8_t* reply, uint32_t length) {
    const uint32_t kind = reply[1] >> 4;
    const bool digital = kind == 4, analogue = (kind == 5 || kind == 7) && length == longest_reply;
    // The usual 0x5a becomes 0 once a configured pad's Analog button has been pressed.
    const bool is_ready = reply[2] == 0x5a || reply[2] == 0;
    if (length < 5 || !is_ready || !(digital || analogue)) return {};
    const auto axis = [&](int index) { return int8_t(analogue ? reply[index] - 128 : 0); };
    return {uint16_t(~(reply[3] | reply[4] << 8)), axis(7), axis(8), axis(5), axis(6), true};
}

void on_reply(port::Transfer& transfer) {
    Pad& pad = pads[transfer.slot];
    if (commands[pad.command][1] == read_buttons) pad.state = decode(pad.bytes, transfer.exchanged);
    const uint16_t header = pad.bytes[1] | pad.bytes[2] << 8;
    const bool is_absent = transfer.exchanged == 1;
    // A pad found in the configuration mode answers too, and must be led out of it.
    if (is_absent || (pad.command == last_command && header != pad.header)) {
        pad.command = 0;
    } else if (pad.command < last_command) {
        ++pad.command;
    }
    pad.header = header;
}

void poll() {
    for (Pad& pad : pads) {
        if (pad.transfer.busy) continue;
        memcpy(pad.bytes, commands[pad.command], longest_reply);
        if (pad.command == last_command) {
            pad.bytes[3] = pad.motors.small;
            pad.bytes[4] = pad.motors.large;
        }
        port::submit(pad.transfer);
    }
}

} // namespace

void start() {
    for (uint8_t slot = 0; slot < 2; ++slot) {
        port::Transfer& transfer = pads[slot].transfer;
        transfer.bytes = pads[slot].bytes;
        transfer.length = longest_reply;
        transfer.patience = microseconds(120);
        transfer.slot = slot;
        transfer.finished = on_reply;
    }
    start_clock();
    on_vblank(poll);
}

State read(uint32_t slot) {
    CriticalSection section;
    return pads[slot].state;
}

void set_motors(uint32_t slot, Motors motors) {
    CriticalSection section;
    pads[slot].motors = motors;
}

} // namespace nugget::pads
