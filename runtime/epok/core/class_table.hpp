// What generated code builds each class's table from.
#pragma once

#include <stddef.h>

#include "epok/core/actor.hpp"

// Reflected classes have one non-virtual chain of bases, for which `offsetof` is well defined.
#pragma GCC diagnostic ignored "-Winvalid-offsetof"

#define EPOK_PROPERTY_INFO(Class, member)                                                          \
    { offsetof(Class, member), sizeof(Class::member) }
#define EPOK_EVENT_INFO(Class, method, name)                                                       \
    {                                                                                              \
        console_id(0, name),                                                                       \
            [](Object& object) { static_cast<void>(static_cast<Class&>(object).method()); }        \
    }

namespace epok {
/// Selects our placement `new`, which must not clash with a standard library's.
struct At {
    void* storage;
};
} // namespace epok

inline void* operator new(size_t, epok::At at) { return at.storage; }

namespace epok {

/// The memory for a class's instances. `size` reports it by this name.
template <class T, uint32_t capacity> struct Instances {
    alignas(T) static inline uint8_t storage[capacity * sizeof(T)];
    static inline Pool pool = {storage, storage + sizeof storage, nullptr};
};

template <class T>
concept InheritsEmptyTick = __is_same(decltype(&T::tick), decltype(&Object::tick));

template <class T>
concept InheritsEmptyTrigger = __is_same(decltype(&T::trigger_event),
                                         decltype(&Object::trigger_event));

/// The table of a class with room for `capacity` instances.
template <class T, uint32_t capacity>
constexpr ClassInfo describe(const char* name, const ClassInfo* parent, uint16_t first_property,
                             const PropertyInfo* properties, const MemberInfo* members) {
    static_assert(sizeof(T) <= UINT16_MAX, "a reflected class is at most 65,535 bytes");
    ClassInfo info{};
    info.parent = parent;
    info.properties = properties;
    info.members = members;
    info.name = name;
    info.id = console_id(0xff, name);
    info.size = sizeof(T);
    info.first_property = first_property;
    info.ticks = !InheritsEmptyTick<T>;
    info.hears_triggers = !InheritsEmptyTrigger<T>;
    if constexpr (capacity > 0) {
        info.pool = &Instances<T, capacity>::pool;
        info.construct = [](void* storage) -> Object* { return new (At{storage}) T; };
        if constexpr (!__has_trivial_destructor(T))
            info.destruct = [](Object& object) { static_cast<T&>(object).~T(); };
    }
    return info;
}

} // namespace epok
