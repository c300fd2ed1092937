#include "epok/link/connection.hpp"

namespace epok::link {
namespace {

enum Kind : uint8_t { hello, data };

constexpr uint32_t hello_size = 15, data_header_size = 5;
/// Short packets are the likelier to arrive, and three full ones fit the cable's frame.
constexpr uint32_t most_payload = 32, most_packets = 3;
/// More than a cable carries in a frame. It keeps a flood from taking the game's time.
constexpr uint32_t most_bytes_read = 256;

static_assert(data_header_size + most_payload + Packet::crc_size <= Packet::capacity);

uint32_t least(uint32_t a, uint32_t b) { return a < b ? a : b; }

} // namespace

void Connection::open(Role role, uint32_t identity, uint32_t nonce) {
    *this = {};
    state_ = State::Seeking;
    role_ = role, identity_ = identity, nonce_ = nonce | 1;
}

void Connection::close() {
    if (state_ == State::Seeking) state_ = State::Closed;
    if (is_active() && !lingering_) lingering_ = patience;
}

void Connection::exchange(Wire& received, Wire& sent) {
    const uint32_t end = received.read + least(received.size(), most_bytes_read);
    if (!is_active()) {
        received.read = end;
        return;
    }
    ++frames_;
    while (Packet* packet = reader_.read(received, end)) {
        if (packet->bytes[0] == hello) {
            if (state_ == State::Seeking && packet->verify(0)) receive_hello(*packet);
        } else if (other_nonce_ && state_ != State::Mismatch && packet->verify(key())) {
            receive_data(*packet);
        }
    }
    if (state_ == State::Open && frames_ - last_heard_ > patience) state_ = State::Lost;
    if (lingering_ && !--lingering_) state_ = State::Closed;
    // Packets that wait for a missing cable would be stale by the time it came.
    if (!is_active() || sent.size() > Packet::longest) return;
    if (!has_heard_data_) send_hello(sent);
    if (state_ == State::Open) send_data(sent);
}

void Connection::receive_hello(const Packet& packet) {
    const Role other_role = role_ == Role::Host ? Role::Guest : Role::Host;
    if (packet.size != hello_size || packet.bytes[1] != version ||
        Role(packet.bytes[2]) != other_role || packet.number_at(3, 4) != identity_) {
        state_ = State::Mismatch;
        return;
    }
    other_nonce_ = packet.number_at(7, 4);
    if (packet.number_at(11, 4) == nonce_) state_ = State::Open, last_heard_ = frames_;
}

void Connection::receive_data(const Packet& packet) {
    if (packet.size < data_header_size) return;
    const uint16_t acknowledged = uint16_t(packet.number_at(3, 2) - outbox.read);
    if (acknowledged > outbox.size()) return;
    state_ = State::Open, has_heard_data_ = true, last_heard_ = frames_;
    outbox.read += acknowledged;
    if (timed_since_ && int32_t(outbox.read - timed_byte_) > 0) time_trip();

    uint32_t written = inbox.written;
    const int32_t ahead = int16_t(packet.number_at(1, 2) - written);
    const int32_t count = packet.size - data_header_size, room = inbox.room();
    for (int32_t index = ahead < 0 ? -ahead : 0; index < count && ahead + index < room; ++index) {
        const uint32_t position = written + ahead + index;
        inbox.at(position) = packet.bytes[data_header_size + index];
        is_early_[position % 256] = true;
    }
    for (; is_early_[written % 256]; ++written) is_early_[written % 256] = false;
    inbox.written = written;
}

/// The mean and the deviation are smoothed as TCP's are.
void Connection::time_trip() {
    const int32_t trip = 16 * least(frames_ - timed_since_, patience);
    const int32_t error = mean_trip_ ? trip - mean_trip_ : 0;
    mean_trip_ = mean_trip_ ? mean_trip_ + error / 8 : trip;
    trip_deviation_ += ((error < 0 ? -error : error) - trip_deviation_) / 4;
    timed_since_ = 0;
}

void Connection::send_hello(Wire& wire) const {
    Packet packet;
    packet.size = 0;
    packet.add(hello | version << 8 | uint32_t(role_) << 16, 3);
    packet.add(identity_, 4);
    packet.add(nonce_, 4);
    packet.add(other_nonce_, 4);
    packet.send(wire, 0);
}

void Connection::send_data(Wire& wire) {
    if (!timed_since_ && first_unsent_ != outbox.written)
        timed_byte_ = first_unsent_, timed_since_ = frames_;
    first_unsent_ = outbox.written;

    const uint32_t unacknowledged = outbox.size();
    const bool all_fit = unacknowledged <= most_packets * most_payload;
    if (all_fit || cursor_ - outbox.read >= unacknowledged) cursor_ = outbox.read;
    for (uint32_t packets = 0; packets < most_packets; ++packets) {
        Packet packet;
        packet.size = 0;
        packet.add(data | uint16_t(cursor_) << 8, 3);
        packet.add(inbox.written, 2);
        const uint32_t first = cursor_, count = least(outbox.written - first, most_payload);
        for (uint32_t index = 0; index < count; ++index)
            packet.bytes[data_header_size + index] = outbox.at(first + index);
        packet.size += count, cursor_ += count;
        packet.send(wire, key());
        if (cursor_ == outbox.written) break;
    }
}

} // namespace epok::link
