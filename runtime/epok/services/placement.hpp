// Where actors are and which way they face, through everything that they are attached to.
//
// With a null or stale reference, questions give zero and the others do nothing.
#pragma once

#include "epok/core/actor.hpp"

namespace epok {

/// The direction in which a 3D actor faces (its -Z), with length 1.0.
EPOK_FUNCTION(BlueprintPure, Since = 2) Vector3 forward(ActorRef actor);
/// The direction to a 3D actor's right (its +X), with length 1.0.
EPOK_FUNCTION(BlueprintPure, Since = 2) Vector3 right(ActorRef actor);
/// The direction above a 3D actor (its +Y), with length 1.0.
EPOK_FUNCTION(BlueprintPure, Since = 2) Vector3 up(ActorRef actor);
/// The direction in which a 2D actor faces (its +X), with length 1.0.
EPOK_FUNCTION(BlueprintPure, Since = 2) Vector2 forward_2d(ActorRef actor);

/// A 3D actor's position in the world.
EPOK_FUNCTION(BlueprintPure, Since = 2) Vector3 world_position(ActorRef actor);
/// A 2D actor's position in the world.
EPOK_FUNCTION(BlueprintPure, Since = 2) Vector2 world_position_2d(ActorRef actor);

/// Turns a 3D actor to face a point of the world, with no roll.
EPOK_FUNCTION(BlueprintCallable, Since = 2) void look_at(ActorRef actor, Vector3 target);
/// Turns a 2D actor to face a point of the world.
EPOK_FUNCTION(BlueprintCallable, Since = 2) void look_at(ActorRef actor, Vector2 target);

/// Makes an actor's transform, as it stands, relative to `base`. It is false, and changes nothing,
/// if `base` is itself attached to the actor, or if a chain would pass 256 attachments.
EPOK_FUNCTION(BlueprintCallable, Since = 2) bool attach(ActorRef actor, ActorRef base);
/// Makes an actor's transform relative to the world again, leaving it where it is.
EPOK_FUNCTION(BlueprintCallable, Since = 2) void detach(ActorRef actor);
/// Makes a child an actor of its own: detached, with no parent, and not destroyed with its owner.
EPOK_FUNCTION(BlueprintCallable, Since = 2) void break_off(ActorRef child);

} // namespace epok
