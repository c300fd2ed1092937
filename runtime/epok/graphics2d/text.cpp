#include "epok/graphics2d/text.hpp"

#include "epok/assets.hpp"
#include "epok/core/reload.hpp"
#include "epok/core/target.hpp"
#include "epok/drivers/graphics2d/text.hpp"

namespace epok {

void TextComponent::on_register() { canvas::add(drawable_, *this, layer, EPOK_DRIVER(paint_text)); }

EPOK_KEPT(texts) = reload::objects<TextComponent>();

void TextComponent::restore_from(const TextComponent& before) {
    __builtin_memcpy(written_, before.written_, sizeof written_);
}

void TextComponent::set_text(const Message& message) {
    reload::keep(epok_kept_texts);
    __builtin_memcpy(written_, message.c_str(), message.size() + 1);
    text = {};
}

const char* TextComponent::chars() const {
    const char* authored = assets::find_data<char>(text);
    return authored ? authored : written_;
}

void set_text(ObjectRef target, const Message& message, Site site) {
    if (auto* component = find_target<TextComponent>(target, "set_text", site))
        component->set_text(message);
}

} // namespace epok
