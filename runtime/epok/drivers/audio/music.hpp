#pragma once

#include "epok/core/system.hpp"

namespace epok {

/// Has the CD drive play the music that the game wants.
extern const Driver music_driver;

} // namespace epok
