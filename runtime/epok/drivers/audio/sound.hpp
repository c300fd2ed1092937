#pragma once

#include "epok/core/system.hpp"

namespace epok {

/// Has the SPU follow the simulation's voices.
extern const Driver sound_driver;

} // namespace epok
