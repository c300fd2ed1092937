// The interpreter's registers, for code that does not include Lua's headers.
#pragma once

#include "epok/core/operands.hpp"

namespace epok::vm {

/// Lua's `TValue`. Chunks are well typed, so nothing here looks at a tag.
struct Slot {
    enum Tag : int { Boolean = 1, Number = 3 };

    union {
        int32_t word;
        /// A Lua string's header, which its characters follow.
        const char* string;
    };
    Tag tag;

    void set(bool value) { word = value, tag = Boolean; }
    void set(int32_t value) { word = value, tag = Number; }
    void set(uint32_t value) { set(int32_t(value)); }
    void set(Fixed value) { set(value.raw()); }
    void set(Handle value) { set(value.bits); }
    void set(AssetRef value) { set(value.key()); }
    void set(ClassRef value) { set(value.key()); }
    /// An enum, an address, or an integer type that a toolchain tells apart from `int32_t`.
    template <class T>
    requires(!__is_class(T)) void set(T value) { set(int32_t(value)); }

    void get(Fixed& value) const { value = Fixed(word, Fixed::RAW); }
    void get(Handle& value) const { value.bits = word; }
    void get(AssetRef& value) const { value.id = uint32_t(word); }
    void get(ClassRef& value) const { value.id = uint32_t(word); }
    template <class T>
    requires(!__is_class(T)) void get(T& value) const { value = T(word); }

    /// A string constant is never collected, so it lasts as long as the game.
    void get(const char*& value) const { value = string + string_header; }

    static constexpr uint32_t string_header = 2 * sizeof(void*) + 8;
};

/// Stores values in consecutive registers, and gives their number.
template <class... Values> int write([[maybe_unused]] Slot* slots, const Values&... values) {
    ((slots++)->set(values), ...);
    return sizeof...(values);
}

/// Loads variables from consecutive registers.
template <class... Values> void read(const Slot* slots, Values&... values) {
    ((slots++)->get(values), ...);
}

} // namespace epok::vm
