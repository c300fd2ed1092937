#include "epok/graphics2d/sheet.hpp"

namespace epok {

const Sheet* Sheet::of(TextureRef texture) {
    if (!texture) return nullptr;
    // A sheet is named `<file>#sheet`, and the hash of a name goes on from that of its start.
    uint32_t id = texture.key();
    for (const char* rest = "#sheet"; *rest; ++rest) id = (id ^ uint8_t(*rest)) * 16777619u;
    const Asset* asset = assets::find(id);
    return asset ? asset->data<Sheet>() : nullptr;
}

const Flipbook* Sheet::flipbook(TextRef name) const {
    for (uint32_t index = 0; index < flipbook_count; ++index)
        if (flipbooks[index].id == name.key()) return &flipbooks[index];
    return nullptr;
}

} // namespace epok
