// Fading the whole screen to a colour, and back.
#pragma once

#include "epok/core/wait.hpp"

namespace epok {

/// One fade of the screen.
struct FadeHandle {
    /// Changes with each fade, so that an old handle stops working.
    uint32_t serial = 0;
};

namespace screen {

/// Covers the screen with black over so many seconds, from 0.0 for not at all to 1.0 for wholly, in
/// place of any earlier fade. The next scene fades back in by itself, in the same time.
EPOK_FUNCTION(BlueprintCallable, Since = 2) FadeHandle fade(Fixed amount, Fixed seconds);

/// Covers the screen with a colour.
EPOK_FUNCTION(BlueprintCallable, Since = 2)
FadeHandle fade(Fixed amount, Fixed seconds, Vector3 color);

/// How far the screen is covered now, from 0.0 to 1.0.
EPOK_FUNCTION(BlueprintPure, Since = 2) Fixed fade_amount();

/// The colour that covers it.
const Vector3& fade_color();

} // namespace screen

/// Waits for the end of a fade. It gives false if another fade took its place.
EPOK_FUNCTION(BlueprintPure, Since = 2) waits::Wait<bool> wait_end(FadeHandle playing);

} // namespace epok
