// Arranges stacks, anchors and panels before they are drawn.
#pragma once

#include "epok/graphics2d/canvas.hpp"

namespace epok {

/// Gives every UI actor its `Arrangement`.
void arrange_interface();

} // namespace epok
