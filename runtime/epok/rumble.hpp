// Shaking the pads.
#pragma once

#include "epok/core/input.hpp"

namespace epok::input {

/// Shakes a pad for so many seconds, in place of any earlier rumble. The strength goes from 0.0,
/// which stops it, to 1.0. A pad without motors ignores it.
EPOK_FUNCTION(BlueprintCallable, Since = 2)
void rumble(Fixed strength, Fixed seconds, uint32_t port = 0);

/// What a pad's motors should be doing, for the driver.
struct Rumble {
    /// From 0 to 1.
    Fixed strength;
    uint32_t ticks_left;
};
extern Rumble rumbles[Pads::port_count];

} // namespace epok::input
