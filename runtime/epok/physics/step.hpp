// Collision's share of a tick: colliders follow their actors, bodies move, and contacts are told.
#pragma once

#include "epok/physics/collider.hpp"

namespace epok::physics {

/// Enables the systems.
void start_stepping();

/// Places the collider now, and again before the next tick's scripts, as if it had just appeared.
void forget_way(Collider& collider);

/// Set by the first body of each kind, so that a game with none links none of their code.
extern void (*move_bodies_3d)(Fixed delta_seconds), (*move_bodies_2d)(Fixed delta_seconds);

} // namespace epok::physics
