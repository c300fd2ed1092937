#include "epok/animation/bones.hpp"

#include "epok/animation/animator.hpp"
#include "epok/core/reload.hpp"
#include "epok/services/math.hpp"

namespace epok {
namespace {

uint32_t pose_revision(const Actor& base) {
    const AnimatorComponent* animator = base.component<AnimatorComponent>();
    return animator ? animator->pose_revision() : 0;
}

Affine bone_in_world(const Actor& base, uint32_t bone) {
    const AnimatorComponent* animator = base.component<AnimatorComponent>();
    Affine to_base;
    if (!animator || !animator->find_bone(bone, to_base)) return world_transform(base);
    return world_transform(base) * to_base;
}

/// The reverse of `Affine::from`.
Transform decompose(const Affine& matrix) {
    const auto column = [&](int axis) {
        const auto entry = [&](int row) { return Fixed(matrix.basis[row][axis], Fixed::RAW); };
        return Vector3{entry(0), entry(1), entry(2)};
    };
    Vector3 scale{math::length(column(0)), math::length(column(1)), math::length(column(2))};
    Vector3 x = math::normalize(column(0));
    const Vector3 y = math::normalize(column(1)), z = math::normalize(column(2));
    if (math::dot(math::cross(x, y), z) < 0) x = -x, scale.x = -scale.x;

    const Fixed roll = math::atan2(x.y, y.y);
    const auto [sine, cosine] = sine_cosine(roll);
    // With the roll undone, X lies level even where the actor faces straight up or down.
    const Vector3 level = x * cosine - y * sine;
    const Fixed pitch = math::atan2(-z.y, x.y * sine + y.y * cosine);
    return {matrix.origin, {pitch, math::atan2(-level.z, level.x), roll}, scale};
}

/// A bone that the scene gives may have been edited, and one that a script chose is kept.
void restore(void* now, void* before) {
    Actor& actor = *static_cast<Actor*>(now);
    const Actor::Bone& was = static_cast<Actor*>(before)->bone;
    if (actor.has_base()) actor.bone.name = was.name == was.placed ? actor.bone.placed : was.name;
}

} // namespace

EPOK_KEPT(bones) = {nullptr, &class_of<Actor>(), sizeof(Actor), restore};

void animation::enable_bones() {
    static constexpr BoneAttachments functions{pose_revision, bone_in_world, decompose};
    reload::keep(epok_kept_bones);
    bone_attachments = &functions;
}

bool attach(ActorRef actor_reference, ActorRef base_reference, Text bone) {
    auto* const actor = static_cast<Actor*>(actor_reference.object_or_queued());
    auto* const base = static_cast<Actor*>(base_reference.object_or_queued());
    AnimatorComponent* const animator = base ? base->component<AnimatorComponent>() : nullptr;
    const uint32_t name = animator ? animator->bone_named(bone) : 0;
    if (!actor || name == 0 || !actor->attach_to(base)) return false;
    actor->bone.name = name;
    return true;
}

} // namespace epok
