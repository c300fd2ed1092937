// Actors that follow a bone of another.
#pragma once

#include "epok/core/actor.hpp"
#include "epok/core/operands.hpp"

namespace epok {

/// Makes an actor's transform, as it stands, relative to a bone of `base`, which has an
/// `AnimatorComponent`. It is false, and changes nothing, if there is no such bone.
EPOK_FUNCTION(BlueprintCallable, Since = 2) bool attach(ActorRef actor, ActorRef base, Text bone);

namespace animation {

/// Has attachments follow bones. The first animator calls it.
void enable_bones();

} // namespace animation
} // namespace epok
