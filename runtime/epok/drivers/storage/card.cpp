#include "epok/drivers/storage/card.hpp"

#include "epok/core/world.hpp"
#include "epok/drivers/debug/mailbox.hpp"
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

bool is_under_way;
uint32_t first_tick;
// What a recording says of this operation. `Idle` when it says nothing.
StoreStatus recorded;

void after_transfer(bool succeeded);

// The card's interrupts drive the job, however slow the game's own frames are. The longest has 32
// reads and 8 writes, which is 48 video frames.
void start_transfer() {
    const auto [sector, to, from] = job.transfer();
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

StoreStatus job_status() {
    nugget::CriticalSection section;
    return job.status();
}

bool is_recorded_failure() {
    return recorded != StoreStatus::Idle && recorded != StoreStatus::Done;
}

void begin() {
    is_under_way = true;
    first_tick = world::state.ticks;
    recorded = StoreStatus(mailbox::recorded_card_result());
    if (is_recorded_failure()) return;
    nugget::CriticalSection section;
    failures = 0;
    job.begin(epok_save_file, operation.values, operation.is_save);
    start_transfer();
}

void finish() {
    is_under_way = false;
    // Only when ticks run faster than time is there anything to wait for.
    for (; job_status() == StoreStatus::Busy; nugget::wait_vblank()) keep_alive();
    operation.result = is_recorded_failure() ? recorded : job.status();
    mailbox::report_card_result(first_tick, uint8_t(operation.result));
}

void follow_operation() {
    if (operation.ticks_left && !is_under_way) begin();
    if (operation.ticks_left == 1) finish();
}

} // namespace

constinit const Driver card_driver{.after_tick = follow_operation};

} // namespace epok
