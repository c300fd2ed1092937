// Draws the fade over everything else.
#pragma once

#include "epok/core/system.hpp"

namespace epok {

extern const Driver fade_driver;

} // namespace epok
