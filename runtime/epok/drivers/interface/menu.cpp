#include "epok/drivers/interface/menu.hpp"

#include "epok/core/text.hpp"
#include "epok/core/world.hpp"
#include "epok/drivers/brush.hpp"
#include "epok/drivers/graphics2d/paragraph.hpp"

namespace epok {

namespace {

/// In pixels of the font: the room for the cursor before an item, and the gaps between items.
constexpr int32_t cursor_room = 9;
constexpr Pixels gap = {8, 2};

class Cells {
public:
    Cells(const MenuComponent& menu, const Font& font)
        : menu_(menu), font_(font), grid_(menu.grid()), scale_(Paragraph::usable(menu.scale)) {
        for (int32_t place = 0; place < grid_.count; ++place) {
            const Pixels size = item(place).size(0);
            widths_[place] = size.x;
            largest_ = Pixels::max(largest_, size);
        }
    }

    Pixels size() const {
        const Pixels cell = {largest_.x + (cursor_room + gap.x) * scale_, row_height()};
        return {cell.x * grid_.columns - gap.x * scale_ + right_margin(),
                cell.y * grid_.shown_rows - gap.y * scale_};
    }

    void paint(Frame& frame, Area area) const {
        area.size = Pixels::max(area.size, size());
        const int32_t pitch = (area.size.x - right_margin() + gap.x * scale_) / grid_.columns;
        const int32_t room = pitch - (cursor_room + gap.x) * scale_;
        const int32_t first = grid_.first_row * grid_.columns;
        const int32_t end = first + grid_.shown_rows * grid_.columns;
        for (int32_t place = first; place < end && place < grid_.count; ++place) {
            const int32_t indent = (room - widths_[place]) * int32_t(menu_.alignment) / 2;
            const Pixels offset = {place % grid_.columns * pitch + cursor_room * scale_ + indent,
                                   (place - first) / grid_.columns * row_height()};
            paint_item(frame, place, area.corner + offset);
        }
        const Pixels far = area.corner + Pixels{area.size.x - 4 * scale_, size().y};
        if (first > 0) arrow(frame, {far.x, area.corner.y + 4 * scale_}, {0, -1}, menu_.color);
        if (end < grid_.count) arrow(frame, {far.x, far.y - 6 * scale_}, {0, 1}, menu_.color);
    }

private:
    Paragraph item(int32_t place) const {
        return {font_, scale_, text::chars(menu_.items[grid_.indices[place]])};
    }

    int32_t row_height() const { return largest_.y + gap.y * scale_; }

    /// It holds the arrows of a menu that scrolls, and balances the cursor of a centred one.
    int32_t right_margin() const {
        const bool scrolls = grid_.shown_rows < grid_.rows;
        return scrolls || menu_.alignment == TextAlignment::Center ? cursor_room * scale_ : 0;
    }

    void paint_item(Frame& frame, int32_t place, Pixels corner) const {
        const bool has_cursor = place == grid_.cursor;
        const Vector3 color = menu_.disabled[grid_.indices[place]] ? menu_.color * 0.5
                              : has_cursor                         ? menu_.focus_color
                                                                   : menu_.color;
        item(place).paint(frame, {corner, {0, 0}}, {.color = color, .shadow = true});
        if (!has_cursor) return;
        const int32_t sway = int32_t(world::state.ticks / 20 % 2);
        const Pixels offset = {sway - cursor_room + 1, (font_.line_height - 3) / 2};
        arrow(frame, corner + Pixels{offset.x * scale_, offset.y * scale_}, {1, 0},
              menu_.focus_color);
    }

    /// A triangle of four strips, each a pixel of the font thick, from the middle of its base.
    void arrow(Frame& frame, Pixels base, Pixels way, const Vector3& color) const {
        for (int32_t strip = 0; strip < 4; ++strip) {
            const Pixels reach = {way.x ? 0 : 3 - strip, way.y ? 0 : 3 - strip};
            const Pixels from = Pixels{way.x * strip, way.y * strip} - reach;
            const Area area = {base + Pixels{from.x * scale_, from.y * scale_},
                               {(2 * reach.x + 1) * scale_, (2 * reach.y + 1) * scale_}};
            Brush::fill(frame, layers::interface, area, color, Blend::Opaque);
        }
    }

    const MenuComponent& menu_;
    const Font& font_;
    const MenuComponent::Grid grid_;
    const int32_t scale_;
    int32_t widths_[MenuComponent::capacity];
    Pixels largest_ = {0, 0};
};

const Font* font_if_open(const MenuComponent& menu) {
    return menu.is_open ? assets::find_data<Font>(menu.font) : nullptr;
}

} // namespace

Pixels measure_menu(const MenuComponent& menu) {
    const Font* font = font_if_open(menu);
    return font ? Cells(menu, *font).size() : Pixels{0, 0};
}

void paint_menu(const ActorComponent& component, Frame& frame) {
    const auto& menu = static_cast<const MenuComponent&>(component);
    if (const Font* font = font_if_open(menu))
        Cells(menu, *font).paint(frame, canvas::content_rect(menu));
}

} // namespace epok
