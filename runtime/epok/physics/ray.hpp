// Rays at a mesh, which need far less than a sweep of a shape.
#pragma once

#include "epok/physics/sweep.hpp"

namespace epok {

struct CollisionMesh;

namespace physics {

/// Puts a mesh that is only moved, to `origin`, in the way of a sweep that `is_ray`.
void trace_ray(Sweep& ray, Collider& collider, const CollisionMesh& mesh, const Vec& origin);

} // namespace physics
} // namespace epok
