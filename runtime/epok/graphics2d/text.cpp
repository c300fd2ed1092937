#include "epok/graphics2d/text.hpp"

#include "epok/assets.hpp"
#include "epok/drivers/graphics2d/text.hpp"

namespace epok {

void TextComponent::on_register() { canvas::add(drawable_, *this, layer, EPOK_DRIVER(paint_text)); }

void TextComponent::set_text(const Message& message) {
    __builtin_memcpy(written_, message.c_str(), message.size() + 1);
    text = {};
}

const char* TextComponent::chars() const {
    const char* authored = assets::find_data<char>(text);
    return authored ? authored : written_;
}

void set_text(ObjectRef target, const Message& message) {
    Object* object = target.object_or_queued();
    if (object && !object->class_info().is_a(class_of<TextComponent>()))
        object = object->actor().component<TextComponent>();
    if (object) static_cast<TextComponent*>(object)->set_text(message);
}

} // namespace epok
