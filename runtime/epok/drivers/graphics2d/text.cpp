#include "epok/drivers/graphics2d/text.hpp"

#include "epok/drivers/graphics2d/paragraph.hpp"

namespace epok {

namespace {

/// A number's sign and digits.
class Numeral {
public:
    Numeral(int32_t value, int32_t digits) {
        uint32_t rest = value < 0 ? 0u - value : value;
        for (int32_t count = 0; count == 0 || rest != 0 || (count < digits && count < 10);
             ++count) {
            chars_[--start_] = char('0' + rest % 10);
            rest /= 10;
        }
        if (value < 0) chars_[--start_] = '-';
    }

    const char* chars() const { return chars_ + start_; }

private:
    char chars_[12] = {};
    uint32_t start_ = 11;
};

} // namespace

Pixels measure_text(const TextComponent& text, int32_t width) {
    const Font* font = assets::find_data<Font>(text.font);
    if (!font) return {0, 0};
    const Numeral numeral(text.number, text.digits);
    return Paragraph(*font, text.scale, text.chars(), numeral.chars()).size(width);
}

void paint_text(const ActorComponent& component, Frame& frame) {
    const auto& text = static_cast<const TextComponent&>(component);
    const Font* font = text.visible ? assets::find_data<Font>(text.font) : nullptr;
    if (!font) return;
    const Numeral numeral(text.number, text.digits);
    Paragraph(*font, text.scale, text.chars(), numeral.chars())
        .paint(frame, canvas::content_rect(text),
               {text.color, text.shadow, text.alignment, text.vertical_alignment,
                uint32_t(text.visible_characters)});
}

} // namespace epok
