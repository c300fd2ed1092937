#include "epok/link/lockstep.hpp"

#include "epok/store.hpp"

namespace epok::link {
namespace {

constexpr uint8_t event_record = 0, has_pad = 0x80, has_checksum = 0x40, changed_bytes = 0x3f;
constexpr uint32_t longest_record = 2 + sizeof(Pad);
/// Scripts count ticks in an Int32.
constexpr uint32_t last_tick = INT32_MAX;

struct PadBytes {
    uint8_t all[sizeof(Pad)];
};

uint32_t record_size(const Event& event) {
    return 1 + sizeof event + event.count * sizeof(store::Values::Entry);
}

} // namespace

void Lockstep::start(Role role, uint32_t scene_count) {
    // Assigning would put the store's values on the stack, which may be too small for them.
    __builtin_memset(static_cast<void*>(this), 0, sizeof *this);
    role_ = role, scene_count_ = scene_count;
}

void Lockstep::post(const Event& event) {
    posted_ = event;
    unsent_ = record_size(event);
}

/// The event's own bytes come first, then those of the values.
uint8_t& Lockstep::byte_of(Event& event, uint32_t index) {
    if (index < sizeof event) return reinterpret_cast<uint8_t*>(&event)[index];
    return reinterpret_cast<uint8_t*>(values.entries)[index - sizeof event];
}

void Lockstep::transfer(Connection& connection) {
    Ring<256>& inbox = connection.inbox;
    while (fault_ == Fault::None && inbox.size() != 0) {
        const bool is_event = event_bytes_read_ || inbox.at(inbox.read) == event_record;
        if (!(is_event ? read_event(inbox) : read_record(inbox))) break;
    }
    compare();
    for (; unsent_ && connection.outbox.room(); --unsent_) {
        const uint32_t index = record_size(posted_) - unsent_;
        connection.outbox.put(index == 0 ? event_record : byte_of(posted_, index - 1));
    }
}

/// False if the record is not whole yet.
bool Lockstep::read_record(Ring<256>& inbox) {
    const uint8_t header = inbox.at(inbox.read);
    uint32_t size = header & has_checksum ? 2 : 1;
    for (uint32_t bits = header & changed_bytes; bits; bits &= bits - 1) ++size;
    if (inbox.size() < size) return false;

    const bool is_too_early = (header & has_pad && other_.pads - ticks() >= history) ||
                              (header & has_checksum && other_.checksums >= own_.pads);
    if (!has_begun_ || is_too_early || (header & changed_bytes && !(header & has_pad))) {
        fault_ = Fault::Nonsense;
        return false;
    }
    inbox.take();
    if (header & has_pad) {
        auto pad = __builtin_bit_cast(PadBytes, other_.latest_pad());
        for (uint32_t bits = header & changed_bytes, index = 0; bits; bits >>= 1, ++index)
            if (bits & 1) pad.all[index] = inbox.take();
        other_.pad_ring[other_.pads++ % history] = __builtin_bit_cast(Pad, pad);
    }
    if (header & has_checksum) other_.checksum_ring[other_.checksums++ % history] = inbox.take();
    return true;
}

/// Reads one byte of an event. False while the event before it is still wanted.
bool Lockstep::read_event(Ring<256>& inbox) {
    if (has_event_) return false;
    const uint8_t byte = inbox.take();
    if (event_bytes_read_++ != 0) byte_of(received_, event_bytes_read_ - 2) = byte;
    if (event_bytes_read_ < 1 + sizeof(Event)) return true;
    if (event_bytes_read_ == 1 + sizeof(Event) && !is_plausible(received_)) {
        fault_ = Fault::Nonsense;
        return false;
    }
    if (event_bytes_read_ == record_size(received_)) {
        if (role_ == Role::Guest) values.count = received_.count;
        event_bytes_read_ = 0;
        has_event_ = has_begun_ = true;
    }
    return true;
}

bool Lockstep::is_plausible(const Event& event) const {
    if (event.count > (role_ == Role::Guest ? store::Values::capacity : 0)) return false;
    if (!has_begun_)
        return event.kind == Event::Kind::Begin && event.tick != 0 && event.tick <= last_tick &&
               event.value < scene_count_;
    return role_ == Role::Guest && event.kind == Event::Kind::Card &&
           event.tick == other_.pads + 1 && event.value >= uint32_t(StoreStatus::Done) &&
           event.value <= uint32_t(StoreStatus::Damaged);
}

void Lockstep::send(Connection& connection, uint32_t delay, Pad (*pad_on)(uint32_t tick)) {
    Ring<256>& outbox = connection.outbox;
    while (!is_posting() && outbox.room() >= longest_record) {
        uint8_t header = (own_.pads <= ticks() + delay ? has_pad : 0) |
                         (checksums_sent_ < ticks() ? has_checksum : 0);
        if (header == 0) return;
        uint32_t end = outbox.written + 1;
        if (header & has_pad) {
            const Pad pad = pad_on(own_.pads + 1);
            const auto before = __builtin_bit_cast(PadBytes, own_.latest_pad());
            const auto now = __builtin_bit_cast(PadBytes, pad);
            for (uint32_t index = 0; index < sizeof now; ++index) {
                if (now.all[index] == before.all[index]) continue;
                header |= 1 << index;
                outbox.at(end++) = now.all[index];
            }
            own_.pad_ring[own_.pads++ % history] = pad;
        }
        if (header & has_checksum)
            outbox.at(end++) = own_.checksum_ring[checksums_sent_++ % history];
        outbox.at(outbox.written) = header;
        outbox.written = end;
    }
}

Pads Lockstep::next_pads() const {
    const Pad &own = own_.pad_ring[ticks() % history], &other = other_.pad_ring[ticks() % history];
    return role_ == Role::Host ? Pads{{own, other}} : Pads{{other, own}};
}

void Lockstep::add_checksum(uint8_t checksum) {
    own_.checksum_ring[own_.checksums++ % history] = checksum;
}

void Lockstep::compare() {
    // The other side finds a divergence only if it has been sent its checksum.
    while (fault_ == Fault::None && compared_ < checksums_sent_ && compared_ < other_.checksums) {
        const uint32_t index = compared_ % history;
        if (own_.checksum_ring[index] == other_.checksum_ring[index])
            ++compared_;
        else
            fault_ = Fault::Diverged;
    }
}

} // namespace epok::link
