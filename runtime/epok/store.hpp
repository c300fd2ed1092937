// Named values that a game keeps across scenes, and saves on the memory card.
#pragma once

#include "epok/core/operands.hpp"
#include "epok/store/values.hpp"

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
    /// The first slot has no card.
    NoCard,
    /// The card must first be formatted, in the console's own menu.
    Unformatted,
    /// The card has no free block for a first save.
    Full,
    /// The card was pulled out or stopped answering. It holds one whole save: the previous one,
    /// unless the last write had just arrived.
    Removed,
    /// This game's save cannot be read. Saving replaces it.
    Damaged,
};

namespace store {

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

/// Starts writing the values, as they are now, to the card. `status` is `Busy` for the next 60
/// ticks. If it is `Busy` already, nothing starts and the result is false.
EPOK_FUNCTION(BlueprintCallable, Since = 2) bool save();
/// Starts reading the card. After 60 ticks, if `status` is `Done`, the saved values have replaced
/// all others. If it is `Busy` already, nothing starts and the result is false.
EPOK_FUNCTION(BlueprintCallable, Since = 2) bool load();
/// How the last `save` or `load` stands.
EPOK_FUNCTION(BlueprintPure, Since = 2) StoreStatus status();

/// A save or a load, as the driver sees it. Each takes the same number of ticks, which is more
/// than a card needs, so a game runs the same way whatever the speed of the card and the frames.
struct Operation {
    static constexpr uint32_t duration = 60;

    /// Zero when there is no operation.
    uint32_t ticks_left;
    bool is_save;
    /// The driver sets this before the last tick and, for a load, `values` too.
    StoreStatus result;
    Values values;
};
extern Operation operation;

} // namespace store
} // namespace epok
