// How C++ gives scripts something to wait for.
//
// A reflected function that returns `Wait<T>` is async to scripts, with a result of type `T`. It
// gives that result at once, or names a signal, for which its feature later calls `notify`.
#pragma once

#include "epok/core/operands.hpp"

namespace epok::waits {

/// Names one thing that will happen, such as the end of one playing. It holds no pointer, so a run
/// that waits for it survives a reload.
struct Signal {
    /// If it is not null, the signal is abandoned when this object is destroyed.
    Handle owner;
    uint32_t id;

    /// `serial` tells apart the playings or requests of one `kind`.
    static constexpr Signal of(Handle owner, uint32_t kind, uint32_t serial = 0) {
        return {owner, kind + serial * 0x9e3779b1u};
    }
    friend constexpr bool operator==(Signal a, Signal b) {
        return a.id == b.id && a.owner == b.owner;
    }
};

/// A `kind` for `Signal::of`.
consteval uint32_t kind(const char* name) { return console_id(0xfe, name); }

/// What a run is to wait for.
struct Request {
    enum Until : uint32_t { Now, Ticks, Signalled };

    Until until = Now;
    uint32_t ticks = 0;
    Signal signal{};
    uint32_t marker = 0;
};

/// A result that is there already, or a request to wait for it.
template <class T = void> struct Wait {
    Request request;
    T value{};

    constexpr Wait(T result) : value(result) {}
    constexpr Wait(Request later) : request(later) {}
};

template <> struct Wait<void> {
    Request request;

    constexpr Wait(Request later = {}) : request(later) {}
};

/// Waits for the value that `notify` gives.
constexpr Request until(Signal signal) { return {Request::Signalled, 0, signal}; }

/// For a `Wait<bool>`: true at `mark`, and false if `notify` comes first.
constexpr Request until_marker(Signal signal, Text name) {
    return {Request::Signalled, 0, signal, console_id(0, name.chars)};
}

/// Waits for this many of the ticks that the run's owner takes part in, and at least one.
constexpr Request for_ticks(uint32_t ticks) { return {Request::Ticks, ticks ? ticks : 1}; }

/// Likewise for a time, rounded to whole ticks.
constexpr Request for_seconds(Fixed seconds) {
    const int64_t nearest = (int64_t{seconds.raw()} * 60 + 2048) >> 12;
    return for_ticks(nearest > 0 ? static_cast<uint32_t>(nearest) : 0);
}

/// What the runs do for features. It is null until a run starts, so other games link none of it.
struct Scheduler {
    void (*notify)(Signal signal, uint32_t marker, const void* value, uint32_t size);
    /// Calls the listeners, and then resumes the runs that were waiting for the event.
    void (*send_event)(uint32_t event, int32_t value, void (*call_listeners)(uint32_t event));
};
inline const Scheduler* scheduler;

/// Gives `value`, which must be the `T` of their `Wait<T>`, to the runs that wait for the signal.
/// They resume at the end of the tick, so no script runs during this call.
template <class T> void notify(Signal signal, const T& value) {
    if (scheduler) scheduler->notify(signal, 0, &value, sizeof value);
}

/// Like `notify`, with a result of zero or none.
inline void notify(Signal signal) {
    if (scheduler) scheduler->notify(signal, 0, nullptr, 0);
}

/// Resumes the runs that wait for this marker, whose id is `console_id(0, name)`.
inline void mark(Signal signal, uint32_t marker) {
    const bool reached = true;
    if (scheduler) scheduler->notify(signal, marker, &reached, sizeof reached);
}

} // namespace epok::waits
