// Music is XA sound, which the CD drive decodes and plays by itself while it reads. It takes no RAM
// and no voice, but there is one track at a time, and none while a scene loads.
#pragma once

#include "epok/core/system.hpp"

namespace epok {

/// Has the CD drive play the music that the game wants.
extern const Driver music_driver;

} // namespace epok
