// Values as bytes that describe themselves, so that a game's next version can read them although
// its types have changed. Players' saves hold these bytes, so the format can only be added to.
#pragma once

#include "epok/core/types.hpp"

namespace epok::store {

/// The byte that starts a value.
enum class Tag : uint8_t {
    /// A number follows each of these three: its sign in the lowest bit, and 7 bits to a byte.
    Int,
    Q12,
    Bool,
    /// UTF-8 follows, up to a zero.
    Text,
    /// Values follow, up to `End`. A vector is a list too.
    List,
    /// Values follow, each after a `Field`, up to `End`.
    Record,
    /// Four bytes follow each of these two: the hash of a name.
    Field,
    Variant,
    End,
    /// A number follows: an enum's value that is none of its variants, as C++ may make.
    Unnamed,
};

/// Writes a value, or with nowhere to write only measures it. It gives the number of bytes.
uint32_t pack(types::Value value, uint8_t* bytes);

/// Changes those parts of `value` that the bytes hold with the same name and type.
void unpack(const uint8_t* bytes, const uint8_t* end, types::Result value);

} // namespace epok::store
