// Calls between C++ and the interpreter, as a generated class makes and receives them.
#pragma once

#include "epok/script/class.hpp"
#include "epok/script/script.hpp"
#include "epok/vm/slot.hpp"

struct Proto;

namespace epok::vm {

/// Where a register's property lives. A plain word of the object itself is only its offset.
enum Mirror : uint32_t { OffsetMask = 0xffff, IsFlag = 1 << 16, InOwner = 1 << 17 };

/// A method, as its chunk defined it. An empty one stays zero.
struct Body {
    void* closure;
    const Proto* prototype;
    const uint32_t* mirrors;
    /// The mirrors that the method assigns to come first.
    const uint32_t* written_end;
    const uint32_t* mirrors_end;
    uint32_t argument_words;
    bool counts_depth;

    bool is_empty() const { return prototype == nullptr; }
};

/// Does one thing for a method, replaces its operands with its results, and gives their number.
using Binding = int (*)(Object& self, Slot* slots);

/// What a class's chunk is loaded against.
struct ClassTable {
    const ClassInfo* info;
    Body* bodies;
    const Binding* bindings;
};

/// Where the arguments of the next `run` go.
extern Slot* arguments;

/// Runs a method that is not empty. Gives its results.
const Slot* run(Object& self, const Body& body);

/// Runs a method with these words as its arguments.
template <class... Words>
const Slot* call(const Object& self, const Body& body, const Words&... words) {
    write(arguments, words...);
    return run(const_cast<Object&>(self), body);
}

/// What stands for the object in a function that has none. Nothing reads it.
inline const Object& no_object() { return *reinterpret_cast<const Object*>(arguments); }

/// What a read of a large value gives after a miss. Nothing writes to it.
template <class T> const void* zero_value() {
    alignas(T) static uint8_t bytes[sizeof(T)];
    return bytes;
}

template <class T> T* cleared(T& value) {
    __builtin_memset(static_cast<void*>(&value), 0, sizeof value);
    return &value;
}

/// This line of the file of the method that called the running binding.
[[gnu::cold]] script::Line caller_line(uint32_t line);

/// The object that a script's reference leads to, or null.
template <class T> T* follow(Handle reference, int32_t line) {
    Object* object = reference.object_or_queued();
    if (EPOK_DEVELOPMENT && !object) script::report_missing_object(caller_line(line));
    return static_cast<T*>(object);
}

/// Whether an array has this index, which counts from 1.
inline bool is_in_range(int32_t index, uint32_t length, int32_t line) {
    if (uint32_t(index) - 1 < length) return true;
    if (EPOK_DEVELOPMENT) script::report_bad_index(caller_line(line), index, length);
    return false;
}

} // namespace epok::vm
