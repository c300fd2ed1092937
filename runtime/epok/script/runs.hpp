// The runs of async methods. The compiler makes each such method a state machine, which calls what
// is declared here and keeps its `Run` in its object.
//
// A run that waits is in one list: of those due on some tick, or of those that wait for a signal.
// So a tick looks at no run that is not due.
#pragma once

#include "epok/core/wait.hpp"
#include "epok/core/world.hpp"

#define EPOK_INLINE [[gnu::always_inline]] inline

namespace epok::runs {

enum Status : uint32_t {
    Idle,
    /// Until its first wait, `ticks` identifies the event in which it began.
    Running,
    /// Its method is being called, to go on from its wait.
    Resuming,
    /// It is due on the tick `ticks`.
    Sleeping,
    /// It has `ticks` left to sleep, once its owner takes part in ticks again.
    Held,
    /// It waits for a signal that has no owner.
    Listening,
    /// It waits for a signal of `source`.
    Watching,
    /// It waits for the run of `source` whose id is `signal`.
    Calling,
};

/// The part of a run that is a property, for dumps and reloads.
struct State {
    uint32_t status = Idle;
    /// The wait that it is at, from 1. It is 0 while the method runs.
    uint32_t wait = 0;
    uint32_t ticks = 0;
    ObjectRef source;
    uint32_t signal = 0;
    uint32_t marker = 0;
};
static_assert(sizeof(State) == 24, "`epok_model::Run::state_record` has the same fields");

/// What the build knows of an async method. A class's table ends with an `id` of 0.
struct Info {
    /// `console_id` of `name`, and of the method's name alone.
    uint32_t id, method;
    /// `Class.method`.
    const char* name;
    /// Of the `Run` in its object.
    uint32_t offset;
    /// Calls this very method, with the arguments that it was started with.
    void (*call)(Object& owner);
    /// For each wait, where in the object its result goes.
    const PropertyInfo* results;
};

template <PropertyInfo... each> inline constexpr PropertyInfo results[] = {each..., {}};

/// A member of a circular list.
struct Node {
    Node* next = nullptr;
    Node* previous = nullptr;

    EPOK_INLINE void insert_before(Node& other) {
        Node* const last = other.previous;
        next = &other;
        previous = last;
        other.previous = last->next = this;
    }
};

struct Run : Node {
    State state;
    /// Null until it first starts.
    Object* owner = nullptr;
    const Info* info = nullptr;
    void (*call)(Object& owner) = nullptr;
    /// The owner's next run, of those that have ever started.
    Run* sibling = nullptr;
    Run* caller = nullptr;
    Run* callee = nullptr;
    /// What `waits_begun` was when it began to wait. Runs that are due together resume in this
    /// order.
    uint32_t turn = 0;
    /// Whether its owner is inactive or paused.
    bool is_held = false;
};

/// The sleeping runs, by the low bits of the tick on which they are due.
extern Array<Node, 128> sleepers;
extern uint32_t waits_begun;

/// How the last async method to return did so: null if it finished, its run if that waits, and
/// `&lost` if it had been cancelled or restarted.
extern Run* returned;
extern Run lost;

/// Ends any earlier run, and leaves this one `Resuming` at no wait.
void restart(Run& run, Object& owner, const Info& info);
void wait_for_signal(Run& run, waits::Signal signal, uint32_t marker);
/// After a call of an async method that has not finished.
void wait_for_callee(Run& run);
void finish(Run& run, const void* result = nullptr, uint32_t size = 0);

/// Ends the runs of the object's method with this id.
void cancel(const Object& owner, uint32_t method);
bool is_running(const Object& owner, uint32_t method);

EPOK_INLINE void sleep(Run& run, uint32_t ticks) {
    run.turn = ++waits_begun;
    if (run.is_held) [[unlikely]] {
        run.state.status = Held;
        run.state.ticks = ticks;
        return;
    }
    const uint32_t due = world::state.ticks + ticks;
    run.insert_before(sleepers[due % sleepers.size()]);
    run.state.status = Sleeping;
    run.state.ticks = due;
}

EPOK_INLINE bool is_resuming(const Run& run) { return run.state.status == Resuming; }

/// Opens an async method. It gives the wait to go on from, or 0 for a new run.
EPOK_INLINE uint32_t enter(Run& run, Object& owner, const Info& info) {
    if (!is_resuming(run)) restart(run, owner, info);
    const uint32_t wait = run.state.wait;
    run.state.status = Running;
    run.state.wait = 0;
    return wait;
}

/// Whether the method has no need to return: it neither waits nor has been cancelled or restarted.
EPOK_INLINE bool goes_on(const Run& run) { return run.state.status == Running; }

template <class T> EPOK_INLINE T take(Run& run, const waits::Wait<T>& wait) {
    const waits::Request& request = wait.request;
    if (request.until != waits::Request::Now && goes_on(run)) {
        if (request.until == waits::Request::Ticks)
            sleep(run, request.ticks);
        else
            wait_for_signal(run, request.signal, request.marker);
    }
    if constexpr (!__is_same(T, void)) return wait.value;
}

/// Makes a call of C++ that returns a `Wait`, and has the run wait as that asks.
template <class T, class Call> EPOK_INLINE T await(Run& run, const Call& call) {
    return goes_on(run) ? take(run, call()) : T();
}

/// Makes a call of an async method, and has the run wait until that has finished.
template <class T, class Call> EPOK_INLINE T await_method(Run& run, const Call& call) {
    if (!goes_on(run)) return T();
    if constexpr (__is_same(T, void)) {
        call();
        if (returned) wait_for_callee(run);
    } else {
        T result = call();
        if (returned) {
            // A callee that was cancelled from inside may still have reached a `return`.
            __builtin_memset(static_cast<void*>(&result), 0, sizeof result);
            wait_for_callee(run);
        }
        return result;
    }
}

/// Before the method returns without finishing: whether the run is still this call's, to be kept.
EPOK_INLINE bool suspend(Run& run, uint32_t wait) {
    const bool is_own = run.state.status != Idle && run.state.wait == 0;
    if (is_own) run.state.wait = wait;
    returned = is_own ? &run : &lost;
    return is_own;
}

template <class T> EPOK_INLINE void finish(Run& run, const T& result) {
    finish(run, &result, sizeof result);
}

/// The first actor of the class after this place, as `world::next_actor` chooses them.
ActorRef actor_after(const ClassInfo& type, uint32_t place);
/// The place of an actor that `actor_after` gave.
uint32_t order_of(Handle actor);

} // namespace epok::runs

#undef EPOK_INLINE
