// Sound effects and music.
#pragma once

#include "epok/audio/audio_component.hpp"
#include "epok/audio/audio_component_3d.hpp"
#include "epok/audio/music.hpp"
