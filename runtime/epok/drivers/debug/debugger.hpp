// The console's half of the debugger. Only a build with EPOK_DEBUGGER has any of it.
//
// In such a build every script calls `reach` before each line, and keeps its variables in a
// `Frame`, in the same way in all three modes. The calls of one tick are numbered. The simulation
// is deterministic, so a tick and such a number name a moment, to which the host can come again.
//
// psxtask-emu's `layout.rs` is asserted to have the same layout.
#pragma once

#include "epok/core/operands.hpp"

namespace epok::debugger {

/// Why the game may halt. Sets of them have one bit for each.
enum class Cause : uint32_t { Arrival, Step, Breakpoint, Condition, Fault };

/// A line or a node, or the start of a method.
struct Site {
    /// Written by the host: `Breakpoint`, `Condition` or neither.
    uint32_t causes;
    /// The last tick on which it ran, and what it did then.
    uint32_t tick;
    uint32_t runs;
    uint32_t cycles;
};

struct Moment {
    static constexpr uint32_t after_tick = UINT32_MAX;

    uint32_t tick;
    /// From 1.
    uint32_t step;
};

/// A running method. Its variables follow: for each, its address or null, and room for a small one.
struct Frame {
    Frame* caller;
    /// Null in a function with no `self`.
    const Object* object;
    /// Those of its class.
    Site* sites;
    Site* method;
    Site* site;
    /// The one at which it came to `site`.
    uint32_t step;
    uint32_t depth;
};

/// What the host wants of the steps to come.
struct Orders {
    /// The causes to halt for, and those to note in `found`.
    uint32_t halts;
    uint32_t notes;
    Moment arrival;
    /// A line is a `Step` if it is no deeper than this, and in this method and object unless null.
    uint32_t depth;
    const Site* method;
    const Object* object;
    uint32_t is_timing;
    /// Whether to add the properties that `scratch` lists to `digest` before each tick.
    uint32_t is_digesting;
};

/// A property whose changes are noted in `found`.
struct Watch {
    const Object* object;
    uint32_t handle;
    const uint8_t* address;
    /// 0 if nothing is watched.
    uint32_t size;
    /// Whether `scratch` has a copy of the property yet, and whether the object was there then.
    uint32_t has_copy;
    uint32_t had_object;
};

struct Link {
    // Written by the game.
    Frame* top;
    uint32_t step;
    /// The causes for which it has halted. The host clears them to let it go on.
    volatile uint32_t halt;
    /// While it is halted at a script's fault, the reason.
    const char* fault;
    /// The latest that was noted. Its step is 0 if none was.
    Moment found;
    uint32_t digest;
    const Actor* first_queued;
    const ObjectSlot* slots;

    // Written by the host.
    Orders orders;
    Watch watch;
    /// One more than an index into `callables`. The game clears it once it has made the call.
    volatile uint32_t callable;
    uint32_t has_returned;
    /// For a call, it starts with the address of the result and those of the arguments.
    uint32_t scratch[1024];
};

extern "C" Link epok_debugger;

/// Generated: what the host may call.
extern void (*const callables[])();

void enter(Frame& frame, Site* sites, uint32_t method, const Object* object);
void leave();
/// Before a line. It is always true, so that it can start a condition.
bool reach(uint32_t site);
/// Where an async method goes on, in the middle of a line.
void resume(uint32_t site);

/// A frame, for as long as its method runs.
template <uint32_t words> struct Scope {
    Frame frame;
    uint32_t variables[words] = {};

    Scope(Site* sites, uint32_t method, const Object* object) {
        enter(frame, sites, method, object);
    }
    ~Scope() { leave(); }
};

inline const void** slot(uint32_t word) {
    return reinterpret_cast<const void**>(epok_debugger.top + 1) + word;
}

/// Tells the host where a large variable is.
template <class T> void refer(uint32_t word, const T& variable) { *slot(word) = &variable; }

/// Stores a small variable, which every read then recalls. So the host can set it.
template <class T> void keep(uint32_t word, const T& value) {
    const void** const place = slot(word);
    __builtin_memcpy(place + 1, &value, sizeof value);
    *place = place + 1;
}

template <class T> T recall(uint32_t word) {
    T value{};
    __builtin_memcpy(static_cast<void*>(&value), slot(word + 1), sizeof value);
    return value;
}

template <class T> T& argument(uint32_t index) {
    return *reinterpret_cast<T*>(epok_debugger.scratch[1 + index]);
}

template <class T> void give(const T& result) {
    __builtin_memcpy(reinterpret_cast<void*>(epok_debugger.scratch[0]), &result, sizeof result);
}

/// The class with this id, which is one that has a pool or an ancestor of one.
const ClassInfo& class_with(uint32_t id);

} // namespace epok::debugger
