#include "epok/drivers/storage/linked_bundle.hpp"

#include "epok/core/world.hpp"

namespace epok {

/// Linked only into a game that has textures.
[[gnu::weak]] void upload_textures();

const uint32_t* open_scene(uint32_t index) {
    const uint32_t* actors = assets::open(epok_bundle[index]);
#ifndef EPOK_NO_DRIVERS
    if (upload_textures) upload_textures();
#endif
    return actors;
}

} // namespace epok
