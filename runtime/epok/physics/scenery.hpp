// Casts at the scenery: the solid colliders that have no body. Sensors and characters neither take
// shadows nor push the camera.
#pragma once

#include "epok/physics/collider.hpp"

namespace epok::physics {

/// Where a sphere, or with a radius of 0 a ray, is stopped on a way of up to 64 metres.
struct SceneryHit {
    /// The part of the way that is free: `whole` if all of it is.
    int32_t time;
    Vec normal;
};

/// A sphere that starts inside something goes on as a ray.
SceneryHit cast_at_scenery(const Actor& asker, const Vec& from, const Vec& way, int32_t radius,
                           uint32_t mask);

} // namespace epok::physics
