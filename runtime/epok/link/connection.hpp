// A stream of bytes each way between two consoles, whole and in order, over packets that may be
// lost.
//
// Each side sends a hello in every video frame until it hears data, and data from when it knows
// that its hello was heard:
//
//   hello: 0, version, role, the game's identity (4), own nonce (4), the other's nonce or 0 (4)
//   data:  1, the stream offset of its bytes (2), the bytes received so far (2), up to 32 bytes
//
// The two nonces key the CRC of data, so nothing is taken from an earlier connection. A wait for an
// acknowledgement would stall the game, so every frame resends all that has none.
#pragma once

#include "epok/link/packet.hpp"
#include "epok/link/role.hpp"

namespace epok::link {

class Connection {
public:
    enum class State : uint32_t { Closed, Seeking, Open, Mismatch, Lost };

    /// Raise it with any change to packets, or to what `Lockstep` sends.
    static constexpr uint8_t version = 1;
    /// The video frames of silence after which it is lost.
    static constexpr uint32_t patience = 300;

    /// The stream to the other side, up to the last byte that it has not acknowledged.
    Ring<256> outbox;
    Ring<256> inbox;

    /// Starts to seek. The nonce should differ from the last one.
    void open(Role role, uint32_t identity, uint32_t nonce);

    /// Goes on answering for a while, since the other side may lack the last bytes.
    void close();

    /// Takes in what has arrived, and sends what is due. Call it once in each video frame.
    void exchange(Wire& received, Wire& sent);

    State state() const { return state_; }
    /// Whether it still sends.
    bool is_active() const { return state_ != State::Closed && state_ != State::Lost; }
    /// Whether nothing is left that it could deliver.
    bool is_flushed() const { return state_ != State::Open || outbox.size() == 0; }

    /// The video frames within which most bytes are acknowledged, resending included.
    uint32_t round_trip() const { return (mean_trip_ + 4 * trip_deviation_ + 8) / 16; }

private:
    void receive_hello(const Packet& packet);
    void receive_data(const Packet& packet);
    void time_trip();
    void send_hello(Wire& wire) const;
    void send_data(Wire& wire);
    uint32_t key() const { return nonce_ + other_nonce_; }

    State state_;
    Role role_;
    uint32_t identity_, nonce_, other_nonce_;
    PacketReader reader_;
    bool has_heard_data_;
    uint32_t frames_, last_heard_;
    /// After `close`, the frames that are left.
    uint32_t lingering_;

    /// Where sending goes on, while one packet cannot hold all the outbox.
    uint32_t cursor_;
    /// For each place in the inbox, whether its byte has come before an earlier one.
    bool is_early_[256];

    /// The byte whose trip is being timed, and the frame in which it was first sent, or 0.
    uint32_t timed_byte_, timed_since_;
    uint32_t first_unsent_;
    /// In sixteenths of a frame.
    int32_t mean_trip_, trip_deviation_;
};

} // namespace epok::link
