#include "epok/drivers/link/session.hpp"

#include "epok/core/debug_view.hpp"
#include "epok/core/viewpoint.hpp"
#include "epok/drivers/debug/mailbox.hpp"
#include "epok/drivers/frame.hpp"
#include "epok/drivers/link/events.hpp"
#include "epok/drivers/link/line.hpp"
#include "epok/drivers/probes.hpp"
#include "epok/link/lockstep.hpp"
#include "epok/link/state.hpp"
#include "epok/services/math.hpp"
#include "epok/store/operation.hpp"
#include "nugget/clock.hpp"
#include "nugget/interrupts.hpp"
#include "nugget/pads.hpp"
#include "nugget/restart.hpp"

namespace epok::link {
namespace {

using nugget::CriticalSection;
using store::operation;

constexpr uint32_t vblanks_per_second = EPOK_PAL ? 50 : 60;
/// How long a console that answers, but does not get on, is waited for.
constexpr uint32_t longest_stall = 60 * vblanks_per_second;
/// A delay that followed every measurement would make the controls uneven.
constexpr uint32_t ticks_between_fits = 64;

/// What outlasts the restart.
[[gnu::section(".bss.nugget_kept")]] struct {
    Lockstep lockstep;
    Role role;
    /// How the game starts again: `Begin`, or `End` if the consoles could not agree.
    Event opening;
    uint32_t scene;
    /// This console's store from before the link.
    store::Values own_values;
    DebugView debug_view;
} kept;

constexpr Lockstep& lockstep = kept.lockstep;
constexpr Line& shared = epok_link_line;

bool is_seeking;
/// The world's ticks before the link's first.
uint32_t ticks_before;
uint32_t delay;
/// The vertical blank at which the game last got on.
uint32_t last_progress;

CardJob card;
bool has_card_job;
/// The result that the host has sent, until its tick comes.
Event posted_result;

void wait_a_frame() {
    keep_alive();
    nugget::wait_vblank();
}

void wait_for_card() {
    while (card.status() == StoreStatus::Busy) wait_a_frame();
}

bool has_stalled() { return nugget::vblanks() - last_progress > longest_stall; }

/// Why the link cannot go on, or `Linked`. Interrupts must be off.
LinkStatus find_problem() {
    if (lockstep.fault() == Lockstep::Fault::Diverged) return LinkStatus::Diverged;
    if (lockstep.fault() == Lockstep::Fault::Nonsense ||
        connection.state() == Connection::State::Mismatch)
        return LinkStatus::Mismatch;
    return !connection.is_active() || has_stalled() ? LinkStatus::Lost : LinkStatus::Linked;
}

void close() {
    CriticalSection section;
    connection.close();
    is_seeking = false;
}

Event ending(LinkStatus status) {
    const bool has_diverged = status == LinkStatus::Diverged;
    return {Event::Kind::End, world::state.ticks + 1, uint32_t(status),
            has_diverged ? ticks_before + lockstep.diverged_tick() : 0, 0};
}

void open(Role role) {
    lockstep.start(kept.role = role, generated::scene_count);
    line::open(role);
    is_seeking = true;
}

/// Waits until each side has all of the other's `Begin`, and fills in the opening.
void agree(uint32_t hosted_scene) {
    const bool is_host = kept.role == Role::Host;
    kept.own_values.assign(store::values);
    if (is_host) lockstep.values.assign(store::values);
    const Event own = {Event::Kind::Begin, world::state.ticks + 1, hosted_scene,
                       math::random_state(), is_host ? store::values.count : 0};
    lockstep.post(own);
    for (last_progress = nugget::vblanks();; wait_a_frame()) {
        CriticalSection section;
        if (connection.state() == Connection::State::Open) lockstep.transfer(connection);
        if (const LinkStatus problem = find_problem(); problem != LinkStatus::Linked) {
            kept.opening = ending(problem);
            return close();
        }
        const Event* other = lockstep.event();
        if (!other || lockstep.is_posting() || !connection.is_flushed()) continue;
        kept.opening = is_host ? own : *other;
        // The count of ticks never goes back.
        kept.opening.tick = own.tick > other->tick ? own.tick : other->tick;
        kept.scene = kept.opening.value;
        return lockstep.drop_event();
    }
}

[[noreturn]] void leave_scene_and_link() {
    kept.scene = world::state.scene;
    const uint32_t hosted_scene = state.scene;
    world::quit();
    // This silences the scene's sounds, and begins a save that an `end_play` asked for.
    for (System* system = System::first; system; system = system->next)
        if (system->started && system->driver->after_tick) system->driver->after_tick();
    if (card.status) wait_for_card();
    agree(hosted_scene);
    Display::finish();
    kept.debug_view = debug_view;
    nugget::restart();
}

void seek() {
    if (state.status != LinkStatus::Waiting) {
        if (is_seeking) close();
    } else if (state.wanted_role != Role::None) {
        // The last link's partner may still lack its last ticks.
        if (!is_seeking && !connection.is_flushed()) return;
        open(state.wanted_role);
        state.wanted_role = Role::None;
    } else if (connection.state() == Connection::State::Open) {
        if (!operation.ticks_left) leave_scene_and_link();
    } else if (connection.state() != Connection::State::Seeking) {
        const bool is_mismatch = connection.state() == Connection::State::Mismatch;
        close();
        lockstep.values.count = 0;
        apply(ending(is_mismatch ? LinkStatus::Mismatch : LinkStatus::Lost), lockstep.values);
    }
}

/// How the host's own card job ended, with what it loaded put in the lockstep's values.
Event card_result(uint32_t tick) {
    const StoreStatus result = card.status();
    lockstep.values.count = 0;
    if (!operation.is_save && result == StoreStatus::Done)
        lockstep.values.assign(store::copy.values);
    return {Event::Kind::Card, tick, uint32_t(result), 0, lockstep.values.count};
}

void apply_card_result(Event event) {
    event.tick = world::state.ticks + 1;
    apply(event, lockstep.values);
    has_card_job = false;
    posted_result = {};
}

void end(LinkStatus status) {
    close();
    const bool is_host = kept.role == Role::Host;
    if (has_card_job) {
        wait_for_card();
        apply_card_result(card_result(0));
    } else if (operation.ticks_left) {
        lockstep.values.count = 0;
        apply_card_result({Event::Kind::Card, 0, uint32_t(StoreStatus::Removed), 0, 0});
    }
    // With the host's values, a guest's next save would replace its own.
    lockstep.values.assign(is_host ? store::values : kept.own_values);
    players::local_port = players::no_port;
    apply(ending(status), lockstep.values);
}

/// A recording's pad is exact to the tick, so that its run does not depend on the line.
Pad own_pad(uint32_t tick) {
    if (epok_mailbox.scripted) return epok_mailbox.ticks[(ticks_before + tick) % 256].pads.ports[0];
    const nugget::pads::State pad = nugget::pads::read(0);
    return {pad.buttons, {pad.left_x, pad.left_y, pad.right_x, pad.right_y}};
}

/// The ticks that a pad takes to arrive, and those of the frame that it is read in.
uint32_t fitting_delay() {
    const uint32_t one_way =
        (connection.round_trip() * 30 + vblanks_per_second - 1) / vblanks_per_second;
    const uint32_t ticks = one_way + 60 / EPOK_FRAME_RATE;
    return ticks < Lockstep::longest_delay ? ticks : Lockstep::longest_delay;
}

bool step() {
    if (ticks_before + lockstep.ticks() != world::state.ticks) {
        lockstep.add_checksum(uint8_t(add_state_to_checksum()));
        last_progress = nugget::vblanks();
    }
    LinkStatus status = state.status;
    if (status == LinkStatus::Linked) {
        CriticalSection section;
        if (lockstep.ticks() % ticks_between_fits == 0) delay = fitting_delay();
        // Nobody feels the delay of a headless run, and with a long one it waits less.
        const bool is_headless = epok_mailbox.hurry && epok_mailbox.scripted;
        lockstep.send(connection, is_headless ? Lockstep::longest_delay : delay, own_pad);
        lockstep.transfer(connection);
        if (!lockstep.is_ready() || lockstep.fault() != Lockstep::Fault::None) {
            status = find_problem();
            if (status == LinkStatus::Linked) return false;
        }
    }
    if (status != LinkStatus::Linked) return end(status), true;

    const Event* result = kept.role == Role::Host ? &posted_result : lockstep.event();
    if (result && result->tick == lockstep.ticks() + 1) {
        apply_card_result(*result);
        lockstep.drop_event();
    }
    return true;
}

/// Carries out the recording's events for the next tick. False until it knows of no more.
bool replay() {
    while (shared.has_incoming) {
        nugget::barrier();
        const Event& event = shared.incoming;
        if (event.kind == Event::Kind::None || event.tick > world::state.ticks + 1) return true;
        apply(event, lockstep.values);
        shared.has_incoming = false;
    }
    return false;
}

uint32_t first_scene_of_recording(uint32_t unlinked) {
    while (!shared.has_incoming) wait_a_frame();
    const Event event = shared.incoming;
    if (event.kind != Event::Kind::Begin) return unlinked;
    apply(event, lockstep.values);
    shared.has_incoming = false;
    return event.value;
}

} // namespace

bool has_restarted() { return kept.opening.kind != Event::Kind::None; }

uint32_t first_scene(uint32_t unlinked) {
    shared.values = &lockstep.values;
    if (shared.source == Line::Source::Recording) return first_scene_of_recording(unlinked);
    if (has_restarted()) {
        debug_view = kept.debug_view;
        world::state.ticks = kept.opening.tick - 1;
        line::start();
    } else if (shared.first_role != Role::None) {
        open(shared.first_role);
        agree(kept.scene = unlinked);
    } else {
        // What arrives before a script hosts or joins must be thrown away, not left to go stale.
        if (shared.source == Line::Source::Host) line::start();
        return unlinked;
    }
    is_seeking = false;
    if (kept.opening.kind == Event::Kind::Begin) {
        ticks_before = kept.opening.tick - 1;
        players::local_port = kept.role == Role::Host ? 0 : 1;
    } else {
        store::values.assign(kept.own_values);
        lockstep.values.count = 0;
    }
    apply(kept.opening, lockstep.values);
    last_progress = nugget::vblanks();
    return kept.scene;
}

bool allows_tick() {
    EPOK_PROFILE_SCOPE("link");
    keep_alive();
    if (shared.source == Line::Source::Recording) return replay();
    if (state.is_shared) return step();
    seek();
    // Hurried ticks would all be over before a packet came.
    if (is_seeking && epok_mailbox.hurry) nugget::wait_vblank();
    return true;
}

const Pads& next_pads() {
    if (!state.is_shared || shared.source == Line::Source::Recording) return mailbox::next_pads();
    // A host records what it finds here.
    return epok_mailbox.ticks[(world::state.ticks + 1) % 256].pads = lockstep.next_pads();
}

bool follow_card(CardJob job) {
    card = job;
    if (!state.is_shared) return false;
    if (!operation.ticks_left) return true;
    if (kept.role == Role::Host && !has_card_job) job.begin(), has_card_job = true;
    if (operation.ticks_left > 1) return true;
    // It lasts until its event comes.
    ++operation.ticks_left;
    if (has_card_job && epok_mailbox.hurry) wait_for_card();
    if (has_card_job && posted_result.tick == 0 && job.status() != StoreStatus::Busy)
        lockstep.post(posted_result = card_result(lockstep.next_open_tick()));
    return true;
}

} // namespace epok::link
