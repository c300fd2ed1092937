// The cooked assets of the current scene. `psxtask-assets` writes these structs, and its tests
// check that it lays them out as the compiler does.
#pragma once

#include "epok/core/references.hpp"

namespace epok {

/// A pointer within cooked data, stored as a distance so that the data works at any address.
template <class T> class Relative {
public:
    Relative(const Relative&) = delete;

    const T* get() const {
        return reinterpret_cast<const T*>(reinterpret_cast<uintptr_t>(this) + distance_);
    }
    const T& operator[](uint32_t index) const { return get()[index]; }

private:
    int32_t distance_;
};

/// Where a texture is in video memory, in the GPU's terms.
struct TexturePlacement {
    /// The page, with the texture's depth.
    uint16_t page;
    uint16_t palette;
    /// The top left texel. `u + width` and `v + height` are at most 256, and a side that is a
    /// power of two starts at a multiple of its length.
    uint8_t u, v;
    uint16_t width, height;
};

/// A cooked texture. Its palette and then its rows follow.
struct TextureData {
    uint16_t width, height;
    uint8_t bits_per_texel;
    bool has_holes;
    uint16_t palette_length;
};

/// One asset of the current scene. It lasts until another scene is opened.
struct Asset {
    uint32_t id;
    Relative<uint8_t> bytes;
    uint32_t size;
    union {
        /// For a texture.
        TexturePlacement texture;
        /// For an audio clip: the low and high halves of `sound_address`.
        uint16_t sound_halves[2];
    };
    AssetKind kind;
    /// Whether a texture has transparent texels.
    bool has_holes : 1;
    /// Whether sprites and images draw a texture through its sheet, as this one is scaled down or
    /// only the first frame.
    bool has_sheet : 1;

    /// The cooked data, which is aligned to a word.
    template <class T> const T* data() const { return reinterpret_cast<const T*>(bytes.get()); }
    /// Where an audio clip's samples belong in sound RAM, in bytes.
    uint32_t sound_address() const { return sound_halves[0] | sound_halves[1] << 16; }
};

/// A bundle starts with one of these for each scene that it holds.
struct BundledScene {
    Relative<uint32_t> actors;
    /// Sorted by id.
    Relative<Asset> assets;
    uint32_t asset_count;

    const Asset* begin() const { return assets.get(); }
    const Asset* end() const { return begin() + asset_count; }
};

/// The id of the asset whose name is that of `id` followed by `rest`, such as one of its parts.
constexpr uint32_t extend_id(uint32_t id, const char* rest) {
    for (; *rest; ++rest) id = (id ^ uint8_t(*rest)) * 16777619u;
    return id;
}

namespace assets {

/// Makes a scene's assets current, and gives its actors.
const uint32_t* open(const BundledScene& scene);

/// The current scene's assets, for a range-based `for`.
const BundledScene& all();

/// The asset with this id, or null if the current scene has none.
const Asset* find(uint32_t id);

/// The asset that a reference names, or null if it is null or the current scene lacks it.
inline const Asset* find(AssetRef reference) { return find(reference.key()); }

/// The cooked data of the asset that a reference names, or null.
template <class T> const T* find_data(AssetRef reference) {
    const Asset* asset = find(reference);
    return asset ? asset->data<T>() : nullptr;
}

} // namespace assets
} // namespace epok
