// Puts meshes in the right order against each other.
//
// The cooker has settled the order within each mesh. Between meshes, depth alone is not enough: the
// far end of a rug is beyond the near end of the floor under it. So meshes are drawn from the
// largest to the smallest, and the large triangles of each, its occluders, are tested against the
// box of every smaller mesh that they overlap on the screen. That gives the smaller mesh a window
// of depths, behind all that hides it and before all that it hides, into which it is then moved.
//
// Testing a level against a whole cast in that way would take most of a frame. So the meshes of
// small actors that tick, billboards and biased meshes are tested so only against furniture. In a
// level the nearer of them get the rougher test of `cast.hpp`, and the rest are sorted a little
// nearer.
#pragma once

#include "epok/drivers/graphics3d/meshes.hpp"

namespace epok::mesh {

/// Draws all the scene's meshes.
void draw_in_order(Renderer& renderer);

} // namespace epok::mesh
