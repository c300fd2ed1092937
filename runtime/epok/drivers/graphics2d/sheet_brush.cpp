#include "epok/drivers/graphics2d/sheet_brush.hpp"

namespace epok {

namespace {

/// Where a texel's edge falls when `texels` are stretched over `pixels`.
int32_t scaled(int32_t edge, int32_t texels, int32_t pixels) {
    if (texels == pixels) return edge;
    return edge * (pixels / texels) + (edge * (pixels % texels) + texels / 2) / texels;
}

} // namespace

template <class Draw> void SheetBrush::each_piece(const Area& texels, const Draw& draw) const {
    const Pixels size = sheet_.cell_size, end = texels.corner + texels.size;
    const int32_t first_column = texels.corner.x / size.x;
    for (int32_t row = texels.corner.y / size.y; row * size.y < end.y; ++row) {
        for (int32_t column = first_column; column * size.x < end.x; ++column) {
            const Sheet::Cell& cell = sheet_.cells[row * sheet_.columns + column];
            const Pixels visible = {column * size.x + cell.left, row * size.y + cell.top};
            const Pixels from = Pixels::max(visible, texels.corner);
            const Pixels piece = Pixels::min(visible + Pixels{cell.width, cell.height}, end) - from;
            if (piece.x <= 0 || piece.y <= 0) continue;
            const TexturePlacement& page = assets::find(sheet_.pages[cell.page])->texture;
            draw(Brush(frame_, layer_, page, color_, blend_),
                 Area{Pixels{cell.u, cell.v} + from - visible, piece}, from - texels.corner);
        }
    }
}

void SheetBrush::stretch(const Area& texels, const Area& area, Flip flip) const {
    const auto on_screen = [&](Pixels edge) {
        return area.corner + Pixels{scaled(edge.x, texels.size.x, area.size.x),
                                    scaled(edge.y, texels.size.y, area.size.y)};
    };
    each_piece(texels, [&](const Brush& brush, const Area& piece, Pixels within) {
        const Pixels mirrored = texels.size - within - piece.size;
        const Pixels start = {flip.x ? mirrored.x : within.x, flip.y ? mirrored.y : within.y};
        const Pixels from = on_screen(start);
        brush.stretch(piece, {from, on_screen(start + piece.size) - from}, flip);
    });
}

void SheetBrush::warp(const Area& texels, const Pixels (&corners)[4]) const {
    if (!Brush::can_reach(corners)) return;
    each_piece(texels, [&](const Brush& brush, const Area& piece, Pixels within) {
        const auto at = [&](int32_t x, int32_t y) {
            return Brush::point_within(corners, within + Pixels{x, y}, texels.size);
        };
        const auto [width, height] = piece.size;
        brush.warp(piece, {at(0, 0), at(width, 0), at(0, height), at(width, height)});
    });
}

Pixels image_size(TextureRef texture) {
    if (const Sheet* sheet = Sheet::of(texture)) return sheet->frame_size;
    const Asset* asset = assets::find(texture);
    return asset ? Pixels{asset->texture.width, asset->texture.height} : Pixels{0, 0};
}

} // namespace epok
