#include "epok/core/kernel.hpp"
#include "epok/core/report.hpp"
#include "epok/drivers/probes.hpp"

namespace epok {
namespace {

/// A `begin_play` may spawn, and an `end_play` too. What is still queued after this many
/// generations waits for the next tick, so an endless chain cannot hang the game.
constexpr uint32_t rounds_per_batch = 64;

/// An angle may gain two turns a tick for this long, and still not saturate.
constexpr uint32_t ticks_between_wraps = 512;

const uint32_t* scene_data;
uint32_t requested_scene;
/// Set while a scene is asked for. A game that never asks links no way to leave one.
void (*scene_request)();
Refusals refused_spawns;

void open(uint32_t scene, void (*before_play)()) {
    scene_data = open_scene(scene);
    world::state.scene = scene;
    world::state.paused = world::state.pause_wanted = false;
    ++world::state.scenes_opened;
    if (!Kernel::run_program(scene::placement_program(scene_data), nullptr))
        platform::halt("no handles are left for the scene's actors");
    Kernel::admit_queued(before_play);
}

void change_scene() {
    const uint32_t scene = requested_scene;
    Kernel::clear(EndPlayReason::LevelUnloaded);
    scene_request = nullptr;
    open(scene, nullptr);
}

void tick_systems(Stage first, Stage last, Fixed delta_seconds) {
    for (System* system = System::first; system && system->stage <= last; system = system->next) {
        const bool held = world::state.paused && !system->ticks_when_paused;
        if (!system->tick || system->stage < first || held) continue;
        EPOK_PROFILE_SCOPE(system->name);
        system->tick(delta_seconds);
    }
}

void tick_objects(Fixed delta_seconds) {
    EPOK_PROFILE_SCOPE("scripts");
    Kernel::tick_all(Kernel::tickers, delta_seconds);
    Kernel::tick_all(Kernel::last_tickers, delta_seconds);
}

} // namespace

/// All the queued actors are valid and registered before the first of them begins play.
void Kernel::admit_queued(void (*before_play)()) {
    Actor* const first = queued.first();
    while (queued.first()) enter(*queued.first());
    if (before_play) before_play();
    for (Actor* actor = first; actor; actor = actor->next_actor())
        each_object(*actor, [](Object& object) { object.on_register(); });
    for (Actor* actor = first; actor; actor = actor->next_actor()) begin(*actor);
}

void Kernel::remove_doomed() {
    // An actor doomed while queued has to enter play first, in the next round.
    while (first_doomed && first_doomed->handle_.is_valid()) {
        Actor& actor = *first_doomed;
        end(actor, EndPlayReason::Destroyed);
        first_doomed = actor.next_doomed_;
        const bool frees_children = actor.child_count_ != 0 && !actor.active_;
        // Each actor with relatives costs a pass over all the others.
        keep_alive();
        leave_relatives(actor);
        leave(actor);
        if (frees_children)
            for (Actor& other : in_play) refresh(other);
    }
}

/// References stay valid until every actor has ended play.
void Kernel::clear(EndPlayReason reason) {
    for (Actor& actor : in_play) end(actor, reason);
    while (in_play.first()) leave(*in_play.first());
    while (Actor* unborn = queued.first()) {
        queued.remove(*unborn);
        release(*unborn);
    }
    first_doomed = nullptr;
    for (System* system = System::first; system; system = system->next)
        if (system->end_scene) system->end_scene();
}

namespace world {

State state;

void start(uint32_t scene, void (*before_play)()) {
    generated::start();
    open(scene, before_play);
    settle();
}

void tick(const Pads& pads) {
    ++state.ticks;
    state.paused = state.pause_wanted;
    input::previous = input::current;
    input::current = pads;
    const uint32_t sixtieths = state.time_remainder + 4096;
    const Fixed delta_seconds(static_cast<int32_t>(sixtieths / 60), Fixed::RAW);
    state.time_remainder = sixtieths % 60;
    if (state.ticks % ticks_between_wraps == 0) Kernel::wrap_angles();

    tick_systems(Stage::Input, Stage::Waits, delta_seconds);
    tick_objects(delta_seconds);
    tick_systems(Stage::Scripts, Stage::Signals, delta_seconds);
    settle();
}

void settle() {
    EPOK_PROFILE_SCOPE("spawns and scenes");
    for (uint32_t round = 0; round < rounds_per_batch; ++round) {
        if (!Kernel::queued.first() && !Kernel::first_doomed && !scene_request) return;
        Kernel::admit_queued(nullptr);
        if (Kernel::first_doomed) Kernel::remove_doomed_if_used();
        if (scene_request) scene_request();
    }
}

void quit() { Kernel::clear(EndPlayReason::Quit); }

Actor* first_actor() { return Kernel::in_play.first(); }

Actor* next_actor(const ClassInfo& type, const Actor* previous) {
    Actor* actor = previous ? previous->next_actor() : first_actor();
    while (actor && (actor->is_doomed() || !actor->class_info().is_a(type)))
        actor = actor->next_actor();
    return actor;
}

Actor* spawn(const ClassInfo& type, Actor* parent, const char* site) {
    const char* part = "";
    const Actor* const earlier = Kernel::queued.last();
    if (Actor* actor = Kernel::create_actor(type)) {
        const uint32_t* prefab = scene::prefab_program(scene_data, type.id);
        if (!prefab || Kernel::run_program(prefab, actor)) {
            Kernel::set_parent(*actor, parent);
            return actor;
        }
        part = "a part of ";
    }
    for (Actor* last; (last = Kernel::queued.last()) != earlier; Kernel::release(*last))
        Kernel::queued.remove(*last);
    if (refused_spawns.add()) {
        report(Severity::Warning, {site},
               Message() << "the pool of " << part << type.name
                         << " is full (spawns refused so far: " << refused_spawns.count
                         << "); raise it under `pools` in Cargo.toml");
    }
    return nullptr;
}

const char* name_of(const Actor& actor) {
    if (actor.placement() == Actor::not_placed) return actor.class_info().name;
    const char* name = reinterpret_cast<const char*>(scene::prefab_program(scene_data, 0));
    for (uint32_t earlier = actor.placement(); earlier; --earlier)
        while (*name++) continue;
    return name;
}

const ClassInfo* find_class(ClassRef reference) {
    for (const ClassInfo* const* type = generated::classes; *type; ++type)
        if ((*type)->id == reference.key()) return *type;
    return nullptr;
}

bool request_scene(uint32_t index) {
    if (index >= generated::scene_count) return false;
    requested_scene = index;
    scene_request = change_scene;
    return true;
}

} // namespace world
} // namespace epok
