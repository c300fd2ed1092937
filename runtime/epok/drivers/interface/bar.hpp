// Draws bar components.
#pragma once

#include "epok/graphics2d/canvas.hpp"

namespace epok {

Drawable::Painter paint_bar;

} // namespace epok
