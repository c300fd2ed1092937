// The host's one channel to a game: a block of RAM that an emulator's driver reads and writes
// between video frames. With no host, as on a real console, the game runs freely on its pads.
#pragma once

#include "epok/core/world.hpp"

namespace epok {

struct HostView;

/// What stopped the game.
enum class Fault : uint32_t { None, Exception, StackOverflow, Hang, Halt };

/// psxtask-emu's `layout.rs` is asserted to have the same layout.
struct Mailbox {
    static constexpr uint32_t greeting = 0x4b4f5045; // "EPOK"

    /// What a message of the log is.
    enum class MessageKind : uint8_t { Log, Warning, Error, CardResult };

    /// One tick's share of the outside world.
    struct Tick {
        Pads pads;
        /// The result to force on a memory card operation that begins on this tick, or 0.
        uint32_t card_result;
    };

    /// A change to the world that writing to memory cannot make. Development builds only.
    struct Edit {
        enum class Kind : uint32_t {
            Spawn,
            Destroy,
            SetActive,
            SetParent,
            Attach,
            Pair,
            Restore
        } kind;
        /// A class's id for `Spawn`; the first `reload::Pair` or `reload::Record` for the last two;
        /// and otherwise an actor's address.
        uint32_t subject;
        /// A truth value, another actor's address, or how many pairs or records there are.
        uint32_t operand;
    };

    // Written by the game.
    volatile uint32_t magic;
    /// Advances while interrupts are served.
    volatile uint32_t heartbeat;
    /// The last `request` that was carried out, which happens only at the tick limit.
    volatile uint32_t served;
    volatile uint32_t frames;
    /// Frames that were due and not ready. Loading a scene does not count.
    volatile uint32_t dropped_frames;
    volatile uint32_t dropped_primitives;
    volatile uint32_t log_written;
    volatile Fault fault;
    /// After a fault: why the game halted, and where an interpreter was. Either may be null.
    const char* volatile halt_reason;
    const char* volatile script_position;
    const world::State* volatile world;
    const HostView* volatile view;

    // Written by the host.
    volatile uint32_t attached;
    volatile uint32_t first_scene;
    volatile uint32_t tick_limit;
    /// Whether ticks run back to back, with nothing drawn.
    volatile uint32_t hurry;
    /// Whether `ticks` holds the input. Otherwise the game fills it in from the pads.
    volatile uint32_t scripted;
    volatile uint32_t wants_frame;
    volatile uint32_t edit_count;
    volatile uint32_t request;
    volatile uint32_t log_read;

    /// A ring, indexed by the tick's number.
    Tick ticks[256];
    /// A ring of messages: a `MessageKind`, a length and the bytes.
    uint8_t log[4096];
    Edit edits[64];
};

extern "C" Mailbox epok_mailbox;

namespace mailbox {

/// Greets a host, and gives it two video frames to answer.
void connect();

/// Whether the host lets another tick begin.
bool allows_tick();

/// The input for the tick that is about to begin.
const Pads& next_pads();

/// Serves the host until it allows another tick. `present` draws and shows a frame.
void rest(void (*present)());

/// The result that a recording gives a card operation that begins on this tick, or 0.
uint8_t recorded_card_result();

/// Tells a recording how the card operation that began on `tick` ended.
void report_card_result(uint32_t tick, uint8_t status);

} // namespace mailbox
} // namespace epok
