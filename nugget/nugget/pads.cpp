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

struct Pad : port::Transfer {
    uint8_t message[longest_reply];
    uint8_t command;
    /// The kind of pad and the byte after it, in its last reply.
    uint16_t header;
    Motors motors;
    State state;
};
Pad pads[2];

void decode(Pad& pad) {
    const uint8_t* reply = pad.message;
    const uint32_t kind = reply[1] >> 4;
    const bool analogue = (kind == 5 || kind == 7) && pad.exchanged == longest_reply;
    const bool digital = kind == 4 && pad.exchanged >= 5;
    // The usual 0x5a becomes 0 once a configured pad's Analog button has been pressed.
    const bool is_ready = reply[2] == 0x5a || reply[2] == 0;
    State& state = pad.state = {};
    if (!is_ready || !(digital || analogue)) return;
    state.connected = true;
    state.buttons = ~(reply[3] | reply[4] << 8);
    if (!analogue) return;
    state.right_x = reply[5] - 128;
    state.right_y = reply[6] - 128;
    state.left_x = reply[7] - 128;
    state.left_y = reply[8] - 128;
}

void on_reply(port::Transfer& transfer) {
    Pad& pad = static_cast<Pad&>(transfer);
    if (commands[pad.command][1] == read_buttons) decode(pad);
    const uint16_t header = pad.message[1] | pad.message[2] << 8;
    const bool is_absent = pad.exchanged == 1;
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
        if (pad.busy) continue;
        memcpy(pad.message, commands[pad.command], longest_reply);
        if (pad.command == last_command) {
            pad.message[3] = pad.motors.small;
            pad.message[4] = pad.motors.large;
        }
        port::submit(pad);
    }
}

} // namespace

void start() {
    for (uint8_t slot = 0; slot < 2; ++slot) {
        Pad& pad = pads[slot];
        pad.bytes = pad.message;
        pad.length = longest_reply;
        pad.patience = microseconds(120);
        pad.slot = slot;
        pad.finished = on_reply;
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
