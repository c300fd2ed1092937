#include "epok/physics/scenery.hpp"

#include "epok/physics/broad_phase.hpp"

namespace epok::physics {

SceneryHit cast_at_scenery(const Actor& asker, const Vec& from, const Vec& way, int32_t radius,
                           uint32_t mask) {
    const bool is_ray = radius <= Sweep::ray_radius;
    Sweep sweep(Shape::sphere(is_ray ? Sweep::ray_radius : radius), from, way,
                is_ray ? Sweep::Inside::Ignore : Sweep::Inside::Report);
    broad_phase::Search{sweep.bounds, false, mask, asker, true}.each([&](Collider& collider) {
        if (!collider.placed.has_body) collider.obstruct(sweep);
    });
    if (!sweep.impact.starts_inside()) return {sweep.impact.time, sweep.impact.plane.normal};

    SceneryHit hit = cast_at_scenery(asker, from, way, 0, mask);
    // Stopping this much sooner leaves about the room that the sphere would have.
    if (hit.time < whole) hit.time -= hit.time / 4;
    return hit;
}

} // namespace epok::physics
