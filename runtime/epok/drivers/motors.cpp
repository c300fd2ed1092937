#include "epok/drivers/motors.hpp"

#include "epok/core/viewpoint.hpp"
#include "epok/link/built.hpp"
#include "epok/rumble.hpp"
#include "nugget/clock.hpp"
#include "nugget/pads.hpp"

namespace epok {
namespace {

using nugget::pads::Motors;

/// In vertical blanks. No tick ends a rumble while a scene loads, so the motors stop by themselves.
constexpr uint32_t longest_without_tick = 10;

volatile uint32_t last_tick;

Motors motors_for(Fixed strength) {
    if (strength <= 0) return {};
    const uint32_t range = 255 - Motors::slowest_speed;
    return {strength > 0.5, uint8_t(Motors::slowest_speed + range * strength.raw() / 4096)};
}

void follow_rumbles() {
    last_tick = nugget::vblanks();
    if (link::is_built && players::local_port != players::no_port)
        return nugget::pads::set_motors(0,
                                        motors_for(input::rumbles[players::local_port].strength));
    for (uint32_t port = 0; port < Pads::port_count; ++port)
        nugget::pads::set_motors(port, motors_for(input::rumbles[port].strength));
}

void stop_if_stalled() {
    if (nugget::vblanks() - last_tick != longest_without_tick) return;
    for (uint32_t port = 0; port < Pads::port_count; ++port) nugget::pads::set_motors(port, {});
}

void start() { nugget::on_vblank(stop_if_stalled); }

} // namespace

constinit const Driver motor_driver{.start = start, .after_tick = follow_rumbles};

} // namespace epok
