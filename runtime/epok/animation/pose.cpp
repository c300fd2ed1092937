#include "epok/animation/pose.hpp"

namespace epok::animation {
namespace {

Vector3 metres(const Rig& rig, const Value& position) {
    return {rig.metres(position.x), rig.metres(position.y), rig.metres(position.z)};
}

/// The quaternion may be of any length near `Value::one`.
Affine rotation(const Value& quaternion) {
    const auto [x, y, z, w] = quaternion;
    const int32_t inverse = (1 << 29) / ((x * x + y * y + z * z + w * w) >> 13 | 1);
    const int32_t u = x * inverse >> 14, v = y * inverse >> 14, t = z * inverse >> 14;
    const auto entry = [](int32_t sum) { return (sum + (1 << 14)) >> 15; };
    return {{{4096 - entry(y * v + z * t), entry(x * v - w * t), entry(x * t + w * v)},
             {entry(x * v + w * t), 4096 - entry(x * u + z * t), entry(y * t - w * u)},
             {entry(x * t - w * v), entry(y * t + w * u), 4096 - entry(x * u + y * v)}},
            {}};
}

Affine to_parent(const Rig& rig, const Bone& bone, const Mix& mix) {
    uint32_t track = bone.first_track;
    Affine result = rotation(mix.at(track++, true));
    result.origin = metres(rig, bone.flags & Bone::translates
                                    ? mix.at(track++, false)
                                    : Value::unpacked(bone.position[0], bone.position[1]));
    if (bone.flags & Bone::scales) {
        const Value scale = mix.at(track, false);
        for (auto& [x, y, z] : result.basis)
            x = x * scale.x >> 12, y = y * scale.y >> 12, z = z * scale.z >> 12;
    }
    return result;
}

} // namespace

Value Mix::at(uint32_t track, bool is_rotation) const {
    Value sum{};
    for (const Sample* sample = samples; sample != samples + count; ++sample) {
        const auto [x, y, z, w] = sample->tracks[track].at(sample->keys, sample->phase);
        int32_t weight = sample->weight;
        if (weight == 4096) return {x, y, z, w};
        // A quaternion and its opposite are one rotation, and the nearer is the short way round.
        if (is_rotation && sum.x * x + sum.y * y + sum.z * z + sum.w * w < 0) weight = -weight;
        sum.x += weight * x >> 12, sum.y += weight * y >> 12;
        sum.z += weight * z >> 12, sum.w += weight * w >> 12;
    }
    return sum;
}

Affine Pose::transform(const Rig& rig, uint32_t index) const {
    Affine result{{{4096, 0, 0}, {0, 4096, 0}, {0, 0, 4096}}, {}};
    for (bool is_first = true; index != 0; index = rig.bones[index].parent, is_first = false) {
        const Affine own = to_parent(rig, rig.bones[index], of(rig.bones[index]));
        result = is_first ? own : own * result;
    }
    result.origin += metres(rig, origin);
    return result;
}

} // namespace epok::animation
