// A running checksum of the simulation's state, by which linked consoles find a divergence.
//
// Only properties count: the rest of an object holds what drawing has worked out, and padding holds
// what was on the stack. So the build lists the bytes that mean something.
#pragma once

#include <stdint.h>

namespace epok::link {

/// Bytes of the value at an index of the property layout.
struct Span {
    /// Few enough that no tick takes much more than its share.
    static constexpr uint32_t longest = 128;

    uint16_t index, offset, size;
};

struct CheckedClass {
    uint32_t id;
    Span* spans;
    uint16_t span_count;
    /// Whether the spans' offsets have been made to count from the start of the object.
    bool is_placed = false;
};

/// Adds the state after a tick, and gives the checksum so far. A large world takes several ticks to
/// go through, so that the cost of one is bounded.
uint32_t add_state_to_checksum();

} // namespace epok::link

namespace epok::generated {
/// In the order of their ids.
extern link::CheckedClass checked_classes[];
extern const uint32_t checked_class_count;
/// A hash of the engine, the settings, the classes and the scenes.
extern const uint32_t game_identity;
} // namespace epok::generated
