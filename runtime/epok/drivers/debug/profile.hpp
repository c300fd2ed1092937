// The console's half of `play --profile`: a ring of timed events that the host drains after each
// video frame. Engine stages announce themselves with EPOK_PROFILE_SCOPE; the game's own functions
// are compiled with -finstrument-functions.
#pragma once

#include <stdint.h>

namespace epok {

class Frame;

/// psxtask-emu's `layout.rs` is asserted to have the same layout.
struct ProfileRing {
    static constexpr uint32_t capacity = 8192;

    /// Written by the host: whether to draw the overlay, its bars in hundredths of the budget,
    /// and its figures: frames a second, and triangles.
    volatile uint32_t shows_overlay;
    volatile uint32_t bars[3];
    volatile uint32_t figures[2];
    /// The start of the latest frame's list of primitives, in which the host counts triangles.
    const uint32_t* volatile primitives;
    volatile uint32_t written;
    /// Recording an event takes more than a video frame's 8192nd, so none is overwritten unread.
    struct Event {
        uint32_t cycles;
        /// The address of a function or of a stage's name, with the top bit cleared on leaving.
        uint32_t subject;
    } events[capacity];
};

namespace profile {

/// Draws the last frame's cycles against the budget, if the host asks for it.
void draw_overlay(Frame& frame);

} // namespace profile
} // namespace epok
