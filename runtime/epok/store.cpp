#include "epok/store.hpp"

#include "epok/core/names.hpp"
#include "epok/core/reload.hpp"
#include "epok/core/report.hpp"
#include "epok/core/system.hpp"
#include "epok/drivers/storage/card.hpp"
#include "epok/store/operation.hpp"
#include "epok/store/packing.hpp"

namespace epok::store {

Operation operation;
Copy copy;
Values values;

namespace {

constexpr int32_t last_slot = 15;
constexpr auto finished = waits::Signal::of({}, waits::kind("store"));

StoreStatus last_status;
constinit Refusals refused;

void tick(Fixed) {
    if (!operation.ticks_left || --operation.ticks_left) return;
    last_status = operation.result;
    if (!operation.is_save && last_status == StoreStatus::Done) values.assign(copy.values);
    waits::notify(finished, last_status);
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
EPOK_KEPT(store_copy) = reload::plain(copy);
EPOK_KEPT(store_operation) = reload::variable<restore>(operation);

// Players' saves hold this hash, so it can never change.
uint32_t id_of(Text name) {
    reload::keep(epok_kept_store_values);
    const uint32_t id = console_id(0, name.chars);
    names::remember(id, name.chars);
    return id;
}

bool begin(int32_t slot, bool is_save, Site site) {
    reload::keep(epok_kept_store_values);
    reload::keep(epok_kept_store_status);
    reload::keep(epok_kept_store_copy);
    reload::keep(epok_kept_store_operation);
    if (slot < 1 || slot > last_slot) {
        warn_once(site, Message() << "a save's slot is 1 to " << last_slot << ", not " << slot);
        return false;
    }
    if (operation.ticks_left) return false;
    system.enable();
    operation = {Operation::least_duration, Operation::least_duration, uint32_t(slot), is_save,
                 StoreStatus::NoCard};
    if (is_save) copy.values.assign(values);
    last_status = StoreStatus::Busy;
    return true;
}

Values::Entry* set_entry(Text name, Type type, int32_t bits) {
    Values::Entry* entry = values.set(id_of(name), type, bits);
    if (!entry && refused.add()) {
        report(Severity::Warning, {},
               Message() << "the store has no room for `" << name.chars << "` (refused so far: "
                         << refused.count << "); raise `save_blocks` in Cargo.toml");
    }
    return entry;
}

int32_t get_bits(Text name, Type type, int32_t fallback) {
    const Values::Entry* entry = values.find(id_of(name), type);
    return entry ? entry->bits : fallback;
}

Type type_of(const types::Info& type) {
    switch (type.kind) {
    case types::Kind::Int32:
    case types::Kind::UInt32: return Type::Int;
    case types::Kind::Fixed: return Type::Q12;
    case types::Kind::Bool: return Type::Bool;
    default: return Type::Packed;
    }
}

} // namespace

void set(Text name, types::Value value) {
    const Type type = type_of(*value.type);
    int32_t bits = 0;
    if (type == Type::Packed)
        bits = int32_t(pack(value, nullptr));
    else
        __builtin_memcpy(&bits, value.data, value.type->size);
    Values::Entry* entry = set_entry(name, type, bits);
    if (entry && type == Type::Packed) pack(value, reinterpret_cast<uint8_t*>(entry + 1));
}

void get(Text name, types::Result fallback) {
    const Type type = type_of(*fallback.type);
    const Values::Entry* entry = values.find(id_of(name), type);
    if (!entry) return;
    if (type == Type::Packed)
        return unpack(reinterpret_cast<const uint8_t*>(entry + 1),
                      reinterpret_cast<const uint8_t*>(values.end_of(*entry)), fallback);
    const int32_t bits = type == Type::Bool ? entry->bits != 0 : entry->bits;
    __builtin_memcpy(fallback.data, &bits, fallback.type->size);
}

void set_int(Text name, int32_t value) { set_entry(name, Type::Int, value); }
void set_fixed(Text name, Fixed value) { set_entry(name, Type::Q12, value.raw()); }
void set_bool(Text name, bool value) { set_entry(name, Type::Bool, value); }

int32_t get_int(Text name, int32_t fallback) { return get_bits(name, Type::Int, fallback); }

Fixed get_fixed(Text name, Fixed fallback) {
    return {get_bits(name, Type::Q12, fallback.raw()), Fixed::RAW};
}

bool get_bool(Text name, bool fallback) { return get_bits(name, Type::Bool, fallback); }

void remove(Text name) { values.remove(id_of(name)); }
void clear() { values.count = 0; }

bool save(int32_t slot, Site site) { return begin(slot, true, site); }
bool load(int32_t slot, Site site) { return begin(slot, false, site); }
StoreStatus status() { return last_status; }

waits::Wait<StoreStatus> wait() {
    if (operation.ticks_left) return waits::until(finished);
    return last_status;
}

} // namespace epok::store
