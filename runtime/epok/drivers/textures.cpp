#include "epok/drivers/textures.hpp"

#include "epok/assets.hpp"
#include "nugget/gpu.hpp"

namespace epok {

namespace {

void upload(const TextureData& data, const TexturePlacement& place) {
    const auto* palette = reinterpret_cast<const uint16_t*>(&data + 1);
    if (data.palette_length != 0)
        nugget::gpu::upload(place.palette % 64 * 16, place.palette / 64, data.palette_length, 1,
                            palette);

    const uint32_t x = place.page % 16 * 64 + place.u * data.bits_per_texel / 16;
    const uint32_t y = place.page / 16 % 2 * 256 + place.v;
    const uint32_t stride = (data.width * data.bits_per_texel + 15) / 16;
    nugget::gpu::upload(x, y, stride, data.height, palette + data.palette_length);
}

} // namespace

void upload_textures() {
    for (const Asset& asset : assets::all())
        // A sheet's table has no texels of its own.
        if (asset.kind == AssetKind::Texture && asset.texture.width != 0)
            upload(*asset.data<TextureData>(), asset.texture);
}

} // namespace epok
