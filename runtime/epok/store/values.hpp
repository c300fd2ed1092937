// A table of named values, laid out as it is on the memory card.
#pragma once

#include <stdint.h>

#include "epok-config.hh"

namespace epok::store {

/// What a named value is. One that is asked for as another type counts as absent.
enum class Type : uint32_t { Int, Q12, Bool, Packed };

/// Values are found by a hash of their name, so a save survives added and removed names.
struct Values {
    /// A copy takes 4 KiB for each block of the save, less 1 KiB for the title and 2 entries.
    static constexpr uint32_t capacity = 128 * (4 * EPOK_SAVE_BLOCKS - 1) - 2;

    struct Entry {
        /// The name's hash, with a `Type` in the two lowest bits.
        uint32_t key;
        /// The value, or how many bytes a `Packed` one has. Those fill the entries that follow.
        int32_t bits;
    };

    uint32_t count;
    Entry entries[capacity];

    /// Null if there is no value of this name and type.
    const Entry* find(uint32_t name, Type type) const;
    /// Replaces any value of this name. With no room it gives null, and changes nothing.
    Entry* set(uint32_t name, Type type, int32_t bits);
    void remove(uint32_t name);
    /// Copies only the entries in use.
    void assign(const Values& other);

    /// The entry after a value's own.
    const Entry* end_of(const Entry& entry) const { return entries + end_of(&entry - entries); }

private:
    /// `count` if there is no such entry.
    uint32_t index_of(uint32_t name) const;
    /// The index after a value's entries.
    uint32_t end_of(uint32_t index) const;
    void erase(uint32_t first, uint32_t end);
};

} // namespace epok::store
