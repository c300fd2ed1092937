// Draws particles.
#pragma once

#include "epok/core/system.hpp"

namespace epok {

extern const Driver particle_driver;

} // namespace epok
