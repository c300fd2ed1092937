#include "epok/drivers/animation/skinning.hpp"

#include "epok/animation/animator.hpp"
#include "epok/animation/pose.hpp"
#include "epok/drivers/graphics3d/format.hpp"
#include "nugget/gte.hpp"

namespace epok::animation {

/// `skinning.S` has these. The GTE holds the bone's transform, and its rotation as the light
/// directions. `mesh` is where the run's offsets start.
void place_vertices(const Vertex* first, const Vertex* end,
                    uintptr_t mesh) asm("epok_place_vertices");
void pull_vertices(const Vertex* first, const Vertex* end,
                   uintptr_t mesh) asm("epok_pull_vertices");

static_assert(sizeof(Vertex) == 12 && __builtin_offsetof(mesh::Vertex, z_normal) == 4 &&
              __builtin_offsetof(mesh::Vertex, color_normal) == 8);

namespace {

namespace gte = nugget::gte;
using gte::Control;
using gte::Data;

/// MVMVA on ir1-3, without the translation and with it.
constexpr auto rotate = gte::Command(0x049e012), transform = gte::Command(0x0498012);

/// From a bone's space to the mesh's.
struct Placed {
    gte::Matrix rotation;
    int32_t x, y, z;

    [[gnu::always_inline]] void load() const {
        gte::write<Control::rotation>(rotation);
        gte::write<Control::translation>(x, y, z);
    }
};

constexpr uint32_t scratchpad_bones = 1024 / sizeof(Placed);

template <gte::Command command>
[[gnu::always_inline]] inline void run(int32_t x, int32_t y, int32_t z) {
    gte::write<Data::ir1>(x);
    gte::write<Data::ir2>(y);
    gte::write<Data::ir3>(z);
    gte::run<command>();
}

[[gnu::always_inline]] inline Value result() {
    Value value{};
    asm volatile("mfc2 %0, $9; mfc2 %1, $10; mfc2 %2, $11; nop"
                 : "=r"(value.x), "=r"(value.y), "=r"(value.z));
    return value;
}

/// The GTE's result times a number with 12 fraction bits.
[[gnu::always_inline]] inline void scale(int32_t x, int32_t y, int32_t z, int32_t factor) {
    gte::write<Data::ir0>(factor);
    run<gte::Command::scale_color>(x, y, z);
}

/// The GTE holds the parent's transform. The quaternion may be of any length near `Value::one`.
[[gnu::always_inline]] inline void turn(const Value& quaternion, gte::Matrix& placed) {
    const auto [x, y, z, w] = quaternion;
    scale(x, y, z, (1 << 27) / ((x * x + y * y + z * z + w * w) >> 13 | 1));
    // These products have two more fraction bits than the matrix.
    const Value divided = result();
    scale(divided.x, divided.y, divided.z, x >> 1);
    const Value by_x = result();
    scale(divided.x, divided.y, divided.z, w >> 1);
    const Value by_w = result();
    scale(divided.x, divided.y, divided.z, y >> 1);
    const int32_t zz = divided.z * z >> 13;
    const Value by_y = result();

    const auto column = [&placed](int axis, int32_t x, int32_t y, int32_t z) {
        run<rotate>(x >> 2, y >> 2, z >> 2);
        const Value turned = result();
        placed.rows[0][axis] = turned.x, placed.rows[1][axis] = turned.y;
        placed.rows[2][axis] = turned.z;
    };
    column(0, 16384 - by_y.y - zz, by_x.y + by_w.z, by_x.z - by_w.y);
    column(1, by_x.y - by_w.z, 16384 - by_x.x - zz, by_y.z + by_w.x);
    column(2, by_x.z + by_w.y, by_y.z - by_w.x, 16384 - by_x.x - by_y.y);
}

[[gnu::noinline]] Value sample(const Mix& mix, uint32_t track) { return mix.at(track, false); }

void place_bones(const Rig& rig, const Pose& pose, Placed* placed) {
    placed[0] = {{{{4096, 0, 0}, {0, 4096, 0}, {0, 0, 4096}}, 0}, pose.origin.x, 0, pose.origin.z};
    const Bone* bone = rig.bones.get();
    for (Placed *own = placed + 1, *const end = placed + rig.bone_count; own != end; ++own) {
        const uint32_t flags = (++bone)->flags;
        if (!(flags & Bone::carries)) continue;
        const Mix& mix = pose.of(*bone);
        uint32_t track = bone->first_track;
        placed[bone->parent].load();
        turn(mix.at(track, true), own->rotation);

        const Value local = flags & Bone::translates
                                ? sample(mix, ++track)
                                : Value::unpacked(bone->position[0], bone->position[1]);
        run<transform>(local.x, local.y, local.z);
        const Value origin = result();
        own->x = origin.x, own->y = origin.y, own->z = origin.z;

        if (flags & Bone::scales) [[unlikely]] {
            const Value scale = sample(mix, ++track);
            for (auto& [x, y, z] : own->rotation.rows)
                x = x * scale.x >> 12, y = y * scale.y >> 12, z = z * scale.z >> 12;
        }
    }
}

/// A bone that grows or shrinks must not make its vertices brighter or darker.
[[gnu::noinline]] gte::Matrix without_scale(gte::Matrix matrix) {
    auto& [x, y, z] = matrix.rows;
    for (int axis = 0; axis < 3; ++axis) {
        const int32_t length = raw::length(x[axis], y[axis], z[axis]) | 1;
        for (auto& row : matrix.rows) row[axis] = row[axis] * 4096 / length;
    }
    return matrix;
}

void move_vertices(const Rig& rig, const Placed* placed, const mesh::Header& mesh) {
    const Vertex* first = rig.vertices.get();
    for (const Run* next = rig.runs.get();; ++next) {
        const Run run = *next;
        if (run.count == 0) return;
        const Placed& bone = placed[run.bone];
        const Vertex* const end = first + run.count;
        const uintptr_t start = reinterpret_cast<uintptr_t>(&mesh) + run.offset;
        bone.load();
        if (run.pulls) {
            pull_vertices(first, end, start);
        } else {
            if (rig.bones[run.bone].flags & Bone::stretched) [[unlikely]]
                gte::write<Control::light_directions>(without_scale(bone.rotation));
            else
                gte::write<Control::light_directions>(bone.rotation);
            place_vertices(first, end, start);
        }
        first = end;
    }
}

} // namespace

void pose_mesh(const MeshComponent& component, const mesh::Header& mesh) {
    const AnimatorComponent* animator = component.owner().component<AnimatorComponent>();
    const Rig& rig = *(animator ? animator->rig_of(component.mesh) : Rig::of(component.mesh));
    if (!animator && !rig.is_posed) return;
    rig.is_posed = animator;

    Pose pose;
    if (animator)
        animator->find_pose(rig, pose);
    else
        pose.lower.add(rig.clips[0], 0, 1);
    Placed in_main_ram[Rig::max_bones];
    Placed* const placed =
        rig.bone_count <= scratchpad_bones ? reinterpret_cast<Placed*>(0x1f800000) : in_main_ram;
    place_bones(rig, pose, placed);
    move_vertices(rig, placed, mesh);
}

} // namespace epok::animation
