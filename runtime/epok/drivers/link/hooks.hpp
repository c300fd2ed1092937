// Where the main loop and other drivers meet the link. They call these only if `is_built`, and
// `session.cpp`, which defines them, is compiled only then.
#pragma once

#include "epok/core/input.hpp"
#include "epok/link/built.hpp"

namespace epok {
enum class StoreStatus : int32_t;
}

namespace epok::link {

/// Whether the game is starting again because it has linked.
bool has_restarted();

/// Gives the scene to start in. If a link starts with the game, it waits for that.
uint32_t first_scene(uint32_t unlinked);

/// Serves the link between two ticks, and says whether the next may begin.
bool allows_tick();

/// The input for the tick that is about to begin.
const Pads& next_pads();

/// The work on this console's own memory card.
struct CardJob {
    void (*begin)();
    StoreStatus (*status)();
};

/// Looks after a save or a load while the consoles are linked, and is false at other times.
bool follow_card(CardJob job);

/// Whether the cable has the serial port, so that the log cannot.
bool has_serial_port();

} // namespace epok::link
