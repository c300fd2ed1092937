// Draws colliders and recent rays as lines over the frame, when a host asks for them.
//
// The GPU skips a line that is wider than 1023 pixels or taller than 511, so each is first clipped
// to the screen.
#pragma once

#include "epok/core/system.hpp"

namespace epok {

extern const Driver collider_overlay_driver;

} // namespace epok
