// The simulation as a main loop sees it: pads go in, and it advances a sixtieth of a second.
#pragma once

#include "epok/core/actor.hpp"
#include "epok/core/input.hpp"
#include "epok/core/system.hpp"

namespace epok {

/// Makes a scene's assets current and gives its actors, which stay readable until the next call.
/// It is defined where scenes are kept: with the linked bundle, or with the disc. It may block.
const uint32_t* open_scene(uint32_t index);

namespace generated {
extern const uint32_t scene_count;
/// `Actor::attach_to`, or null if no scene attaches anything, so that it need not be linked.
extern bool (Actor::*const attach)(Actor* base);
/// Readies the execution mode, before the first scene.
void start();
} // namespace generated

namespace world {

/// What the world keeps where a host can read it.
struct State {
    /// The ticks begun so far; it is 0 during the first scene's `begin_play`.
    uint32_t ticks;
    uint32_t scene;
    /// Counts the scenes opened, so that drivers see a change, also to the same scene.
    uint32_t scenes_opened;
    /// The sixtieths of a raw unit of time that earlier ticks left over.
    uint32_t time_remainder;
    bool paused;
    /// What `paused` becomes when the next tick starts, so that a whole tick agrees on it.
    bool pause_wanted;
};
extern State state;

/// Opens a scene and begins play in it. `before_play`, if given, sees the placed actors first.
void start(uint32_t scene = 0, void (*before_play)() = nullptr);

/// Runs one tick: timers, objects, the other systems, then the queued spawns, destructions and
/// scene change.
void tick(const Pads& pads);

/// Ends play for every object, with the reason `Quit`.
void quit();

/// Carries out queued spawns and destructions now. Only for use between ticks.
void settle();

/// The first actor in play; `Actor::next_actor` gives the others.
Actor* first_actor();

/// The first actor after `previous` (null: from the start) that is of this class and not doomed.
Actor* next_actor(const ClassInfo& type, const Actor* previous);

/// Queues an instance with its prefab's values. If a pool is empty, it reports and gives null.
Actor* spawn(const ClassInfo& type, Actor* parent, const char* site = nullptr);

/// The name that its scene gives an actor, or else its class's.
const char* name_of(const Actor& actor);

/// The class that a reference names, or null.
const ClassInfo* find_class(ClassRef reference);

/// Queues a change of scene. It is false for an index that does not exist.
bool request_scene(uint32_t index);

} // namespace world
} // namespace epok
