// Named values that a game keeps across scenes, and saves on the memory card.
#pragma once

#include "epok/core/types.hpp"
#include "epok/core/wait.hpp"

namespace epok {

/// How the last `epok.store.save` or `epok.store.load` stands.
enum class StoreStatus : int32_t {
    /// Neither has been called.
    Idle,
    /// It is under way.
    Busy,
    /// It succeeded.
    Done,
    /// The card holds no save of this game to load.
    NoSave,
    /// The first port has no card.
    NoCard,
    /// The card must first be formatted, in the console's own menu.
    Unformatted,
    /// The card has too few free blocks for a first save, or for one that has outgrown its file.
    Full,
    /// The card was pulled out or stopped answering. It holds one whole save: the previous one,
    /// unless the last write had just arrived.
    Removed,
    /// This game's save cannot be read. Saving replaces it.
    Damaged,
};

namespace store {

/// Sets the value of this name: anything but a reference.
EPOK_FUNCTION(BlueprintCallable, Since = 2) void set(Text name, types::Value value);
/// The value of this name, as the type of `fallback`. Whatever the store lacks, or has as another
/// type, is taken from `fallback`: the whole, a record's field or an array's last elements.
EPOK_FUNCTION(BlueprintPure, Since = 2) void get(Text name, types::Result fallback);

template <class T> T get(Text name, T fallback) {
    get(name, types::Result(fallback));
    return fallback;
}

/// Sets the whole number of this name.
EPOK_FUNCTION(BlueprintCallable, Since = 2) void set_int(Text name, int32_t value);
/// The whole number of this name, or `fallback` if there is none.
EPOK_FUNCTION(BlueprintPure, Since = 2) int32_t get_int(Text name, int32_t fallback);
/// Sets the Fixed value of this name.
EPOK_FUNCTION(BlueprintCallable, Since = 2) void set_fixed(Text name, Fixed value);
/// The Fixed value of this name, or `fallback` if there is none.
EPOK_FUNCTION(BlueprintPure, Since = 2) Fixed get_fixed(Text name, Fixed fallback);
/// Sets the flag of this name.
EPOK_FUNCTION(BlueprintCallable, Since = 2) void set_bool(Text name, bool value);
/// The flag of this name, or `fallback` if there is none.
EPOK_FUNCTION(BlueprintPure, Since = 2) bool get_bool(Text name, bool fallback);

/// Forgets the value of this name.
EPOK_FUNCTION(BlueprintCallable, Since = 2) void remove(Text name);
/// Forgets every value.
EPOK_FUNCTION(BlueprintCallable, Since = 2) void clear();

/// Starts writing the values, as they are now, to a slot from 1 to 15. `status` is `Busy` for at
/// least 60 ticks. If it is `Busy` already, nothing starts and the result is false.
EPOK_FUNCTION(BlueprintCallable, Since = 2) bool save(int32_t slot = 1, Site site = {});
/// Starts reading a slot. Once `status` is `Done`, the saved values have replaced all others. If it
/// is `Busy` already, nothing starts and the result is false.
EPOK_FUNCTION(BlueprintCallable, Since = 2) bool load(int32_t slot = 1, Site site = {});
/// How the last `save` or `load` stands.
EPOK_FUNCTION(BlueprintPure, Since = 2) StoreStatus status();
/// Waits until no `save` or `load` is under way, and gives how the last one ended.
EPOK_FUNCTION(BlueprintPure, Since = 2) waits::Wait<StoreStatus> wait();

} // namespace store
} // namespace epok
