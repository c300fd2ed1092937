// A PAL television has 288 lines where an NTSC one has 240, so its pixels are 6/5 as wide as they
// are tall. Widths are narrowed to match, which keeps a circle round.
#pragma once

#include <stdint.h>

#include "epok-config.hh"

namespace epok::aspect {

/// A width in square pixels, as pixels of the screen.
constexpr int32_t narrowed(int32_t width) { return EPOK_PAL ? width * 5 / 6 : width; }

/// A width in pixels of the screen, as square pixels.
constexpr int32_t widened(int32_t width) { return EPOK_PAL ? width * 6 / 5 : width; }

} // namespace epok::aspect
