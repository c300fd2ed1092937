#pragma once

#include "epok/drivers/graphics3d/loops.hpp"

namespace epok::mesh {

/// Draws faces of the current chunk with care: cut off at the near plane and at the GPU's limits,
/// and split until their texture follows perspective.
void draw_subdivided(Pass& pass, const Face* const* first, const Face* const* end,
                     const Vertex* vertices);

} // namespace epok::mesh
