// Draws the scene's meshes.
//
// The GPU knows nothing of 3D. It fills flat triangles at whole pixels, in the order of a list,
// with no depth buffer and no perspective, and it drops any that is over 1023 pixels wide or 511
// tall. The GTE, a coprocessor, projects and lights one vertex at a time. The rest is left to this
// driver:
//
// - `renderer.hpp`: culls meshes and their chunks, and sets up the GTE.
// - `ordering.hpp`: puts meshes in order against each other.
// - `chunk.hpp`, `loops.hpp`: project vertices, and link triangles into the list by their depth.
// - `clipping.hpp`, `subdivision.hpp`: take the few triangles that are too near or too large.
#pragma once

#include "epok/core/system.hpp"

namespace epok {

extern const Driver mesh_driver;

} // namespace epok
