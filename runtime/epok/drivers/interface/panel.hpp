// Draws panel components.
#pragma once

#include "epok/graphics2d/canvas.hpp"

namespace epok {

Drawable::Painter paint_panel;

} // namespace epok
