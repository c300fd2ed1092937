// The names behind hashes, for state dumps. Only a development build keeps them.
#pragma once

#include <stdint.h>

#include "epok-config.hh"

namespace epok::names {

/// psxtask-emu's `layout.rs` is asserted to have the same layout.
struct Table {
    uint32_t used, count;
    /// Each name ends with a zero.
    char chars[8192];
    /// An open hash table of the names' ids.
    uint32_t ids[1024];
};

void add(uint32_t id, const char* name);

/// Lets a host show `name` in place of its `id`. Once the table is full, it does nothing.
inline void remember(uint32_t id, const char* name) {
    if constexpr (EPOK_DEVELOPMENT) add(id, name);
}

} // namespace epok::names
