#pragma once

#include <stdint.h>

namespace epok::link {

/// A queue of bytes. Both counts only grow, and a byte is in place before it is counted, so an
/// emulator's host may be the other end.
template <uint32_t capacity> struct Ring {
    static_assert((capacity & (capacity - 1)) == 0, "the counts wrap round");

    uint32_t written, read;
    uint8_t bytes[capacity];

    uint32_t size() const { return written - read; }
    uint32_t room() const { return capacity - size(); }
    uint8_t& at(uint32_t position) { return bytes[position % capacity]; }

    void put(uint8_t byte) {
        at(written) = byte;
        commit(written + 1);
    }
    uint8_t take() { return at(read++); }

    /// Counts the bytes that have been written before `end`.
    void commit(uint32_t end) {
        __atomic_signal_fence(__ATOMIC_SEQ_CST);
        written = end;
    }
};

/// The bytes that come from the other console, or those on their way to it.
using Wire = Ring<512>;

} // namespace epok::link
