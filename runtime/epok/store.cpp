#include "epok/store.hpp"

#include "epok/core/reload.hpp"
#include "epok/core/report.hpp"
#include "epok/core/system.hpp"
#include "epok/drivers/storage/card.hpp"

namespace epok::store {

Operation operation;

namespace {

Values values;
StoreStatus last_status;
constinit Refusals refused;

void tick(Fixed) {
    if (!operation.ticks_left || --operation.ticks_left) return;
    last_status = operation.result;
    if (!operation.is_save && last_status == StoreStatus::Done) values = operation.values;
}

constinit System system{.name = "store",
                        .stage = Stage::Input,
                        .tick = tick,
                        .driver = EPOK_DRIVER(card_driver),
                        .ticks_when_paused = true};

void restore(const Operation& before) {
    if (before.ticks_left) system.enable();
    operation = before;
}

EPOK_KEPT(store_values) = reload::plain(values);
EPOK_KEPT(store_status) = reload::plain(last_status);
EPOK_KEPT(store_operation) = reload::variable<restore>(operation);

/// The values, for a use that a reload must carry over.
Values& kept_values() {
    reload::keep(epok_kept_store_values);
    return values;
}

bool begin(bool is_save) {
    reload::keep(epok_kept_store_status);
    reload::keep(epok_kept_store_operation);
    if (operation.ticks_left) return false;
    system.enable();
    operation.ticks_left = Operation::duration;
    operation.is_save = is_save;
    operation.result = StoreStatus::NoCard;
    operation.values = kept_values();
    last_status = StoreStatus::Busy;
    return true;
}

void set(Text name, Values::Type type, int32_t bits) {
    if (kept_values().set(name.chars, type, bits) || !refused.add()) return;
    report(Severity::Warning, {},
           Message() << "the store has no room for `" << name.chars << "`: it holds "
                     << Values::capacity << " values; refused so far: " << refused.count);
}

} // namespace

void set_int(Text name, int32_t value) { set(name, Values::Int, value); }
void set_fixed(Text name, Fixed value) { set(name, Values::Q12, value.raw()); }
void set_bool(Text name, bool value) { set(name, Values::Bool, value); }

int32_t get_int(Text name, int32_t fallback) {
    return kept_values().get(name.chars, Values::Int, fallback);
}

Fixed get_fixed(Text name, Fixed fallback) {
    return {kept_values().get(name.chars, Values::Q12, fallback.raw()), Fixed::RAW};
}

bool get_bool(Text name, bool fallback) {
    return kept_values().get(name.chars, Values::Bool, fallback);
}

void remove(Text name) { values.remove(name.chars); }
void clear() { values.count = 0; }

bool save() { return begin(true); }
bool load() { return begin(false); }
StoreStatus status() { return last_status; }

} // namespace epok::store
