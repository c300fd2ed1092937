#include "epok/drivers/animation/bones.hpp"

#include "epok/graphics3d/raw.hpp"

namespace epok::animation {

/// `bones.S` has it. It places the joints between the first, which is placed already, and `last`.
void chain_joints(Joint* joints, const Joint* last) asm("epok_chain_joints");

namespace {

namespace gte = nugget::gte;
using gte::Data;

/// GPL: adds ir1-3 times ir0 to mac1-3.
constexpr auto multiply_and_add = gte::Command(0x1a8003e);

/// As `Mix::at`, for quaternions that point the same way, with the GTE adding up three numbers.
[[gnu::always_inline]] inline void blend(const Mix& mix, uint32_t track, Value& sum) {
    const Mix::Sample *sample = mix.samples, *const end = sample + mix.count;
    asm volatile("mtc2 $0, $25; mtc2 $0, $26; mtc2 $0, $27");
    int32_t w = 0;
    do {
        const auto [x, y, z, own_w] = sample->tracks[track].narrow_at(sample->keys, sample->phase);
        const int32_t weight = sample->weight;
        asm volatile("mtc2 %0, $8; mtc2 %1, $9; mtc2 %2, $10; mtc2 %3, $11" ::"r"(weight), "r"(x),
                     "r"(y), "r"(z));
        w += weight * own_w;
        gte::run<multiply_and_add>();
    } while (++sample != end);
    sum.w = w >> 12;
    gte::store<Data::mac1>(reinterpret_cast<uint32_t&>(sum.x));
    gte::store<Data::mac2>(reinterpret_cast<uint32_t&>(sum.y));
    gte::store<Data::mac3>(reinterpret_cast<uint32_t&>(sum.z));
}

void pack(const Value& value, uint32_t fourth, uint32_t (&halves)[2]) {
    halves[0] = uint16_t(value.x) | value.y << 16, halves[1] = uint16_t(value.z) | fourth << 16;
}

/// Serves any bone.
[[gnu::noinline]] void sample(const Bone& bone, const Mix& mix, Joint::Local& local) {
    uint32_t track = bone.first_track;
    local.rotation = mix.at(track, true);
    if (bone.flags & Bone::translates) pack(mix.at(++track, false), bone.parent, local.position);
    if (bone.flags & Bone::scales) pack(mix.at(++track, false), 1, local.scale);
}

} // namespace

void place_bones(const Rig& rig, const Pose& pose, Joint* joints) {
    joints->placed = {
        {{{4096, 0, 0}, {0, 4096, 0}, {0, 0, 4096}}, 0}, pose.origin.x, 0, pose.origin.z};
    Joint* const last = joints + rig.bone_count - 1;
    const Mix* const upper = pose.upper.count != 0 ? &pose.upper : &pose.lower;
    const Bone* bone = rig.bones.get();
    for (Joint* joint = joints; joint != last;) {
        Joint::Local& local = (++joint)->local;
        const uint32_t xy = (++bone)->position[0], z = bone->position[1];
        const uint32_t flags = bone->flags, track = bone->first_track;
        local.position[0] = xy, local.position[1] = z, local.scale[1] = 0;
        const Mix& mix = *(flags & Bone::upper_body ? upper : &pose.lower);
        if (flags & (Bone::translates | Bone::scales | Bone::spins | Bone::has_wide_keys))
            sample(*bone, mix, local);
        else if (mix.count == 1)
            local.rotation =
                mix.samples->tracks[track].narrow_at(mix.samples->keys, mix.samples->phase);
        else
            blend(mix, track, local.rotation);
    }
    chain_joints(joints, last);
}

void remove_scales(const Rig& rig, const Joint* joints, Joint* unscaled) {
    for (uint32_t index = 0; index < rig.bone_count; ++index) {
        auto& rows = (unscaled[index].placed.rotation = joints[index].placed.rotation).rows;
        if (!(rig.bones[index].flags & Bone::stretched)) continue;
        for (int axis = 0; axis < 3; ++axis) {
            const int32_t length = raw::length(rows[0][axis], rows[1][axis], rows[2][axis]);
            const int32_t inverse = (1 << 24) / (length | 1);
            for (auto& row : rows) row[axis] = row[axis] * inverse >> 12;
        }
    }
}

} // namespace epok::animation
