#include "epok/physics/queries.hpp"

#include "epok/core/debug_view.hpp"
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

/// Times are too coarse for a long sweep, so a long way is taken in legs.
[[gnu::noinline]] Vec first_leg(const Vec& way, int32_t legs) {
    return {way.x / legs, way.y / legs, way.z / legs};
}

[[gnu::always_inline]] inline Hit3D hit_of(Sweep& sweep, const Vec& from) {
    Vec way = sweep.start - from, normal{};
    Impact& impact = sweep.impact;
    if (impact) {
        Plane& plane = impact.plane;
        if (sweep.is_ray()) {
            // Goes on from where the ray's thickness touched, to the surface itself.
            plane.gap = lesser(plane.gap + Sweep::ray_radius, plane.approach);
            impact.time = fraction(plane.gap, plane.approach);
        }
        constexpr int32_t finer = unit / q12::one;
        normal = {plane.normal.x / finer, plane.normal.y / finer, plane.normal.z / finer};
    }
    way = way + sweep.free_motion();
    return {bool(impact), impact ? ActorRef(impact.collider->owner().handle()) : ActorRef{},
            (from + way).vector3(), normal.vector3(), Fixed(length_of(way), Fixed::RAW)};
}

[[gnu::noinline]] Hit3D cast(const Filter& filter, const Vec& from, const Vec& to, int32_t radius) {
    const Shape shape = Shape::sphere(greater(radius, Sweep::ray_radius));
    // Legs are at most 512 pixels or 32 metres.
    const int32_t leg_bits = filter.is_2d ? 21 : 17;
    Vec start = from;
    for (int32_t legs = lesser((to - from).absolute().largest() >> leg_bits, 63) + 1;; --legs) {
        Sweep sweep(shape, start, legs > 1 ? first_leg(to - start, legs) : to - start,
                    Sweep::Inside::Ignore);
        filter.within(sweep.bounds).each([&](Collider& collider) { collider.obstruct(sweep); });
        if (sweep.impact || legs == 1) {
            if (EPOK_DEVELOPMENT && debug_view.shows_colliders) [[unlikely]]
                note_ray(from, start + sweep.free_motion(), radius, filter.is_2d,
                         bool(sweep.impact));
            return hit_of(sweep, from);
        }
        start = sweep.start + sweep.motion;
    }
}

ActorRef find_nearest(const Filter& filter, const Vec& center, int32_t radius) {
    const Bounds bounds = Bounds::swept(center, center, Vec{} + (radius + 1));
    ActorRef nearest;
    int32_t least = radius + 1;
    filter.within(bounds).each([&](const Collider& collider) {
        if (collider.placed.is_terrain) return;
        const Shape& shape = collider.placed.shape;
        const int32_t distance =
            length_of(shape.way_to(center - collider.placed.center)) - shape.radius;
        if (distance < least) least = distance, nearest = &collider.owner();
    });
    return nearest;
}

} // namespace

Hit3D raycast(Caller<Object> self, Vector3 from, Vector3 to, uint32_t mask) {
    return cast({self->actor(), mask, false}, Vec::of(from), Vec::of(to), 0);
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
