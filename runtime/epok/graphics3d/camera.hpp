// The camera, for scripts.
#pragma once

#include "epok/core/actor.hpp"

namespace epok::camera {

/// Shows the scene from this actor's camera, for as long as it is active. An actor with no camera
/// brings back the scene's first.
EPOK_FUNCTION(BlueprintCallable, Since = 2) void use(ActorRef actor);

/// The actor whose camera is in use, or null.
EPOK_FUNCTION(BlueprintPure, Since = 2) ActorRef current();

/// Where the camera is in the world.
EPOK_FUNCTION(BlueprintPure, Since = 2) Vector3 position();

/// The way that the camera looks, with length 1.
EPOK_FUNCTION(BlueprintPure, Since = 2) Vector3 forward();

/// The way to the right of the screen, with length 1.
EPOK_FUNCTION(BlueprintPure, Since = 2) Vector3 right();

/// Whether a point of the world is on the screen, hidden or not.
EPOK_FUNCTION(BlueprintPure, Since = 2) bool sees(Vector3 point);

/// The pixel at which a point of the world appears, or (-1000, -1000) if it is behind the camera,
/// past the far plane or far off the screen.
EPOK_FUNCTION(BlueprintPure, Since = 2) Vector2 to_screen(Vector3 point);

/// The direction from the camera through a pixel, with length 1.
EPOK_FUNCTION(BlueprintPure, Since = 2) Vector3 direction_at(Vector2 pixel);

} // namespace epok::camera
