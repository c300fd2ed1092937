// What a host adds to the frames of a development build: colliders, and a camera of its own.
// None of it reaches the simulation.
#pragma once

#include <stdint.h>

#include "epok-config.hh"
#include "epok/core/vector.hpp"

namespace epok {

/// psxtask-emu's `layout.rs` is asserted to have the same layout.
struct DebugView {
    // Written by the host.
    uint32_t shows_colliders;
    uint32_t is_free;

    // The cameras of the latest frame. The game writes them, or the host while `is_free`.
    /// The axes of view space, as in `View`.
    int32_t basis[3][3];
    Vector3 eye;
    /// The point of the 2D world in the screen's top left corner.
    int32_t corner[2];

    // Written by the game.
    /// Zero until a 3D camera has been used.
    int32_t focal_length;
    uint32_t is_drawing;

    /// While a frame is drawn: notes a part of the game's camera, or replaces it with the host's.
    template <class Own, class Shown> void share(Own& own, Shown& shown) const {
        static_assert(sizeof own == sizeof shown);
        if (!EPOK_DEVELOPMENT || !is_drawing) return;
        if (is_free)
            __builtin_memcpy(static_cast<void*>(&own), &shown, sizeof own);
        else
            __builtin_memcpy(static_cast<void*>(&shown), &own, sizeof own);
    }
};

inline constinit DebugView debug_view asm("epok_debug_view") = {};

} // namespace epok
