#include "epok/physics/collider.hpp"

#include "epok/core/space.hpp"
#include "epok/physics/broad_phase.hpp"
#include "epok/physics/step.hpp"

namespace epok {

using namespace physics;

namespace {

/// These are right unless a size is negative.
Shape shape_of(Fixed radius) { return Shape::sphere(radius.raw()); }

template <class Size> Shape shape_of(const Size& size) {
    const Vec sides = Vec::of(size);
    return {{sides.x >> 1, sides.y >> 1, sides.z >> 1}, 0};
}

Fixed absolute(Fixed radius) { return Fixed(magnitude(radius.raw()), Fixed::RAW); }
template <class Size> Vector3 absolute(const Size& size) {
    return Vec::of(size).absolute().vector3();
}

[[gnu::noinline]] Vec times(const Vec& v, const Vec& scale) {
    return {q12::fmul(v.x, scale.x), q12::fmul(v.y, scale.y), q12::fmul(v.z, scale.z)};
}

} // namespace

void Collider::on_register() {
    for (const Object* object = &owner(); object; object = object->next_component())
        placed.listens |= object->class_info().hears_triggers;
    start_stepping();
    if constexpr (EPOK_DEVELOPMENT) enable_overlay();
    forget_way(*this);
}

void Collider::on_unregister() {
    broad_phase::remove(*this);
    broad_phase::enlist(*this, Placement::Unlisted);
}

void Collider::place_terrain(const Vec& origin, const Bounds& bounds) {
    placed.previous = placed.has_past ? placed.center : origin;
    placed.center = origin;
    placed.bounds = bounds;
    placed.has_past = true;
}

void ShapeCollider::obstruct(Sweep& sweep) {
    sweep.against_shape(*this, placed.shape, placed.center);
}

void ShapeCollider::support(Footing& footing) {
    footing.on_shape(*this, placed.shape, placed.center);
}

/// Places it with no way behind it.
[[gnu::hot, gnu::noinline]] void ShapeCollider::appear_at(int32_t x, int32_t y, int32_t z) {
    const Vec center = placed.previous = {x, y, z};
    placed.has_past = true;
    placed.rest = Placement::Still;
    broad_phase::update(*this, center, center, placed.shape.reach, placed.is_2d);
}

[[gnu::always_inline]] inline void ShapeCollider::place_at(const Shape& shape, Vec center,
                                                           bool is_2d) {
    const Vec before = {placed.center.x, placed.center.y, is_2d ? 0 : placed.center.z};
    const bool is_solid = solid;
    Vec reach = shape.reach;
    if (is_2d) center.z = 0, reach.z = depth_2d;
    placed.is_solid = is_solid;
    placed.previous = before;
    if (is_solid) [[unlikely]]
        broad_phase::has_solid_shapes = true;
    if (center == before) {
        const Vec& held = placed.shape.reach;
        if (!(differ(reach, {held.x, held.y, is_2d ? depth_2d : held.z}) |
              (placed.rest == Placement::Stirred)))
            return;
    } else if (swept & placed.has_past) [[likely]] {
        placed.shape = {reach, shape.radius};
        placed.rest = Placement::Stirred;
        return broad_phase::update(*this, before, center, reach, is_2d);
    }
    placed.shape = {reach, shape.radius};
    appear_at(center.x, center.y, center.z);
}

template <class Size, class Offset>
[[gnu::noipa]] void ShapeCollider::place_transformed(const Size& size, const Offset& offset) {
    place_transformed(shape_of(absolute(size)), Vec::of(offset));
}

[[gnu::noinline]] void ShapeCollider::place_transformed(Shape shape, Vec offset) {
    // Nothing can meet this resting body, and following a bone would pose its owner in every tick.
    if (placed.has_body && layers == 0 && !placed.listens && owner().has_base())
        return placed.forget_past();
    const Vec scale = Vec::of(owner().transform.scale);
    shape.reach = times(shape.reach, {scale.x, scale.y, placed.is_2d ? 0 : scale.z}).absolute();
    if (shape.radius != 0) shape = Shape::sphere(shape.reach.largest());
    place_at(shape, Vec::of(world_position(owner())) + times(offset, scale), placed.is_2d);
}

template <class Size, class Offset>
[[gnu::always_inline]] inline void ShapeCollider::place_shape(const Size& size,
                                                              const Offset& offset) {
    const Actor& actor = owner();
    const Shape shape = shape_of(size);
    const Vec center = Vec::of(actor.transform.position) + Vec::of(offset);
    const int32_t signs = (shape.reach.x | shape.reach.y | shape.reach.z) >> 31;
    if (differ(Vec::of(actor.transform.scale), Vec{} + q12::one) | signs | actor.has_base())
        [[unlikely]]
        return place_transformed(size, offset);
    place_at(shape, center, __is_same(Offset, Vector2));
}

// Being hot puts these side by side, where they cannot evict each other from the cache.
[[gnu::hot]] void BoxCollider::place() { place_shape(size, offset); }
[[gnu::hot]] void SphereCollider::place() { place_shape(radius, offset); }
[[gnu::hot]] void BoxCollider2D::place() { place_shape(size, offset); }
[[gnu::hot]] void CircleCollider2D::place() { place_shape(radius, offset); }

[[gnu::hot]] void Collider::place_moving() {
    for (Collider& collider : broad_phase::moving) {
        if (collider.is_enabled()) [[likely]] {
            collider.place();
            continue;
        }
        collider.placed.forget_past();
        // Inactive actors often wait in a heap, whose pairs would all be looked at.
        if (collider.placed.entry != 0) broad_phase::remove(collider);
    }
}

} // namespace epok
