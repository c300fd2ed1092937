// The memory of composed texts. psxtask-emu's `layout.rs` is asserted to have the same layout.
#pragma once

#include "epok/services/text.hpp"

namespace epok::text {

/// Its characters and a zero byte follow, up to a whole word.
struct [[gnu::may_alias]] Entry {
    uint32_t id;
    /// One more than the word at which the bucket's next entry starts, or 0.
    uint16_t next;
    uint8_t size;
    bool is_held : 1;
    /// Whether another text had its hash, so that it took the id after that one's.
    bool is_displaced : 1;

    const char* chars() const { return reinterpret_cast<const char*>(this + 1); }
    static uint32_t words_for(uint32_t size) { return sizeof(Entry) / 4 + size / 4 + 1; }
};

struct Pool {
    uint32_t used;
    Array<uint32_t, 8 * 1024> words;

    Entry& at(uint32_t word) { return reinterpret_cast<Entry&>(words[word]); }
};

/// Links the pool into a development build, so that a host can give properties any text.
void accept_from_host();

} // namespace epok::text
