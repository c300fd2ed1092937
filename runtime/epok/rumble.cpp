#include "epok/rumble.hpp"

#include "epok/core/reload.hpp"
#include "epok/core/system.hpp"
#include "epok/drivers/motors.hpp"

namespace epok::input {

Rumble rumbles[Pads::port_count];

namespace {

void tick(Fixed) {
    for (Rumble& rumble : rumbles) {
        if (rumble.ticks_left && !--rumble.ticks_left) rumble.strength = 0;
    }
}

// It runs out during a pause too, or a pause menu would shake the pad for as long as it is open.
constinit System system{.name = "rumble",
                        .stage = Stage::Input,
                        .tick = tick,
                        .driver = EPOK_DRIVER(motor_driver),
                        .ticks_when_paused = true};

void restore(const Rumble (&before)[Pads::port_count]) {
    system.enable();
    __builtin_memcpy(rumbles, before, sizeof rumbles);
}

} // namespace

EPOK_KEPT(rumbles) = reload::variable<restore>(rumbles);

void rumble(Fixed strength, Fixed seconds, uint32_t port) {
    if (port >= Pads::port_count) return;
    reload::keep(epok_kept_rumbles);
    system.enable();
    if (strength <= 0 || seconds <= 0) {
        rumbles[port] = {};
        return;
    }
    const uint32_t ticks = (uint64_t(seconds.raw()) * 60 + 2048) / 4096;
    rumbles[port] = {strength < 1 ? strength : Fixed(1), ticks ? ticks : 1};
}

} // namespace epok::input
