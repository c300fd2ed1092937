#include "epok/drivers/graphics2d/image.hpp"

#include "epok/drivers/graphics2d/sheet_brush.hpp"
#include "epok/graphics2d/image.hpp"

namespace epok {

void paint_image(const ActorComponent& component, Frame& frame) {
    const auto& image = static_cast<const ImageComponent&>(component);
    const Area area = canvas::content_rect(image);
    if (!image.visible || !area.is_on_screen()) return;

    const auto paint = [&](const auto& brush, Pixels size) {
        image.tiled ? tile(brush, {{0, 0}, size}, area) : brush.stretch({{0, 0}, size}, area);
    };
    if (!with_brush(frame, layers::interface, image.texture, image.color, image.blend, paint))
        Brush::fill(frame, layers::interface, area, image.color, image.blend);
}

} // namespace epok
