// What two consoles tell each other, so that both run every tick on the same input.
//
// Each side's stream is a series of records. A first byte of 0 starts an event, with its values.
// Any other says what follows:
//
//   bit 7     the sender's pad for one more tick; bits 0-5 say which of its six bytes changed
//   bit 6     one byte of the checksum of its state after one more tick
//
// A side sends its pad some ticks ahead, to hide the line's delay. Pads are only counted, so each
// side chooses how far, and may change that at any time.
#pragma once

#include "epok/core/input.hpp"
#include "epok/link/connection.hpp"
#include "epok/link/event.hpp"
#include "epok/store/values.hpp"

namespace epok::link {

/// Its ticks count from the start of the link. Nothing that the other side sends is trusted.
class Lockstep {
public:
    enum class Fault : uint32_t { None, Diverged, Nonsense };

    /// The most ticks by which a pad is sent ahead.
    static constexpr uint32_t longest_delay = 30;

    /// Those of the event that the host sends. A guest's events have none.
    store::Values values;

    void start(Role role, uint32_t scene_count);

    /// Starts to send an event. Each side's first is `Begin`, and only the host sends others.
    void post(const Event& event);
    bool is_posting() const { return unsent_ != 0; }
    /// The tick for a `Card` that is posted now: the first that the guest cannot have run.
    uint32_t next_open_tick() const { return own_.pads + 1; }

    /// The other side's event, or null. It stays until `drop_event`.
    const Event* event() const { return has_event_ ? &received_ : nullptr; }
    void drop_event() { has_event_ = false; }

    /// Reads what has arrived, and goes on with an event that is being sent.
    void transfer(Connection& connection);

    /// Sends the checksums so far, and the pads up to `delay` ticks past the next one.
    void send(Connection& connection, uint32_t delay, Pad (*pad_on)(uint32_t tick));

    /// Whether both pads of the next tick are known.
    bool is_ready() const { return own_.pads > ticks() && other_.pads > ticks(); }
    Pads next_pads() const;
    /// Ends that tick.
    void add_checksum(uint8_t checksum);
    uint32_t ticks() const { return own_.checksums; }

    Fault fault() const { return fault_; }
    /// The first tick whose checksums differ.
    uint32_t diverged_tick() const { return compared_ + 1; }

private:
    /// No side that keeps to `longest_delay` gets this far ahead.
    static constexpr uint32_t history = 128;

    struct Side {
        /// How many have been sent or made.
        uint32_t pads, checksums;
        Pad pad_ring[history];
        uint8_t checksum_ring[history];

        const Pad& latest_pad() const { return pad_ring[(pads - 1) % history]; }
    };

    bool read_record(Ring<256>& inbox);
    bool read_event(Ring<256>& inbox);
    bool is_plausible(const Event& event) const;
    uint8_t& byte_of(Event& event, uint32_t index);
    void compare();

    Role role_;
    uint32_t scene_count_;
    Fault fault_;
    Side own_, other_;
    uint32_t checksums_sent_, compared_;

    Event posted_, received_;
    /// The bytes of the posted event's record that are left.
    uint32_t unsent_;
    /// The bytes read so far of a record that is an event.
    uint32_t event_bytes_read_;
    bool has_event_, has_begun_;
};

} // namespace epok::link
