#pragma once

#include <stdint.h>

namespace epok::link {

/// What enters the simulation through the link, apart from pads. Values of a store go with it.
///
/// psxtask-emu's `layout.rs` is asserted to have the same layout.
struct Event {
    enum class Kind : uint32_t {
        None,
        /// `value` is the scene and `detail` the seed. The values become the store.
        Begin,
        /// `value` is the `StoreStatus` of a save or a load. The values are those that it loaded.
        Card,
        /// `value` is the `LinkStatus`, and `detail` a divergence's tick. If the consoles were
        /// linked, the values become the store.
        End,
    } kind;
    /// It takes effect just before this tick.
    uint32_t tick;
    uint32_t value, detail;
    /// Of the entries in its values.
    uint32_t count;
};

} // namespace epok::link
