// The link's bytes and events, as they reach the outside: the serial port, or an emulator's host.
#pragma once

#include "epok/link/connection.hpp"
#include "epok/link/event.hpp"
#include "epok/store/values.hpp"

namespace epok::link {

/// psxtask-emu's `layout.rs` is asserted to have the same layout.
struct Line {
    enum class Source : uint32_t {
        /// The serial port, or nothing if a host is attached.
        Cable,
        /// The host carries the bytes.
        Host,
        /// There is no other console. The host gives both pads, and the events.
        Recording,
    };

    // Written by the host.
    volatile Source source;
    /// The role in which to link before the first scene, if any.
    volatile Role first_role;
    /// A recording's next event, with its `values`, or one of no kind after its last.
    Event incoming;
    /// The game clears it once it has used that.
    volatile uint32_t has_incoming;
    /// How many it has given. The count is here so that it goes back when the console does.
    uint32_t given;

    // Written by the game.
    /// An event for the host to record, with its `values`.
    Event outgoing;
    /// The host clears it once it has read that.
    volatile uint32_t has_outgoing;
    store::Values* volatile values;
    /// Whether the connection still sends, whether it seeks, and whether it has bytes to deliver.
    volatile uint32_t is_active, is_seeking, is_unflushed;

    Wire received, sent;
};

extern "C" Line epok_link_line;

/// The main loop may touch it only with interrupts off.
extern Connection connection;

namespace line {

/// Has the connection exchange packets at every vertical blank, also while a scene loads.
void start();

/// Starts the connection anew.
void open(Role role);

/// Tells a host that records of an event, and waits until it has read it.
void record(const Event& event);

} // namespace line
} // namespace epok::link
