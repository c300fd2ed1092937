// The pads' driver, on a bus that holds a DualShock whose Analog button cannot be locked.

#include "check.hpp"
#include "nugget/memory.hpp"
#include "nugget/pads.hpp"
#include "nugget/port.hpp"

using namespace nugget;

namespace {

constexpr uint16_t cross = 1 << 14;

bool is_configuring, has_sticks, has_motors;
uint8_t ready = 0x5a, small_motor, large_motor;
/// Whether entering the configuration mode makes it answer 0x5a again.
bool recovers = true;
uint32_t configurations;

void reset(uint8_t new_ready) {
    has_sticks = has_motors = false;
    small_motor = large_motor = 0;
    ready = new_ready;
}

void obey(const uint8_t* sent) {
    if (sent[1] == 0x43) {
        is_configuring = sent[3];
        configurations += is_configuring;
        if (recovers) ready = 0x5a;
    }
    if (sent[1] == 0x44 && is_configuring) has_sticks = sent[3];
    if (sent[1] == 0x4d && is_configuring)
        has_motors = !memcmp(sent + 3, "\0\1\xff\xff\xff\xff", 6);
    if (sent[1] == 0x42 && has_motors) small_motor = sent[3], large_motor = sent[4];
}

void check_that_it_works(int line = __builtin_LINE()) {
    const uint32_t before = configurations;
    for (int frame = 0; frame < 30; ++frame) {
        wait_vblank();
        check(pads::read(0).connected && pads::read(0).buttons == cross, line);
    }
    check(configurations == before + 1 && pads::read(0).left_x == 127, line);
    check(small_motor == 1 && large_motor == 200, line);
}

} // namespace

void port::submit(Transfer& transfer) {
    transfer.exchanged = 1;
    if (transfer.slot == 0) {
        const uint8_t id = is_configuring ? 0xf3 : has_sticks ? 0x73 : 0x41;
        const uint8_t reply[] = {0xff, id, ready, 0xff, 0xbf, 0x80, 0x80, 0xff, 0x80};
        obey(transfer.bytes);
        transfer.exchanged = id == 0x41 ? 5 : 9;
        memcpy(transfer.bytes, reply, transfer.exchanged);
    }
    transfer.finished(transfer);
}

int main() {
    pads::start();
    pads::set_motors(0, {true, 200});
    check_that_it_works();
    check(!pads::read(1).connected);

    reset(0x00); // the Analog button
    check_that_it_works();
    reset(0x5a); // its watchdog
    check_that_it_works();
    recovers = false;
    reset(0x00);
    check_that_it_works();
    return failed_line;
}
