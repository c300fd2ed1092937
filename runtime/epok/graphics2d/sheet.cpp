#include "epok/graphics2d/sheet.hpp"

namespace epok {

const Sheet* Sheet::of(TextureRef texture) {
    if (!texture) return nullptr;
    const Asset* asset = assets::find(extend_id(texture.key(), "#sheet"));
    return asset ? asset->data<Sheet>() : nullptr;
}

const Flipbook* Sheet::flipbook(TextRef name) const {
    for (uint32_t index = 0; index < flipbook_count; ++index)
        if (flipbooks[index].id == name.key()) return &flipbooks[index];
    return nullptr;
}

} // namespace epok
