// Draws sprite components.
#pragma once

#include "epok/graphics2d/canvas.hpp"

namespace epok {

const Drawable* paint_sprites(const Drawable* first, Frame& frame);

} // namespace epok
