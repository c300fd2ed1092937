#include "epok/drivers/interface/bar.hpp"

#include "epok/drivers/brush.hpp"
#include "epok/interface/bar.hpp"

namespace epok {

namespace {

int32_t filled_pixels(const BarComponent& bar, int32_t length) {
    if (bar.value <= 0 || length <= 0) return 0;
    if (bar.value >= bar.maximum) return length;
    const int32_t nearest = Pixels::round(bar.value / bar.maximum * length);
    return nearest < 1 ? 1 : nearest < length ? nearest : length - 1;
}

} // namespace

void paint_bar(const ActorComponent& component, Frame& frame) {
    const auto& bar = static_cast<const BarComponent&>(component);
    if (!bar.visible) return;
    Area area = canvas::content_rect(bar);
    if (area.size.x == 0) area.size.x = BarComponent::usual_size.x;
    if (area.size.y == 0) area.size.y = BarComponent::usual_size.y;
    Brush::fill(frame, layers::interface, area, bar.background_color, Blend::Opaque);

    Area filled = area.inset(area.size.x > 2 && area.size.y > 2 ? 1 : 0);
    if (bar.vertical) {
        const int32_t height = filled_pixels(bar, filled.size.y);
        filled.corner.y += filled.size.y - height;
        filled.size.y = height;
    } else {
        filled.size.x = filled_pixels(bar, filled.size.x);
    }
    Brush::shade(frame, layers::interface, filled, bar.color, bar.color * 0.55, Blend::Opaque);
}

} // namespace epok
