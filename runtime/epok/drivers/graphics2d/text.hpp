// Draws text components.
#pragma once

#include "epok/graphics2d/text.hpp"

namespace epok {

Drawable::Painter paint_text;

/// The room that the text takes when its lines wrap at `width`, or with zero do not wrap.
Pixels measure_text(const TextComponent& text, int32_t width);

} // namespace epok
