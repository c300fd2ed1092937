// What an async method waits with.
#pragma once

#include "epok/core/names.hpp"
#include "epok/script/runs.hpp"

namespace epok {

/// Waits this long, rounded to whole ticks (at least one), as a timer does.
EPOK_FUNCTION(BlueprintPure, Since = 2) inline waits::Wait<> wait(Fixed seconds) {
    return waits::for_seconds(seconds);
}

/// Waits for this many ticks, and at least one.
EPOK_FUNCTION(BlueprintPure, Since = 2) inline waits::Wait<> wait_ticks(int32_t ticks) {
    return waits::for_ticks(ticks > 0 ? ticks : 1);
}

/// Goes on at once if the condition holds. Otherwise it is evaluated again at the start of each
/// tick, until it does.
EPOK_FUNCTION(BlueprintPure, Since = 2) inline waits::Wait<> wait_until(bool condition) {
    return condition ? waits::Request{} : waits::for_ticks(1);
}

/// Waits until the event is sent, and gives its value.
EPOK_FUNCTION(BlueprintPure, Since = 2) inline waits::Wait<int32_t> wait_event(Text name) {
    const uint32_t event = console_id(0, name.chars);
    names::remember(event, name.chars);
    return waits::until({{}, event});
}

/// Ends the run of one of the caller's async methods, and the call that it waits for.
EPOK_FUNCTION(BlueprintCallable, Since = 2) inline void cancel(Caller<Object> self, Text method) {
    runs::cancel(*self.object, console_id(0, method.chars));
}

/// Whether one of the caller's async methods has started and not yet ended.
EPOK_FUNCTION(BlueprintPure, Since = 2) inline bool is_running(Caller<Object> self, Text method) {
    return runs::is_running(*self.object, console_id(0, method.chars));
}

} // namespace epok
