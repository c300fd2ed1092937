#include "epok/drivers/storage/card.hpp"

#include "epok/core/world.hpp"
#include "epok/drivers/debug/mailbox.hpp"
#include "epok/drivers/link/hooks.hpp"
#include "epok/drivers/probes.hpp"
#include "epok/store/card_job.hpp"
#include "nugget/card.hpp"
#include "nugget/clock.hpp"
#include "nugget/interrupts.hpp"

/// Made by the build.
extern "C" const epok::store::SaveFile epok_save_file;

namespace epok {
namespace {

namespace card = nugget::card;
using store::operation;

// Enough for a card that is still busy with the last write, and too few for a swap of cards.
constexpr uint32_t attempts = 3;

store::CardJob job;
uint32_t failures;
/// The video frames that a card needs for the transfers begun so far, with none repeated.
uint32_t frames;

bool is_under_way;
uint32_t first_tick;
// What a recording says of this operation. `Idle` when it says nothing.
StoreStatus recorded;

bool is_recorded_failure() {
    return recorded != StoreStatus::Idle && recorded != StoreStatus::Done;
}

void after_transfer(bool succeeded);

// The card's interrupts drive the job, however slow the game's own frames are.
void start_transfer() {
    const auto [sector, to, from] = job.transfer();
    // A replayed failure reads as the first run did, and so takes as long, but it writes nothing.
    if (from && is_recorded_failure()) return job.abandon();
    if (!failures) frames += to ? 1 : 2;
    to ? card::read(sector, to, after_transfer) : card::write(sector, from, after_transfer);
}

void after_transfer(bool succeeded) {
    if (succeeded) {
        failures = 0;
        job.advance();
    } else if (++failures == attempts) {
        job.abandon();
    }
    if (job.status() == StoreStatus::Busy) start_transfer();
}

[[gnu::always_inline]] inline void begin_job() {
    nugget::CriticalSection section;
    failures = frames = 0;
    job.begin(epok_save_file, store::copy, operation.slot, operation.is_save);
    start_transfer();
}

void begin() {
    is_under_way = true;
    first_tick = world::state.ticks;
    recorded = StoreStatus(mailbox::recorded_card_result());
    begin_job();
}

/// Whether the job needs longer than the operation's ticks last under PAL, where frames are fewest.
/// Only when ticks run faster than time is there anything to wait for.
bool needs_more_ticks() {
    for (;; nugget::wait_vblank()) {
        keep_alive();
        nugget::CriticalSection section;
        if (frames * 60 > operation.duration * 50) return true;
        if (job.status() != StoreStatus::Busy) return false;
    }
}

void follow_operation() {
    if (link::is_built && link::follow_card({begin_job, [] { return job.status(); }})) return;
    if (operation.ticks_left && !is_under_way) begin();
    if (operation.ticks_left != 1) return;
    if (needs_more_ticks()) {
        ++operation.ticks_left, ++operation.duration;
        return;
    }
    is_under_way = false;
    operation.result = is_recorded_failure() ? recorded : job.status();
    mailbox::report_card_result(first_tick, uint8_t(operation.result));
}

} // namespace

constinit const Driver card_driver{.after_tick = follow_operation};

} // namespace epok
