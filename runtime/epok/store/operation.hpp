// A save or a load, as the store's driver sees it.
#pragma once

#include "epok/store.hpp"
#include "epok/store/values.hpp"

namespace epok::store {

/// How long one takes depends only on the values and on what the card holds, so a game runs the
/// same way whatever the speed of the card and the frames.
struct Operation {
    /// More than any card needs for 1 KiB of values.
    static constexpr uint32_t least_duration = 60;

    /// Zero when there is no operation. The driver adds to both for as long as it has more to do.
    uint32_t ticks_left, duration;
    uint32_t slot;
    bool is_save;
    /// The driver sets this before the last tick.
    StoreStatus result;
};
extern Operation operation;

/// One of the two copies that a save holds.
struct Copy {
    struct Header {
        /// FNV-1a of the bytes in use after it.
        uint32_t checksum;
        /// One more than that of the save before.
        uint32_t generation;
    } header;
    Values values;
    uint32_t padding;
};

/// What the operation writes, or where the driver puts what it reads.
extern Copy copy;

/// What scripts set and get.
extern Values values asm("epok_store");

} // namespace epok::store
