// The one point at which a running script can be stopped.
#pragma once

#include "epok/core/operands.hpp"

namespace epok {

/// Calls `event(receiver, argument)`, unless the receiver is stopped. `stop_script` returns here.
void under_stop_point(Object* receiver, void (*event)(Object*, const void*), const void* argument);

/// Calls `event(object)` unless the object is stopped. The engine delivers every event this way.
template <class Event> void dispatch(Object& object, Event event) {
    const auto call = [](Object* to, const void* erased) {
        (*static_cast<const Event*>(erased))(*to);
    };
    under_stop_point(&object, call, &event);
}

/// Runs `body`, which calls many objects, under one stop point. That is cheaper than a dispatch for
/// each, but it must set `current_receiver` before each call, and a stop abandons all of it.
template <class Body> void dispatch_to_many(const Body& body) {
    under_stop_point(
        nullptr, [](Object*, const void* erased) { (*static_cast<const Body*>(erased))(); }, &body);
}

/// The object that a stop would end.
Object*& current_receiver();

/// An address on the stack above the frames of every running script, or null if none runs.
const void* outermost_stop_point();

/// Reports an error, abandons the innermost dispatch, and delivers no more events to the object
/// that received it. The game goes on. With no site, the report names that object's class.
[[noreturn]] void stop_script(Site site, const char* reason);

/// How many guarded calls are under way. A stop restores what it was when the dispatch began.
extern uint32_t call_depth;

/// Runs just before a stop leaves its frames, for an interpreter to drop its own. `resume_at` is
/// an address on the stack above all abandoned frames and below all surviving ones.
extern void (*on_script_unwind)(const void* resume_at);

/// Set by an interpreter, for the watchdog: whether it is running a script's own instructions.
inline bool (*is_interpreting)();

} // namespace epok
