// Draws the scene's meshes.
//
// `meshes.cpp` culls each mesh and then each of its chunks, and sets up the GTE for those that are
// left. `chunk.cpp` runs the inner loops of `loops.S`, and hands the few triangles that
// are too near or too large to `clipping.cpp` and `subdivision.cpp`.
#pragma once

#include "epok/core/system.hpp"

namespace epok {

extern const Driver mesh_driver;

} // namespace epok
