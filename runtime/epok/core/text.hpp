// Reading a `TextRef`, which is what scripts call `Text`.
//
// Its id is the hash of its characters, so equal texts have equal ids, and the null reference is
// the empty text. A constant text is an asset of the scene; `services/text.hpp` keeps the others.
#pragma once

#include "epok/core/operands.hpp"

namespace epok::text {

/// The text's UTF-8, never null. That of a composed text moves when another is composed.
const char* chars(TextRef text);

/// How many characters the text has.
int32_t length(TextRef text);

/// Whether a byte of UTF-8 belongs to the character before it.
constexpr bool is_continuation(char byte) { return (byte & 0xc0) == 0x80; }

/// Set by translations: the characters that stand for the text with this id, or null.
inline const char* (*find_translation)(uint32_t id);

/// Set once a text has been composed, so that other games do not link the memory for them.
inline const char* (*find_composed)(uint32_t id);

/// A text's characters, which stay in place for as long as this lasts.
class Pinned {
public:
    explicit Pinned(TextRef text);
    Pinned(const Pinned&) = delete;

    operator Text() const { return chars_; }

private:
    const char* chars_;
    Message copy_;
};

/// Memory that holds texts and is not an object or a script's variable. A composed text that
/// nothing holds is reclaimed, and reads as empty.
struct Root {
    const void* begin;
    uint32_t size;
    Root* next = nullptr;
    bool is_added = false;

    /// Cheap to repeat. The root must last as long as the game.
    void add() {
        if (is_added) return;
        is_added = true;
        next = first;
        first = this;
    }

    static inline Root* first;
};

} // namespace epok::text
