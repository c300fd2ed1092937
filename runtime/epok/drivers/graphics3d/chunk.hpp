#pragma once

#include "epok/drivers/graphics3d/loops.hpp"

namespace epok::mesh {

/// Projects and lights a chunk's vertices, and adds its visible triangles to the frame.
void draw_chunk(Pass& pass, const Chunk& chunk, const Vertex* vertices);

} // namespace epok::mesh
