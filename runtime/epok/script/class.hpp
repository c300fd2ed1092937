// What the header of every generated class needs. It is the same in every execution mode.
#pragma once

#include "epok/core/object.hpp"

namespace epok::vm {

/// In the VM modes, holds the native side of a class's bodies, and so may use what they may.
template <class T> struct Bindings;

} // namespace epok::vm

namespace epok::script {

/// The record whose bytes are all zero.
template <class T> inline T zero() {
    T record;
    __builtin_memset(static_cast<void*>(&record), 0, sizeof record);
    return record;
}

/// A record that `fill` gives every field.
template <class T, class Fill> constexpr T made(const Fill& fill) {
    T record{};
    fill(record);
    return record;
}

/// A parameter that stands for the caller's array.
template <class T> struct Span {
    T* items;
    int32_t length;

    T& operator[](uint32_t index) const { return items[index]; }
};

template <class T, uint32_t N> Span<T> span(Array<T, N>& array) { return {array.items, N}; }

} // namespace epok::script
