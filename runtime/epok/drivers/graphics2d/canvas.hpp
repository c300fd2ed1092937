// Draws the 2D world and the user interface.
#pragma once

#include "epok/core/system.hpp"

namespace epok {

extern const Driver canvas_driver;

} // namespace epok
