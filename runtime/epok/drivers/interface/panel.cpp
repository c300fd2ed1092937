#include "epok/drivers/interface/panel.hpp"

#include "epok/drivers/graphics2d/sheet_brush.hpp"
#include "epok/interface/panel.hpp"

namespace epok {

namespace {

/// Where one axis of a panel is cut in three, in the texture and on the screen.
struct Cuts {
    int32_t texels[4], pixels[4];

    /// In a panel that is too small for two corners, each loses its inner part.
    Cuts(int32_t corner, int32_t texture, int32_t start, int32_t length) {
        if (corner <= 0) corner = texture / 3;
        if (2 * corner >= texture) corner = (texture - 1) / 2;
        const int32_t near = 2 * corner <= length ? corner : length / 2;
        const int32_t far = 2 * corner <= length ? corner : length - near;
        texels[0] = 0, texels[1] = near, texels[2] = texture - far, texels[3] = texture;
        pixels[0] = start, pixels[1] = start + near;
        pixels[2] = start + length - far, pixels[3] = start + length;
    }
};

/// One of the nine areas between cuts.
Area slice(const int32_t (&across)[4], const int32_t (&down)[4], uint32_t index) {
    const uint32_t x = index % 3, y = index / 3;
    return {{across[x], down[y]}, {across[x + 1] - across[x], down[y + 1] - down[y]}};
}

void paint_plain(const PanelComponent& panel, const Area& area, Frame& frame) {
    const auto [x, y] = area.corner;
    const auto [width, height] = area.size;
    const Area shadow[] = {{{x + 2, y + height}, {width - 2, 1}},
                           {{x + width, y + 2}, {1, height - 2}}};
    for (const Area& line : shadow) Brush::fill(frame, layers::interface, line, {}, Blend::Average);
    Brush::shade(frame, layers::interface, area.inset(1), panel.fill_color, panel.fill_color * 0.35,
                 panel.blend);
    // The corner pixels are left out, which rounds the box.
    const Area border[] = {{{x + 1, y}, {width - 2, 1}},
                           {{x + 1, y + height - 1}, {width - 2, 1}},
                           {{x, y + 1}, {1, height - 2}},
                           {{x + width - 1, y + 1}, {1, height - 2}}};
    for (const Area& line : border)
        Brush::fill(frame, layers::interface, line, panel.border_color, Blend::Opaque);
}

} // namespace

void paint_panel(const ActorComponent& component, Frame& frame) {
    const auto& panel = static_cast<const PanelComponent&>(component);
    const Area area = canvas::rect(panel);
    if (!panel.visible || !area.is_on_screen()) return;

    const auto paint_slices = [&](const auto& brush, Pixels size) {
        const Pixels corner = Pixels::nearest(panel.corner_size);
        const Cuts across(corner.x, size.x, area.corner.x, area.size.x);
        const Cuts down(corner.y, size.y, area.corner.y, area.size.y);
        for (uint32_t index = 0; index < 9; ++index) {
            const Area texels = slice(across.texels, down.texels, index);
            const Area pixels = slice(across.pixels, down.pixels, index);
            if (pixels.is_on_screen())
                panel.tiled ? tile(brush, texels, pixels) : brush.stretch(texels, pixels);
        }
    };
    if (!with_brush(frame, layers::interface, panel.texture, {1, 1, 1}, panel.blend, paint_slices))
        paint_plain(panel, area, frame);
}

} // namespace epok
