// A DualShock has a heavy motor of variable speed, and a light one that is on or off. A rumble's
// strength sets the speed of the first, and the second joins in above one half.
#pragma once

#include "epok/core/system.hpp"

namespace epok {

/// Has the pads' motors follow `input::rumble`.
extern const Driver motor_driver;

} // namespace epok
