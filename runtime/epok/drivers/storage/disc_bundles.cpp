#include "epok/drivers/storage/disc_bundles.hpp"

#include "epok/assets.hpp"
#include "epok/drivers/storage/disc.hpp"
#include "epok/drivers/storage/loading_screen.hpp"
#include "epok/drivers/textures.hpp"

extern "C" {
/// Where each scene's bundle lies in SCENES.DAT.
extern const epok::disc::Extent epok_scene_extents[];
/// As large as the largest of them.
extern uint32_t epok_scene_buffer[];
}

namespace epok {

const uint32_t* open_scene(uint32_t index) {
    const disc::Extent& extent = epok_scene_extents[index];
    loading_screen::begin(extent.sectors);
    disc::read("SCENES.DAT", extent, epok_scene_buffer, loading_screen::update);
    loading_screen::end();
    const uint32_t* actors = assets::open(*reinterpret_cast<BundledScene*>(epok_scene_buffer));
    upload_textures();
    return actors;
}

} // namespace epok
