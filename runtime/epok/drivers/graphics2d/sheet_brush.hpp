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

/// Calls `paint(brush, size)` with the brush that suits a texture, and the size of its image or of
/// its first frame. It is false if the scene has no such texture.
template <class Paint>
bool with_brush(Frame& frame, uint32_t layer, TextureRef texture, const Vector3& color, Blend blend,
                const Paint& paint) {
    const Asset* asset = assets::find(texture);
    if (asset && !asset->has_sheet) {
        paint(Brush(frame, layer, asset->texture, color, blend),
              Pixels{asset->texture.width, asset->texture.height});
        return true;
    }
    const Sheet* sheet = Sheet::of(texture);
    if (sheet) paint(SheetBrush(frame, layer, *sheet, color, blend), sheet->frame_size);
    return sheet;
}

/// The size that `with_brush` gives, or zero.
Pixels image_size(TextureRef texture);

} // namespace epok
