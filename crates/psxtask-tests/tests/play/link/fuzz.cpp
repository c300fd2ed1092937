// Two ends of the protocol on a line that is in turn noisy and hostile.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <initializer_list>

#include "epok/link/connection.cpp"
#include "epok/link/lockstep.cpp"
#include "epok/link/packet.cpp"

using namespace epok;
using namespace epok::link;

static uint32_t seed, state;

#define CHECK(condition)                                                                           \
    ((condition) ? void() : (printf("seed %u: %s\n", seed, #condition), exit(1)))

static uint32_t random_below(uint32_t limit) {
    state = state * 1664525 + 1013904223;
    return (state >> 8) % limit;
}

constexpr uint32_t scene_count = 3, host_nonce = 11, guest_nonce = 23;

/// Some ticks change every byte, and some none.
template <uint32_t port> static Pad pad_on(uint32_t tick) {
    const uint32_t bits = (tick / (1 + tick / 16 % 4) + port * 977) * 0x9e3779b9;
    return {uint16_t(bits >> 16), {int8_t(bits), int8_t(bits >> 8), int8_t(port), 0x7e}};
}

struct End {
    Role role;
    Connection connection;
    Lockstep lockstep;
    Wire received, sent;
    bool is_honest;
    uint32_t events;

    void start(Role given, uint32_t entries) {
        memset(static_cast<void*>(this), 0, sizeof *this);
        role = given, is_honest = true;
        connection.open(role, 42, role == Role::Host ? host_nonce : guest_nonce);
        lockstep.start(role, scene_count);
        for (uint32_t index = 0; index < entries; ++index)
            lockstep.values.entries[index] = {index, int32_t(seed)};
        lockstep.post({Event::Kind::Begin, 1, 2, seed, entries});
    }

    /// What the driver does in a frame, with what it counts on.
    void frame() {
        connection.exchange(received, sent);
        CHECK(connection.inbox.size() <= 256 && connection.outbox.size() <= 256);
        if (connection.state() != Connection::State::Open) return;
        lockstep.transfer(connection);
        if (const Event* event = lockstep.event()) {
            const bool is_first = events++ == 0;
            CHECK(event->kind == (is_first ? Event::Kind::Begin : Event::Kind::Card));
            CHECK(is_first ? event->value < scene_count && int32_t(event->tick) > 0
                           : role == Role::Guest && event->tick > lockstep.ticks());
            CHECK(lockstep.values.count <= store::Values::capacity);
            lockstep.drop_event();
        }
        if (events == 0) return;
        const uint32_t delay = random_below(Lockstep::longest_delay + 1);
        lockstep.send(connection, delay, role == Role::Host ? pad_on<0> : pad_on<1>);
        if (!lockstep.is_ready()) return;
        const uint32_t tick = lockstep.ticks() + 1;
        const Pads pads = lockstep.next_pads(), expected = {{pad_on<0>(tick), pad_on<1>(tick)}};
        CHECK(!is_honest || memcmp(&pads, &expected, sizeof pads) == 0);
        lockstep.add_checksum(uint8_t(tick));
    }
};

static End host, guest;

/// Harms so many bytes in a thousand: it drops, changes or doubles them.
static void carry(End& from, End& to, uint32_t harm) {
    while (from.sent.size() && to.received.room() > 1) {
        const uint8_t byte = from.sent.take();
        const uint32_t fate = random_below(1000) < harm ? random_below(3) : 3;
        if (fate >= 1) to.received.put(fate == 1 ? random_below(256) : byte);
        if (fate == 2) to.received.put(byte);
    }
}

template <class Meddle> static void run(uint32_t frames, uint32_t harm, Meddle meddle) {
    for (uint32_t frame = 0; frame < frames; ++frame) {
        host.frame(), guest.frame();
        meddle();
        carry(host, guest, harm), carry(guest, host, harm);
    }
}

static void start(uint32_t entries) {
    state = seed;
    host.start(Role::Host, entries);
    guest.start(Role::Guest, 0);
}

static void noise_changes_nothing() {
    const uint32_t entries = seed % 2 ? store::Values::capacity : seed;
    start(entries);
    run(1000, seed % 4 * 10, [] {});
    for (const End* end : {&host, &guest})
        CHECK(end->lockstep.fault() == Lockstep::Fault::None && end->lockstep.ticks() > 100);
    CHECK(guest.lockstep.values.count == entries);
    CHECK(memcmp(guest.lockstep.values.entries, host.lockstep.values.entries, 8 * entries) == 0);

    run(Connection::patience + 2, 0, [] { host.sent = guest.sent = {}; });
    CHECK(host.connection.state() == Connection::State::Lost);
    CHECK(guest.connection.state() == Connection::State::Lost);
}

/// Small numbers get past the checks that large ones fail.
static uint8_t odd_byte() { return random_below(3) ? random_below(4) : random_below(256); }

/// Lies with good CRCs, which reach the code that noise does not.
static void lie(End& liar, End& victim) {
    Ring<256>& stream = liar.connection.outbox;
    switch (random_below(40)) {
    case 0:
        for (uint32_t left = random_below(victim.received.room() + 1); left; --left)
            victim.received.put(random_below(256));
        break;
    case 1: {
        Packet packet{};
        packet.add(random_below(2), 1);
        packet.add(victim.connection.inbox.written + random_below(600) - 300, 2);
        packet.add(victim.connection.outbox.read + random_below(4), 2);
        packet.size = random_below(Packet::capacity - Packet::crc_size + 1);
        for (uint32_t index = 5; index < packet.size; ++index) packet.bytes[index] = odd_byte();
        packet.send(victim.received, packet.bytes[0] ? host_nonce + guest_nonce : 0);
        break;
    }
    case 2:
        if (stream.size()) stream.at(stream.read + random_below(stream.size())) = odd_byte();
        break;
    case 3:
        for (uint32_t left = random_below(stream.room() + 1); left; --left)
            stream.put(seed % 3 ? 0x80 : odd_byte());
        break;
    case 4:
        if (liar.lockstep.is_posting()) break;
        liar.lockstep.post({Event::Kind(random_below(4)), liar.lockstep.next_open_tick(),
                            random_below(12), 0, random_below(4)});
        break;
    }
}

static void lies_do_no_harm(uint32_t& refusals) {
    start(seed % 8);
    host.is_honest = guest.is_honest = false;
    End &liar = seed % 2 ? host : guest, &victim = seed % 2 ? guest : host;
    if (seed % 5 == 0) {
        liar.lockstep.transfer(liar.connection);
        liar.connection.outbox.at(random_below(1 + sizeof(Event))) = random_below(256);
    }
    run(60, 0, [&] { lie(liar, victim); });
    refusals += victim.lockstep.fault() == Lockstep::Fault::Nonsense;
}

static void other_versions_and_games_are_refused() {
    for (const uint32_t changed : {1, 2, 3}) {
        start(0);
        Packet hello{15, {0, Connection::version, uint8_t(Role::Guest), 42}};
        hello.bytes[changed] ^= 3;
        hello.send(host.received, 0);
        host.frame();
        CHECK(host.connection.state() == Connection::State::Mismatch);
    }
}

int main() {
    // The check value of CRC-32.
    Packet packet{9, "123456789"};
    packet.send(host.sent, 0);
    CHECK(memcmp(host.sent.bytes, "~123456789\x26\x39\xf4\xcb~", 15) == 0);

    other_versions_and_games_are_refused();
    for (seed = 1; seed <= 8; ++seed) noise_changes_nothing();
    uint32_t refusals = 0;
    for (seed = 1; seed <= 500; ++seed) lies_do_no_harm(refusals);
    CHECK(refusals > 100);
    puts("done");
}
