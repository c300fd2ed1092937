#include "epok/graphics2d/text.hpp"

#include "epok/core/target.hpp"
#include "epok/drivers/graphics2d/text.hpp"
#include "epok/services/text.hpp"

namespace epok {

void TextComponent::on_register() { canvas::add(drawable_, *this, layer, EPOK_DRIVER(paint_text)); }

void TextComponent::set_text(const Message& message) { text = text::make(message); }

void set_text(ObjectRef target, const Message& message, Site site) {
    if (auto* component = find_target<TextComponent>(target, "set_text", site))
        component->text = text::make(message, site);
}

} // namespace epok
