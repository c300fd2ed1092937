// The inside of the object model, shared by its source files and by nothing else.
#pragma once

#include "epok/core/lifetime.hpp"
#include "epok/core/scene.hpp"
#include "epok/core/script_stop.hpp"
#include "epok/core/world.hpp"

namespace epok {

/// The friend through which the core reaches objects' bookkeeping.
struct Kernel {
    using Actors = List<Actor, &Actor::world_link_>;
    using Tickers = List<Object, &Object::tick_link_>;

    static inline Actors in_play, queued;
    /// Only objects whose class has a `tick`. The scene script's are apart, as they run last.
    static inline Tickers tickers, last_tickers;
    static inline Actor *first_doomed, *last_doomed;
    /// `remove_doomed`, from the first `destroy` on, so that other games do not link it.
    static inline void (*remove_doomed_if_used)();

    /// Visits the actor, then its components.
    template <class Visit> static void each_object(Actor& actor, const Visit& visit) {
        for (Object* object = &actor; object; object = object->next_component_) visit(*object);
    }

    // lifetime.cpp: memory and handles.
    static Actor* create_actor(const ClassInfo& type);
    static ActorComponent* create_component(const ClassInfo& type, Actor& owner);
    static bool adopt(Object& object, const ClassInfo& type, Actor& owner);
    static void release(Actor& actor);

    // scene.cpp: the actors and prefabs that a build wrote.
    static bool run_program(const uint32_t* program, Actor* spawned);

    // actor.cpp: one actor's way into play and out of it.
    static void set_parent(Actor& actor, Actor* parent);
    static void enter(Actor& actor);
    static void begin(Actor& actor);
    static void refresh(Actor& actor);
    static void refresh_with_children(Actor& actor);
    static void end(Actor& actor, EndPlayReason reason);
    static void leave(Actor& actor);
    static void leave_relatives(Actor& actor);
    static void wrap_angles();

    // world.cpp: batches.
    static void admit_queued(void (*before_play)());
    static void remove_doomed();
    static void clear(EndPlayReason reason);

    /// After a reload: what scripts have said about an object's ticks.
    static void restore(Object& object, const Object& before) {
        object.hold(Object::NoTickWanted, before.holds_ & Object::NoTickWanted);
        object.hold(Object::Pausable, before.holds_ & Object::Pausable);
    }

    // script_stop.cpp
    static void tick_all(const Tickers& objects, Fixed delta_seconds);
    static void stop(Object& object) { object.hold(Object::Stopped, true); }
};

} // namespace epok
