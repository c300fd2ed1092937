#include "epok/services/placement.hpp"

#include "epok/core/kernel.hpp"
#include "epok/core/space.hpp"
#include "epok/services/math.hpp"

namespace epok {
namespace {

Actor* resolve(ActorRef actor) { return static_cast<Actor*>(actor.object_or_queued()); }

Vector3 column(const Affine& matrix, int axis) {
    const auto entry = [&](int row) { return Fixed(matrix.basis[row][axis], Fixed::RAW); };
    return {entry(0), entry(1), entry(2)};
}

Vector3 world_axis(ActorRef reference, int axis) {
    const Actor* actor = resolve(reference);
    if (!actor) return {};
    if (actor->attached_to()) return math::normalize(column(world_transform(*actor), axis));
    return column(Affine::from({.position = {}, .rotation = actor->transform.rotation}), axis);
}

/// The way to a point of the world, along the axes that the actor's rotation is relative to.
Vector3 way_to(const Actor& actor, const Vector3& target) {
    const Vector3 way = target - world_position(actor);
    if (!actor.attached_to()) return way;
    const Affine base = world_transform(*actor.attached_to());
    const auto along = [&](int axis) {
        return math::dot(way, math::normalize(column(base, axis)));
    };
    return {along(0), along(1), along(2)};
}

Vector2 flat(const Vector3& v) { return {v.x, v.y}; }

} // namespace

Vector3 forward(ActorRef actor) { return -world_axis(actor, 2); }
Vector3 right(ActorRef actor) { return world_axis(actor, 0); }
Vector3 up(ActorRef actor) { return world_axis(actor, 1); }
Vector2 forward_2d(ActorRef actor) { return flat(right(actor)); }

Vector3 world_position(ActorRef reference) {
    const Actor* actor = resolve(reference);
    return actor ? world_position(*actor) : Vector3{};
}

Vector2 world_position_2d(ActorRef actor) { return flat(world_position(actor)); }

void look_at(ActorRef reference, Vector3 target) {
    Actor* actor = resolve(reference);
    if (!actor) return;
    const Vector3 way = way_to(*actor, target);
    const Fixed pitch = math::atan2(way.y, math::length(Vector2{way.x, way.z}));
    actor->transform.rotation = {pitch, math::atan2(-way.x, -way.z), 0};
}

void look_at(ActorRef reference, Vector2 target) {
    Actor* actor = resolve(reference);
    if (!actor) return;
    const Vector3 way = way_to(*actor, {target.x, target.y, 0});
    actor->transform.rotation.z = math::atan2(way.y, way.x);
}

bool attach(ActorRef actor, ActorRef base) {
    return resolve(actor) && resolve(base) && resolve(actor)->attach_to(resolve(base));
}

void detach(ActorRef reference) {
    if (Actor* actor = resolve(reference)) actor->detach();
}

void break_off(ActorRef reference) {
    Actor* child = resolve(reference);
    if (!child) return;
    child->detach();
    Kernel::set_parent(*child, nullptr);
    Kernel::refresh_with_children(*child);
}

} // namespace epok
