#include "epok/drivers/graphics2d/image.hpp"

#include "epok/drivers/brush.hpp"
#include "epok/drivers/graphics2d/sheet_brush.hpp"
#include "epok/graphics2d/image.hpp"

namespace epok {

namespace {

int32_t min(int32_t a, int32_t b) { return a < b ? a : b; }

/// Stamps only the copies that reach the screen, however large the area.
template <class AnyBrush> void tile(const AnyBrush& brush, Pixels size, const Area& area) {
    const auto first = [](int32_t start, int32_t step) { return start < 0 ? start % step : start; };
    const Pixels far = area.corner + area.size;
    const Pixels end = {min(far.x, screen_size.x), min(far.y, screen_size.y)};
    for (int32_t y = first(area.corner.y, size.y); y < end.y; y += size.y)
        for (int32_t x = first(area.corner.x, size.x); x < end.x; x += size.x)
            brush.stamp({{0, 0}, {min(size.x, end.x - x), min(size.y, end.y - y)}}, {x, y});
}

template <class AnyBrush, class Texture>
void paint(const ImageComponent& image, const Texture& texture, Pixels size, const Area& area,
           Frame& frame) {
    const AnyBrush brush(frame, layers::interface, texture, image.color, image.blend);
    if (image.tiled)
        tile(brush, size, area);
    else
        brush.stretch({{0, 0}, size}, area);
}

} // namespace

void paint_image(const ActorComponent& component, Frame& frame) {
    const auto& image = static_cast<const ImageComponent&>(component);
    const auto& actor = static_cast<const UIActor&>(image.owner());
    const Area area = {Pixels::nearest(canvas::screen_position(actor)),
                       Pixels::nearest(actor.rect_size)};
    if (!image.visible || !area.is_on_screen()) return;

    const Asset* asset = assets::find(image.texture);
    if (asset && !asset->has_sheet)
        paint<Brush>(image, asset->texture, {asset->texture.width, asset->texture.height}, area,
                     frame);
    else if (const Sheet* sheet = Sheet::of(image.texture))
        paint<SheetBrush>(image, *sheet, sheet->frame_size, area, frame);
    else
        Brush::fill(frame, layers::interface, area, image.color, image.blend);
}

} // namespace epok
