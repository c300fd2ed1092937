// Scenes that are linked into the executable. Including this brings their `epok::open_scene`.
#pragma once

#include "epok/assets.hpp"

/// The bundle that holds every scene. The build includes it in an assembly file.
extern "C" const epok::BundledScene epok_bundle[];
