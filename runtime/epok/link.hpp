// Two players on two consoles, for scripts.
#pragma once

#include "epok/core/wait.hpp"

namespace epok {

/// How the link to another console stands.
enum class LinkStatus : int32_t {
    /// The game is on its own, and is not looking for another.
    Idle,
    /// It hosts or joins, and the other console has not answered yet.
    Waiting,
    /// Both consoles run the same ticks.
    Linked,
    /// The other console stopped answering.
    Lost,
    /// The other console has another game or version, or hosts or joins as this one does.
    Mismatch,
    /// The two consoles' states came to differ.
    Diverged,
};

namespace link {

/// Looks for a console that joins, while the game goes on. Then both start afresh in this scene,
/// with this one's store and random numbers. It is false if the status is `Waiting` or `Linked`.
EPOK_FUNCTION(BlueprintCallable, Since = 2) bool host(SceneName scene, Site site = {});
/// Looks for a console that hosts. Once they are linked, this one's pad is port 1. It is false if
/// the status is `Waiting` or `Linked`.
EPOK_FUNCTION(BlueprintCallable, Since = 2) bool join(Site site = {});
/// Ends the link or the search for one, and makes the status `Idle`.
EPOK_FUNCTION(BlueprintCallable, Since = 2) void leave();
/// How the link stands.
EPOK_FUNCTION(BlueprintPure, Since = 2) LinkStatus status();
/// Waits until the status is neither `Waiting` nor `Linked`, and gives it.
EPOK_FUNCTION(BlueprintPure, Since = 2) waits::Wait<LinkStatus> wait();
/// While the status is `Diverged`, the tick after which the states were seen to differ. Else 0.
EPOK_FUNCTION(BlueprintPure, Since = 2) int32_t diverged_tick();

} // namespace link
} // namespace epok
