// The two pads.
//
// A pad speaks only when it is polled, and one exchange both reads its buttons and sets its motors.
// A DualShock powers up as a digital pad: its sticks and motors must be switched on in a
// configuration mode. It forgets that when its Analog button is pressed, or when it is not polled
// for a second, so the driver watches for a change in its replies and configures it again.
#pragma once

#include <stdint.h>

namespace nugget::pads {

/// What a pad reports. An absent pad holds nothing, and a digital one has centred sticks.
struct alignas(4) State {
    /// One bit a held button, from bit 0: Select, L3, R3, Start, Up, Right, Down, Left, L2, R2,
    /// L1, R1, Triangle, Circle, Cross, Square.
    uint16_t buttons;
    /// From -128 (left, up) to 127.
    int8_t left_x, left_y, right_x, right_y;
    bool connected;
};

/// A DualShock's two motors.
struct Motors {
    /// The light one, which buzzes, is only on or off.
    bool small;
    /// The heavy one's speed. It needs about `slowest_speed` to start turning.
    uint8_t large;

    static constexpr uint8_t slowest_speed = 0x60;
};

/// Reads both pads in the background at every vertical blank, and turns their sticks on.
void start();

/// The latest reading of the pad in socket 0 or 1.
State read(uint32_t slot);

/// Runs a pad's motors until they are set again. A pad without any ignores it.
void set_motors(uint32_t slot, Motors motors);

} // namespace nugget::pads
