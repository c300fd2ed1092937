// Descriptions of values' types, for functions that take a value of any type.
#pragma once

#include <stddef.h>

#include "epok/core/operands.hpp"

namespace epok::types {

enum class Kind : uint8_t {
    Bool,
    Int32,
    UInt32,
    Fixed,
    Vector2,
    Vector3,
    /// A `TextRef`.
    Text,
    Enum,
    Array,
    Record,
};

struct Info;

/// A record's field, or an enum's variant.
struct Member {
    const char* name;
    /// A field's offset in bytes, or a variant's number.
    int32_t value;
    /// Null for a variant.
    const Info* type = nullptr;
};

struct Info {
    Kind kind;
    /// In bytes. An enum may have 1, 2 or 4.
    uint16_t size;
    /// Of an array's elements, or of `members`.
    uint16_t count = 0;
    const Member* members = nullptr;
    const Info* element = nullptr;

    /// An enum's variant with this number, or null.
    constexpr const Member* variant(int32_t number) const {
        for (const Member* member = members; member != members + count; ++member)
            if (member->value == number) return member;
        return nullptr;
    }
};

/// Holds `info`. Generated code defines it for each enum and record that a script needs it for.
template <class T> struct Of;

template <class T, Kind kind> struct Plain { static constexpr Info info{kind, sizeof(T)}; };
template <> struct Of<bool> : Plain<bool, Kind::Bool> {};
template <> struct Of<int> : Plain<int, Kind::Int32> {};
template <> struct Of<unsigned> : Plain<unsigned, Kind::UInt32> {};
// `int32_t` is `long` with some toolchains.
template <> struct Of<long> : Plain<long, Kind::Int32> {};
template <> struct Of<unsigned long> : Plain<unsigned long, Kind::UInt32> {};
template <> struct Of<Fixed> : Plain<Fixed, Kind::Fixed> {};
template <> struct Of<Vector2> : Plain<Vector2, Kind::Vector2> {};
template <> struct Of<Vector3> : Plain<Vector3, Kind::Vector3> {};
template <> struct Of<TextRef> : Plain<TextRef, Kind::Text> {};
template <class T, uint32_t N> struct Of<Array<T, N>> {
    static constexpr Info info{Kind::Array, sizeof(Array<T, N>), N, nullptr, &Of<T>::info};
};

/// As a parameter: a script passes any value that holds no reference.
struct Value {
    const void* data;
    const Info* type;

    template <class T> constexpr Value(const T& value) : data(&value), type(&Of<T>::info) {}
};

/// As a parameter of a function with no result: a script passes any value that holds no reference,
/// the function may change a copy of it, and the call gives that copy.
struct Result {
    void* data;
    const Info* type;

    template <class T> constexpr explicit Result(T& value) : data(&value), type(&Of<T>::info) {}
};

/// A piece of a message: the name of an enum's variant, or a number that has none.
struct VariantName {
    int32_t number;
    const Info* type;

    template <class T>
    constexpr explicit VariantName(T value) : number(int32_t(value)), type(&Of<T>::info) {}

    Message& write_to(Message& message) const {
        const Member* found = type->variant(number);
        return found ? message << found->name : message << number;
    }
};

} // namespace epok::types
