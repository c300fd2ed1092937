#include "epok/drivers/animation/skinning.hpp"

#include "epok/animation/animator.hpp"
#include "epok/drivers/animation/bones.hpp"
#include "epok/drivers/graphics3d/format.hpp"
#include "epok/drivers/probes.hpp"

namespace epok::animation {

/// `skinning.S` has it. `joints` move positions, and `unscaled` turn normals.
void move_vertices(const Run* runs, const Vertex* vertices, const Joint* joints,
                   const Joint* unscaled, const mesh::Header& mesh) asm("epok_move_vertices");

static_assert(sizeof(Run) == 8 && sizeof(Vertex) == 12 &&
              __builtin_offsetof(mesh::Vertex, z_normal) == 4 &&
              __builtin_offsetof(mesh::Vertex, color_normal) == 8);

namespace {

/// The scratchpad is the only memory that reads at full speed.
struct Scratchpad {
    static constexpr uint32_t max_bones = (1024 - sizeof(Pose)) / sizeof(Joint);

    Pose pose;
    Joint joints[max_bones];
};

} // namespace

void pose_mesh(const MeshComponent& component, const mesh::Header& mesh) {
    const AnimatorComponent* animator = component.owner().component<AnimatorComponent>();
    const Rig& rig = *(animator ? animator->rig_of(component.mesh) : Rig::of(component.mesh));
    if (!animator && !rig.is_posed) return;
    rig.is_posed = animator;
    EPOK_PROFILE_SCOPE("skinning");

    Scratchpad& scratchpad = *reinterpret_cast<Scratchpad*>(0x1f800000);
    Pose& pose = scratchpad.pose;
    pose.clear();
    if (animator)
        animator->find_pose(rig, pose);
    else
        pose.lower.add(rig.clips[0], 0, 4096);

    Joint many[Rig::max_bones], unscaled[Rig::max_bones];
    Joint* const joints = rig.bone_count <= Scratchpad::max_bones ? scratchpad.joints : many;
    place_bones(rig, pose, joints);
    // A bone that grows or shrinks must not make its vertices brighter or darker.
    if (rig.scales) remove_scales(rig, joints, unscaled);
    move_vertices(rig.runs.get(), rig.vertices.get(), joints, rig.scales ? unscaled : joints, mesh);
}

} // namespace epok::animation
