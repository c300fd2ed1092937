// State that a live reload carries from the running game into the new build.
//
// The host carries properties by itself. For anything else, a feature defines an `EPOK_KEPT` and
// passes it to `reload::keep`. The host finds these by name in both builds, and hands the new game
// the old game's bytes. Handles and pointers in them are the old game's, and only `successor` and
// `in_copy` may be given one.
#pragma once

#include "epok-config.hh"
#include "epok/core/object.hpp"

/// Starts the definition of a `reload::Kept`, named `epok_kept_<name>`.
#define EPOK_KEPT(name) extern "C" constinit const ::epok::reload::Kept epok_kept_##name

namespace epok::reload {

/// A variable, or the engine's part of every object of a class.
struct Kept {
    void* variable;
    const ClassInfo* type;
    uint32_t size;
    /// Null for plain data.
    void (*restore)(void* now, void* before);
};

/// Plain data. It is copied both before the new build's `begin_play` and after it.
template <class T> constexpr Kept plain(T& data) { return {&data, nullptr, sizeof data, nullptr}; }

/// A variable whose old value is passed to `restore`, after the objects have been restored.
template <auto restore, class T> constexpr Kept variable(T& data) {
    return {&data, nullptr, sizeof data,
            [](void*, void* before) { restore(*static_cast<T*>(before)); }};
}

/// Calls `restore_from(before)` on each `T` that the old game had too, once it has its properties.
template <class T> constexpr Kept objects() {
    return {nullptr, &class_of<T>(), sizeof(T), [](void* now, void* before) {
                static_cast<T*>(now)->restore_from(*static_cast<const T*>(before));
            }};
}

/// Links `kept` into the development builds that link the caller. It does nothing when it runs.
[[gnu::always_inline]] inline void keep([[maybe_unused]] const Kept& kept) {
    if constexpr (EPOK_DEVELOPMENT) asm volatile("" : : "r"(&kept));
}

/// The object that takes an old one's place, or null.
Handle successor(Handle before);
template <class T> Ref<T> successor(Ref<T> before) { return Ref<T>(successor(Handle(before))); }

/// Whether an object of the new game takes the place of none.
bool is_new(Handle now);

/// An object of the old game, and the one that takes its place.
struct Pair {
    Handle before, now;
};

/// One call of a `Kept`'s `restore`, as the host writes it.
struct Record {
    const Kept* kept;
    void* now;
    /// The copy of the old bytes, and where the old game had them.
    void* before;
    uintptr_t origin;
};

/// What the host has sent. It is set only while a reload is under way.
struct Transfer {
    const Pair* pairs;
    uint32_t pair_count;
    const Record* record;
};
extern Transfer transfer;

/// For a pointer that the old variable had into itself: the same place in the copy.
template <class T> T* in_copy(T* pointer) {
    const uintptr_t offset = reinterpret_cast<uintptr_t>(pointer) - transfer.record->origin;
    return reinterpret_cast<T*>(static_cast<uint8_t*>(transfer.record->before) + offset);
}

} // namespace epok::reload
