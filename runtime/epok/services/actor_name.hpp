// Actors' names, for scripts.
#pragma once

#include "epok/services/text.hpp"

namespace epok {

/// The name that its scene gives an actor. A spawned one has its class's name, and null none.
EPOK_FUNCTION(BlueprintPure, Since = 2) inline TextRef name(ActorRef actor) {
    return actor.object_or_queued() ? text::make(Message() << actor) : TextRef{};
}

} // namespace epok
