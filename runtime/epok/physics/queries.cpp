#include "epok/physics/queries.hpp"

#include "epok/physics/broad_phase.hpp"
#include "epok/physics/step.hpp"

namespace epok::physics {
namespace {

/// The colliders that one question may find.
struct Filter {
    const Actor& asker;
    uint32_t mask;
    bool is_2d;

    broad_phase::Search within(const Bounds& bounds) const {
        return {bounds, is_2d, mask, asker, false};
    }
};

int32_t length(const Vec& v) {
    return v.is_zero() || v.is_axial() ? v.span() : along(v, direction_of(v));
}

/// The last leg of a way: the one with an impact, if any. Times are too coarse for a long sweep.
Sweep last_leg(const Filter& filter, const Shape& shape, Vec from, const Vec& to) {
    const int32_t longest = (filter.is_2d ? 512 : 32) * q12::one;
    for (int32_t legs = lesser((to - from).absolute().largest() / longest, 63) + 1;; --legs) {
        Vec leg = to - from;
        if (legs > 1) leg = {leg.x / legs, leg.y / legs, leg.z / legs};
        Sweep sweep(shape, from, leg, Sweep::Inside::Ignore);
        filter.within(sweep.bounds).each([&](Collider& collider) { collider.obstruct(sweep); });
        if (sweep.impact || legs == 1) return sweep;
        from = from + leg;
    }
}

Hit3D cast(const Filter& filter, const Vec& from, const Vec& to, int32_t radius) {
    const bool is_ray = radius < Sweep::ray_radius;
    const Shape shape = Shape::sphere(is_ray ? Sweep::ray_radius : radius);
    Sweep sweep = last_leg(filter, shape, from, to);

    Hit3D hit;
    if (sweep.impact) {
        Plane& plane = sweep.impact.plane;
        if (is_ray) {
            // Goes on from where the ray's thickness touched, to the surface itself.
            plane.gap = lesser(plane.gap + Sweep::ray_radius, plane.approach);
            sweep.impact.time = fraction(plane.gap, plane.approach);
        }
        hit.hit = true;
        hit.actor = &sweep.impact.collider->owner();
        hit.normal = scaled(plane.normal, q12::one, unit_bits).vector3();
    }
    const Vec way = sweep.start + sweep.free_motion() - from;
    hit.point = (from + way).vector3();
    hit.distance = Fixed(length(way), Fixed::RAW);
    if constexpr (EPOK_DEVELOPMENT) note_ray(from, from + way, radius, filter.is_2d, hit.hit);
    return hit;
}

ActorRef find_nearest(const Filter& filter, const Vec& center, int32_t radius) {
    const Bounds bounds = Bounds::swept(center, center, Vec{} + (radius + 1));
    ActorRef nearest;
    int32_t least = radius + 1;
    filter.within(bounds).each([&](const Collider& collider) {
        if (collider.placed.is_terrain) return;
        const Shape& shape = collider.placed.shape;
        const int32_t distance =
            length(shape.way_to(center - collider.placed.center)) - shape.radius;
        if (distance < least) least = distance, nearest = &collider.owner();
    });
    return nearest;
}

} // namespace

Hit3D raycast(Caller<Object> self, Vector3 from, Vector3 to, uint32_t mask) {
    return sphere_cast(self, from, to, 0, mask);
}

Hit2D raycast(Caller<Object> self, Vector2 from, Vector2 to, uint32_t mask) {
    return circle_cast(self, from, to, 0, mask);
}

Hit3D sphere_cast(Caller<Object> self, Vector3 from, Vector3 to, Fixed radius, uint32_t mask) {
    return cast({self->actor(), mask, false}, Vec::of(from), Vec::of(to), radius.raw());
}

Hit2D circle_cast(Caller<Object> self, Vector2 from, Vector2 to, Fixed radius, uint32_t mask) {
    const Hit3D hit = cast({self->actor(), mask, true}, Vec::of(from), Vec::of(to), radius.raw());
    return {
        hit.hit, hit.actor, {hit.point.x, hit.point.y}, {hit.normal.x, hit.normal.y}, hit.distance};
}

ActorRef nearest(Caller<Object> self, Vector3 center, Fixed radius, uint32_t mask) {
    return find_nearest({self->actor(), mask, false}, Vec::of(center), radius.raw());
}

ActorRef nearest(Caller<Object> self, Vector2 center, Fixed radius, uint32_t mask) {
    return find_nearest({self->actor(), mask, true}, Vec::of(center), radius.raw());
}

void teleport(ActorRef actor) {
    const Actor* owner = actor.get();
    if (!owner) return;
    for (ActorComponent* each = nullptr;
         (each = owner->find_component(class_of<Collider>(), each));)
        forget_way(*static_cast<Collider*>(each));
}

} // namespace epok::physics
