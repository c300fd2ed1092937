#include "epok/animation/rig.hpp"

namespace epok::animation {

Value Track::at(const uint32_t* clip_keys, uint32_t phase) const {
    if ((keys & 15) != wide) return narrow_at(clip_keys, phase);
    const uint32_t place = (keys >> 20) * phase;
    const uint32_t* const key = clip_keys + (keys >> 4 & 0xffff) + 2 * (place >> 16);
    const Value from = Value::unpacked(key[0], key[1]), to = Value::unpacked(key[2], key[3]);
    const int32_t part = ((place & 0xffff) + 2) >> 2;
    const auto mix = [part](int32_t a, int32_t b) { return a + (((b - a) * part + 8192) >> 14); };
    return {mix(from.x, to.x), mix(from.y, to.y), mix(from.z, to.z), mix(from.w, to.w)};
}

const Rig* Rig::of(MeshRef mesh) {
    // A rig is named `<mesh>#rig`, and the hash of a name goes on from that of its start.
    uint32_t id = mesh.key();
    for (const char* rest = "#rig"; *rest; ++rest) id = (id ^ uint8_t(*rest)) * 16777619u;
    return assets::find_data<Rig>(AssetRef{id});
}

uint32_t Rig::find(const Name* names, uint32_t id) {
    for (; names->id != 0; ++names)
        if (names->id == id) return names->index;
    return 0;
}

} // namespace epok::animation
