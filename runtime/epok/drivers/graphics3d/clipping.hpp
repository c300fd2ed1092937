#pragma once

#include "epok/drivers/graphics3d/loops.hpp"

namespace epok::mesh {

/// Each of the five planes can add a corner to a triangle.
inline constexpr int max_clipped_corners = 8;

/// Cuts a face off at the near plane and at the guard. `corners` holds its three, and receives
/// those of the polygon that is left. Gives their number, or 0 if nothing of it is to be drawn.
int clip(const Pass& pass, const Face& face, const Vertex* vertices, Projected* corners);

} // namespace epok::mesh
