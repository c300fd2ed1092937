// What the simulation may tell the development tools. It needs no driver to link.
#pragma once

#include <stdint.h>

namespace epok {

class Message;

/// The time since the game last showed a sign of life, in the watchdog's units.
inline volatile uint32_t time_stalled;

/// Tells the watchdog that long work, such as loading, is getting on. Five seconds with neither a
/// tick nor this call count as a hang.
inline void keep_alive() { time_stalled = 0; }

/// Set by an interpreter. After a crash it appends the running script's `file:line`, if any.
inline void (*describe_script_position)(Message& position);

/// epok/drivers/debug/debugger.cpp defines these in a build for the debugger.
namespace debugger {
#ifdef EPOK_DEBUGGER
void begin_tick();
/// Before a script's fault leaves the frames below `resume_at`.
void on_fault(const char* reason, const void* resume_at);
/// While the game waits for the host.
void serve();
#else
inline void begin_tick() {}
inline void on_fault(const char*, const void*) {}
inline void serve() {}
#endif
} // namespace debugger

#ifdef EPOK_PROFILE
/// Charges the cycles of its lifetime to `name`, which must last as long as the game.
struct ProfileScope {
    const char* name;

    explicit ProfileScope(const char* stage);
    ~ProfileScope();
};
#define EPOK_PROFILE_SCOPE(name) const epok::ProfileScope profile_scope(name)

/// `call_cycles` are those that the caller spent on getting here, which are left out.
void profile_node(const char* name, uint32_t call_cycles = 0);
#define EPOK_PROFILE_NODE(name) epok::profile_node(name)
#else
/// Under `play --profile`, charges the rest of the block to `name`. Otherwise it costs nothing.
#define EPOK_PROFILE_SCOPE(name) static_cast<void>(0)
/// Likewise, charges a Blueprint's node with the cycles until the next node or the graph's end.
#define EPOK_PROFILE_NODE(name) static_cast<void>(0)
#endif

} // namespace epok
