#include "epok/script/runs.hpp"

#include "epok/core/reload.hpp"
#include "epok/core/report.hpp"
#include "epok/core/script_stop.hpp"

namespace epok::runs {

constinit Array<Node, 128> sleepers{};
constinit uint32_t waits_begun = 0;
constinit Run* returned = nullptr;
constinit Run lost{};

namespace {

/// Those that wait for signals; those that a signal has made due; those being resumed.
constinit Node listening, watching, signalled, due;
/// Those in this tick's list of sleepers that are due on a later round of the lists.
constinit Node not_yet_due;
/// The list whose runs are being resumed.
constinit Node* resuming = nullptr;
/// The last tick whose sleepers have been woken.
constinit uint32_t now = 0;
/// What `waits_begun` was when this tick began.
constinit uint32_t earlier_waits = 0;
constinit bool was_paused = false;

void clear(Node& list) { list.next = list.previous = &list; }

void unlink(Node& node) {
    if (!node.next) return;
    node.previous->next = node.next;
    node.next->previous = node.previous;
    node.next = nullptr;
}

void append_all(Node& list, Node& others) {
    if (others.next == &others) return;
    others.next->previous = list.previous;
    list.previous->next = others.next;
    others.previous->next = &list;
    list.previous = others.previous;
    clear(others);
}

/// `visit` may take its run out of the list.
template <class Visit> void each_in(Node& list, const Visit& visit) {
    for (Node *node = list.next, *next; node != &list; node = next) {
        next = node->next;
        visit(static_cast<Run&>(*node));
    }
}

/// Turns are compared by their difference, so that they may wrap around.
void insert_in_turn(Run& run, Node& list) {
    Node* place = &list;
    while (place->previous != &list &&
           int32_t(static_cast<Run*>(place->previous)->turn - run.turn) > 0)
        place = place->previous;
    run.insert_before(*place);
}

/// Like `sleep`, for a run that keeps its turn.
void postpone(Run& run, uint32_t ticks) {
    unlink(run);
    run.state.status = run.is_held ? Held : Sleeping;
    run.state.ticks = run.is_held ? ticks : world::state.ticks + ticks;
    if (!run.is_held) insert_in_turn(run, sleepers[run.state.ticks % sleepers.size()]);
}

Run*& first_run(Handle owner) { return generated::slot_runs[owner.slot()].first; }

/// Ends a run and the calls that it waits for. One that waits for it resumes on the next tick.
void stop(Run& run) {
    if (Run* caller = run.caller) {
        caller->callee = nullptr;
        postpone(*caller, 1);
    }
    for (Run *next, *ended = &run; ended; ended = next) {
        next = ended->callee;
        unlink(*ended);
        ended->state = {};
        ended->caller = ended->callee = nullptr;
    }
}

/// Gives a waiting run its result. Unless it is held, it is then due, and needs a list.
bool deliver(Run& run, const void* result, uint32_t size) {
    // During a reload, a run may be at no wait.
    const PropertyInfo slot =
        run.state.wait ? run.info->results[run.state.wait - 1] : PropertyInfo{};
    if (size != 0 && size == slot.size)
        __builtin_memcpy(reinterpret_cast<uint8_t*>(run.owner) + slot.offset, result, size);
    if (run.is_held) {
        postpone(run, 1);
        return false;
    }
    unlink(run);
    run.state.status = Sleeping;
    run.state.ticks = now;
    return true;
}

/// One stop point serves the whole list, which is taken up again after an object that stops.
void resume_all(Node& list) {
    const auto resume_rest = [&list] {
        Node* const end = resuming = &list;
        Object*& receiver = current_receiver();
        const uint32_t tick = now;
        for (Node* first; (first = end->next) != end;) {
            Run& run = static_cast<Run&>(*first);
            (end->next = run.next)->previous = end;
            if (int32_t(run.state.ticks - tick) > 0) [[unlikely]] {
                run.insert_before(not_yet_due);
                continue;
            }
            run.next = nullptr;
            run.state.status = Resuming;
            run.call(*(receiver = run.owner));
        }
    };
    Node* const outer = resuming;
    while (list.next != &list) dispatch_to_many(resume_rest);
    resuming = outer;
}

bool is_held(const Object& owner) {
    return !owner.is_enabled() || owner.is_stopped() ||
           (world::state.paused && !owner.ticks_when_paused());
}

/// An address that tells the event under way from those around it, or 0 if there is none.
uint32_t current_event() {
    return outermost_stop_point() ? reinterpret_cast<uintptr_t>(&current_receiver()) : 0;
}

/// Ends the runs, of any object, that the event under way has started and not yet taken to a wait.
void stop_abandoned() {
    for (uint32_t slot = 1; slot < generated::slot_count; ++slot)
        for (Run* run = generated::slot_runs[slot].first; run; run = run->sibling)
            if (run->state.status == Running && run->state.ticks == current_event()) stop(*run);
}

/// Stops or restarts the clocks of an object's runs, as its state now asks.
void update(const Object& owner) {
    if (EPOK_DEVELOPMENT && reload::transfer.pairs) return;
    if (owner.is_stopped() && current_event() && current_receiver() == &owner) stop_abandoned();
    for (Run* run = first_run(owner.handle()); run; run = run->sibling) {
        State& state = run->state;
        run->is_held = is_held(owner);
        // The tick in which a wait begins never counts, even if its sleepers are yet to be woken.
        const uint32_t counted = int32_t(run->turn - earlier_waits) > 0 ? world::state.ticks : now;
        if (owner.is_stopped()) {
            stop(*run);
        } else if (run->is_held && state.status == Sleeping) {
            postpone(*run, int32_t(state.ticks - counted) > 0 ? state.ticks - counted : 1);
        } else if (!run->is_held && state.status == Held) {
            postpone(*run, counted + state.ticks - world::state.ticks);
        }
    }
}

void release(Handle owner) {
    for (Run* run = first_run(owner); run; run = run->sibling) stop(*run);
    generated::slot_runs[owner.slot()] = {};
    each_in(watching, [owner](Run& run) {
        if (run.state.source == owner) postpone(run, 1);
    });
}

void notify(waits::Signal signal, uint32_t marker, const void* value, uint32_t size) {
    each_in(signal.owner.bits ? watching : listening, [&](Run& run) {
        if (run.state.signal != signal.id || run.state.source != signal.owner) return;
        // The end also comes to those that wait for a marker, with no result.
        const bool is_awaited = run.state.marker == marker;
        if ((is_awaited || marker == 0) && deliver(run, value, is_awaited ? size : 0))
            run.insert_before(signalled);
    });
}

/// Each event has a list of its own, since a listener or a run may send another.
void send_event(uint32_t event, int32_t value, void (*call_listeners)(uint32_t)) {
    Node hearing;
    clear(hearing);
    each_in(listening, [&](Run& run) {
        if (run.state.signal != event) return;
        // If events are nested too deeply, this stops the sender before its stack holds a run.
        if (hearing.next == &hearing) dispatch_to_many([] {});
        if (deliver(run, &value, sizeof value)) run.insert_before(hearing);
    });
    call_listeners(event);
    resume_all(hearing);
}

void resume_signalled(Fixed) {
    // Those that become due meanwhile are left for the next tick, so that this one ends.
    each_in(signalled, [](Run& run) { insert_in_turn(run, due); });
    clear(signalled);
    resume_all(due);
}

void begin_tick(Fixed) {
    earlier_waits = waits_begun;
    if (was_paused == world::state.paused) return;
    was_paused = world::state.paused;
    for (uint32_t slot = 1; slot < generated::slot_count; ++slot)
        if (const Run* run = generated::slot_runs[slot].first) update(*run->owner);
}

void wake_sleepers(Fixed delta_seconds) {
    now = world::state.ticks;
    Node& list = sleepers[now % sleepers.size()];
    append_all(due, list);
    resume_signalled(delta_seconds);
    // They began to wait before any that joined the list meanwhile.
    append_all(not_yet_due, list);
    append_all(list, not_yet_due);
}

constinit System pause_system{
    .name = "waits", .stage = Stage::Input, .tick = begin_tick, .ticks_when_paused = true};
constinit System sleepers_system{
    .name = "waits", .stage = Stage::Waits, .tick = wake_sleepers, .ticks_when_paused = true};
constinit System signals_system{.name = "waits",
                                .stage = Stage::Signals,
                                .tick = resume_signalled,
                                .end_scene = [] { was_paused = false; },
                                .ticks_when_paused = true};

constexpr waits::Scheduler scheduler{.notify = notify, .send_event = send_event};

void start_afresh() {
    for (Node& list : sleepers) clear(list);
    Node* const others[] = {&listening, &watching, &signalled, &due, &not_yet_due};
    for (Node* list : others) clear(*list);
    now = world::state.ticks;
    was_paused = world::state.paused;
    waits::scheduler = &scheduler;
    Object::on_hold = update;
    Object::on_release = release;
    pause_system.enable();
    sleepers_system.enable();
    signals_system.enable();
}

void adopt(Run& run, Object& owner, const Info& info) {
    run.owner = &owner;
    run.info = &info;
    run.call = info.call;
    run.sibling = first_run(owner.handle());
    run.is_held = is_held(owner);
    first_run(owner.handle()) = &run;
}

/// Visits the runs of every object in play, with their owners and what is known of them.
template <class Visit> void each_run(const Visit& visit) {
    for (Actor* actor = world::first_actor(); actor; actor = actor->next_actor()) {
        for (Object* owner = actor; owner; owner = owner->next_component()) {
            for (const auto* entry = generated::class_runs; entry->type; ++entry) {
                if (!owner->class_info().is_a(*entry->type)) continue;
                auto* const bytes = reinterpret_cast<uint8_t*>(owner);
                for (const Info* info = entry->runs; info->id; ++info)
                    visit(*reinterpret_cast<Run*>(bytes + info->offset), *owner, *info);
            }
        }
    }
}

/// Puts a run in the list that its state names.
void relink(Run& run) {
    State& state = run.state;
    const uint32_t status = state.status;
    run.turn = ++waits_begun;
    if (status == Sleeping)
        return sleep(run, int32_t(state.ticks - now) > 0 ? state.ticks - now : 1);
    if (status == Held) return sleep(run, state.ticks);
    if (status == Listening) return run.insert_before(listening);
    if (status != Watching && status != Calling) return void(state = {});
    if (status == Watching && state.source) return run.insert_before(watching);
    for (Run* callee = first_run(state.source); callee; callee = callee->sibling) {
        if (callee->info->id != state.signal || callee->state.status < Sleeping) continue;
        (run.callee = callee)->caller = &run;
        return;
    }
    sleep(run, 1);
}

/// The host has carried each `State`, and set `wait` to 0 where an edit removed that wait.
void restore(uint32_t&) {
    start_afresh();
    for (uint32_t slot = 0; slot < generated::slot_count; ++slot)
        generated::slot_runs[slot].first = nullptr;
    each_run([](Run& run, Object& owner, const Info& info) {
        run.next = run.caller = run.callee = nullptr;
        adopt(run, owner, info);
    });
    each_run([](Run& run, Object&, const Info&) { relink(run); });
    each_run([](Run& run, Object& owner, const Info& info) {
        if (run.state.status == Idle || run.state.wait != 0) return;
        report(Severity::Warning, {},
               Message() << info.name << " starts again, as the edit changed where it waited");
        Run* const caller = run.caller;
        run.caller = nullptr;
        dispatch(owner, info.call);
        if (!caller || caller->callee != &run) return;
        run.caller = caller;
        if (run.state.status == Idle) stop(run);
    });
}

} // namespace

EPOK_KEPT(runs) = reload::variable<restore>(now);

void restart(Run& run, Object& owner, const Info& info) {
    reload::keep(epok_kept_runs);
    if (!waits::scheduler) start_afresh();
    if (!run.owner) adopt(run, owner, info);
    stop(run);
    run.state.status = Resuming;
    run.state.ticks = current_event();
}

void wait_for_signal(Run& run, waits::Signal signal, uint32_t marker) {
    const bool has_owner = signal.owner.bits != 0;
    if (has_owner && !signal.owner.object_or_queued()) return sleep(run, 1);
    run.turn = ++waits_begun;
    run.state = {has_owner ? Watching : Listening, 0,         0,
                 ObjectRef(signal.owner),          signal.id, marker};
    run.insert_before(has_owner ? watching : listening);
}

void wait_for_callee(Run& run) {
    Run& callee = *returned;
    if (!goes_on(run)) {
        stop(callee);
    } else if (&callee == &lost) {
        sleep(run, 1);
    } else {
        run.turn = ++waits_begun;
        run.state = {Calling, 0, 0, callee.owner, callee.info->id, 0};
        (run.callee = &callee)->caller = &run;
    }
}

void finish(Run& run, const void* result, uint32_t size) {
    returned = goes_on(run) ? nullptr : &lost;
    if (returned) return;
    run.state = {};
    Run* const caller = run.caller;
    if (!caller) return;
    run.caller = caller->callee = nullptr;
    // Only a run that was resumed has a caller, which is the next to be.
    if (deliver(*caller, result, size)) caller->insert_before(*resuming->next);
}

void cancel(const Object& owner, uint32_t method) {
    for (Run* run = first_run(owner.handle()); run; run = run->sibling)
        if (run->info->method == method) stop(*run);
}

bool is_running(const Object& owner, uint32_t method) {
    for (const Run* run = first_run(owner.handle()); run; run = run->sibling)
        if (run->info->method == method && run->state.status != Idle) return true;
    return false;
}

ActorRef actor_after(const ClassInfo& type, uint32_t place) {
    // Actors only ever join at the end, so numbering them as they are met keeps their order.
    static constinit uint32_t numbered = 0;
    for (Actor* actor = world::first_actor(); actor; actor = actor->next_actor()) {
        uint32_t& order = generated::slot_runs[actor->handle().slot()].order;
        if (order == 0) order = ++numbered;
        if (order > place && !actor->is_doomed() && actor->class_info().is_a(type)) return actor;
    }
    return nullptr;
}

uint32_t order_of(Handle actor) { return generated::slot_runs[actor.slot()].order; }

} // namespace epok::runs
