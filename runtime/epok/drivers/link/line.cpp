#include "epok/drivers/link/line.hpp"

#include "epok/drivers/debug/mailbox.hpp"
#include "epok/drivers/link/hooks.hpp"
#include "epok/drivers/probes.hpp"
#include "epok/link/checksum.hpp"
#include "nugget/cable.hpp"
#include "nugget/clock.hpp"
#include "nugget/interrupts.hpp"

namespace epok::link {

[[gnu::section(".bss.nugget_kept")]] Line epok_link_line;
[[gnu::section(".bss.nugget_kept")]] Connection connection;

namespace {

constexpr Line& shared = epok_link_line;

bool uses_serial_port;

void receive(uint8_t byte) {
    if (shared.received.room()) shared.received.put(byte);
}

bool next_to_send(uint8_t& byte) {
    if (shared.sent.size() == 0) return false;
    byte = shared.sent.take();
    return true;
}

void exchange() {
    if (uses_serial_port) nugget::cable::serve();
    connection.exchange(shared.received, shared.sent);
    if (uses_serial_port) nugget::cable::serve();
    shared.is_active = connection.is_active();
    shared.is_seeking = connection.state() == Connection::State::Seeking;
    shared.is_unflushed = !connection.is_flushed();
}

} // namespace

bool has_serial_port() { return uses_serial_port; }

void line::start() {
    if (!epok_mailbox.attached && !uses_serial_port) {
        nugget::cable::start({receive, next_to_send});
        uses_serial_port = true;
    }
    nugget::on_vblank(exchange);
}

void line::open(Role role) {
    start();
    nugget::CriticalSection section;
    connection.open(role, generated::game_identity, nugget::cycles());
}

void line::record(const Event& event) {
    if (shared.source == Line::Source::Cable) return;
    shared.outgoing = event;
    nugget::barrier();
    shared.has_outgoing = true;
    for (; shared.has_outgoing; nugget::idle()) keep_alive();
}

} // namespace epok::link
