// Draws from a sheet. The GPU addresses at most 256x256 texels at a time, so a rectangle of a sheet
// is drawn as one piece for each cell that it touches.
#pragma once

#include "epok/drivers/brush.hpp"
#include "epok/graphics2d/sheet.hpp"

namespace epok {

/// A `Brush` whose texture is a sheet.
class SheetBrush {
public:
    SheetBrush(Frame& frame, uint32_t layer, const Sheet& sheet, const Vector3& color, Blend blend)
        : frame_(frame), layer_(layer), sheet_(sheet), color_(color), blend_(blend) {}

    void stamp(const Area& texels, Pixels corner) const { stretch(texels, {corner, texels.size}); }
    void stretch(const Area& texels, const Area& area, Flip flip = {}) const;
    void warp(const Area& texels, const Pixels (&corners)[4]) const;

private:
    /// Calls `draw(brush, texels of the page, the same within `texels`)` for each piece.
    template <class Draw> void each_piece(const Area& texels, const Draw& draw) const;

    Frame& frame_;
    uint32_t layer_;
    const Sheet& sheet_;
    const Vector3& color_;
    Blend blend_;
};

} // namespace epok
