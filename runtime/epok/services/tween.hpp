// Properties that change smoothly by themselves.
#pragma once

#include "epok/core/wait.hpp"
#include "epok/services/math.hpp"

namespace epok {

/// One tween. Once that has ended, the handle does nothing.
struct TweenHandle {
    uint32_t id;
};

/// Takes a property of `target`, or one axis such as `"position.y"`, from its present value to
/// `to`. It replaces any tween of the same value, waits while `target` is inactive, and ends with
/// it. It goes on through a pause if the caller or `target` ticks when paused.
EPOK_FUNCTION(BlueprintCallable, Since = 2)
TweenHandle tween(Caller<Object> self, Site site, ObjectRef target, Text property, Fixed to,
                  Fixed seconds, Ease ease = Ease::Linear);

/// Likewise for a whole number.
EPOK_FUNCTION(BlueprintCallable, Since = 2)
TweenHandle tween(Caller<Object> self, Site site, ObjectRef target, Text property, int32_t to,
                  Fixed seconds, Ease ease = Ease::Linear);

/// Likewise for a vector.
EPOK_FUNCTION(BlueprintCallable, Since = 2)
TweenHandle tween(Caller<Object> self, Site site, ObjectRef target, Text property, Vector2 to,
                  Fixed seconds, Ease ease = Ease::Linear);

/// Likewise for a vector.
EPOK_FUNCTION(BlueprintCallable, Since = 2)
TweenHandle tween(Caller<Object> self, Site site, ObjectRef target, Text property, Vector3 to,
                  Fixed seconds, Ease ease = Ease::Linear);

/// Ends a tween, and leaves its property as it is.
EPOK_FUNCTION(BlueprintCallable, Since = 2) void stop_tween(TweenHandle handle);

/// Waits for a tween to end. False if it was stopped or replaced.
EPOK_FUNCTION(BlueprintPure, Since = 2) waits::Wait<bool> wait_end(TweenHandle playing);

} // namespace epok
