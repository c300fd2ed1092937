// Sound effects play on the SPU's 24 voices, from its own RAM, to which a scene's clips are copied
// when it opens. The simulation decides when each voice starts and ends, and never asks the SPU, so
// a game runs alike with or without sound.
#pragma once

#include "epok/core/system.hpp"

namespace epok {

/// Has the SPU follow the simulation's voices.
extern const Driver sound_driver;

} // namespace epok
