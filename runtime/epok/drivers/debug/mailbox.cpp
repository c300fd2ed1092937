#include "epok/drivers/debug/mailbox.hpp"

#include "epok-config.hh"
#include "epok/core/reload.hpp"
#include "epok/core/report.hpp"
#include "epok/drivers/debug/host_view.hpp"
#include "epok/drivers/link/hooks.hpp"
#include "epok/drivers/probes.hpp"
#include "nugget/clock.hpp"
#include "nugget/io.hpp"
#include "nugget/pads.hpp"
#include "nugget/serial.hpp"

namespace epok {

[[gnu::section(".bss.nugget_kept")]] Mailbox epok_mailbox;

static void restore_world(const world::State& before) {
    world::state.time_remainder = before.time_remainder;
    world::state.paused = before.paused;
    world::state.pause_wanted = before.pause_wanted;
}

EPOK_KEPT(world) = reload::variable<restore_world>(world::state);
// A button that is held through a reload is not pressed again.
EPOK_KEPT(pads) = reload::plain(input::current);
EPOK_KEPT(objects) = {nullptr, &class_of<Object>(), sizeof(Object), [](void* now, void* before) {
                          Kernel::restore(*static_cast<Object*>(now),
                                          *static_cast<Object*>(before));
                      }};

namespace {

using MessageKind = Mailbox::MessageKind;
static_assert(MessageKind(Severity::Log) == MessageKind::Log &&
              MessageKind(Severity::Warning) == MessageKind::Warning &&
              MessageKind(Severity::Error) == MessageKind::Error);

constexpr HostView view;
constexpr Mailbox& box = epok_mailbox;

Mailbox::Tick& entry_of(uint32_t tick) { return box.ticks[tick % 256]; }

void wait_for_host() {
    keep_alive();
    nugget::idle();
}

/// No message is ever lost: the game waits for the host to make room.
void send(MessageKind kind, const void* bytes, uint8_t length) {
    if (!box.attached) return;
    uint32_t end = box.log_written;
    while (end + 2 + length - box.log_read > sizeof box.log) wait_for_host();
    const auto put = [&end](uint8_t byte) { box.log[end++ % sizeof box.log] = byte; };
    put(uint8_t(kind));
    put(length);
    for (uint32_t i = 0; i < length; ++i) put(static_cast<const uint8_t*>(bytes)[i]);
    nugget::barrier();
    box.log_written = end;
}

void restore(const reload::Record* records, uint32_t count) {
    reload::keep(epok_kept_world);
    reload::keep(epok_kept_pads);
    reload::keep(epok_kept_objects);
    for (const reload::Record* record = records; record != records + count; ++record) {
        keep_alive();
        reload::transfer.record = record;
        record->kept->restore(record->now, record->before);
    }
}

void apply(const Mailbox::Edit& edit) {
    using enum Mailbox::Edit::Kind;
    auto* actor = reinterpret_cast<Actor*>(edit.subject);
    auto* other = reinterpret_cast<Actor*>(edit.operand);
    switch (edit.kind) {
    case Spawn:
        if (const ClassInfo* type = world::find_class({edit.subject})) world::spawn(*type, nullptr);
        break;
    case Destroy: actor->destroy(); break;
    case SetActive: actor->set_active(edit.operand); break;
    case SetParent: Kernel::set_parent(*actor, other), Kernel::refresh(*actor); break;
    case Attach: actor->attach_to(other); break;
    case Pair:
        reload::transfer = {reinterpret_cast<reload::Pair*>(edit.subject), edit.operand, nullptr};
        break;
    case Restore: restore(reinterpret_cast<reload::Record*>(edit.subject), edit.operand); break;
    }
}

} // namespace

void mailbox::connect() {
    box.world = &world::state;
    box.view = &view;
    box.tick_limit = UINT32_MAX;
    box.magic = Mailbox::greeting;
    for (const uint32_t start = nugget::vblanks(); !box.attached && nugget::vblanks() - start < 3;)
        nugget::idle();
}

bool mailbox::allows_tick() { return world::state.ticks < box.tick_limit; }

const Pads& mailbox::next_pads() {
    Mailbox::Tick& tick = entry_of(world::state.ticks + 1);
    if (box.scripted) return tick.pads;
    tick.card_result = 0;
    for (uint32_t port = 0; port < Pads::port_count; ++port) {
        const nugget::pads::State pad = nugget::pads::read(port);
        tick.pads.ports[port] = {pad.buttons, {pad.left_x, pad.left_y, pad.right_x, pad.right_y}};
    }
    return tick.pads;
}

void mailbox::rest(void (*present)()) {
    for (;; wait_for_host()) {
        // Read first: a request that comes with a new limit is not served at the old one.
        const uint32_t request = box.request;
        if (allows_tick()) return;
        debugger::serve();
        if (request == box.served) continue;
        if (EPOK_DEVELOPMENT && box.edit_count) {
            for (uint32_t i = 0; i < box.edit_count; ++i) apply(box.edits[i]);
            reload::transfer = {};
            world::settle();
        }
        if (box.wants_frame) present();
        box.served = request;
    }
}

uint8_t mailbox::recorded_card_result() { return entry_of(world::state.ticks).card_result; }

void mailbox::report_card_result(uint32_t tick, uint8_t status) {
    const uint32_t message[] = {tick, status};
    send(MessageKind::CardResult, message, sizeof message);
}

void platform::print(Severity severity, const char* line) {
    uint8_t length = 0;
    while (length < UINT8_MAX && line[length]) ++length;
    send(MessageKind(severity), line, length);
    if (link::is_built && link::has_serial_port()) return;
    if (EPOK_DEVELOPMENT && !box.attached) nugget::serial::write_line(line);
}

} // namespace epok
