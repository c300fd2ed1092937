// Draws tile map components.
#pragma once

#include "epok/graphics2d/canvas.hpp"

namespace epok {

Drawable::Painter paint_tile_map;

} // namespace epok
