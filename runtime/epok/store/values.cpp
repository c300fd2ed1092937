#include "epok/store/values.hpp"

namespace epok::store {
namespace {

constexpr uint32_t type_bits = 3;

uint32_t key_of(uint32_t name, Type type) { return (name & ~type_bits) | uint32_t(type); }

uint32_t entries_of(const Values::Entry& entry) {
    const bool is_packed = Type(entry.key & type_bits) == Type::Packed;
    return 1 + (is_packed ? (uint32_t(entry.bits) + sizeof entry - 1) / sizeof entry : 0);
}

} // namespace

const Values::Entry* Values::find(uint32_t name, Type type) const {
    const uint32_t index = index_of(name);
    return index < count && entries[index].key == key_of(name, type) ? &entries[index] : nullptr;
}

Values::Entry* Values::set(uint32_t name, Type type, int32_t bits) {
    const Entry entry = {key_of(name, type), bits};
    uint32_t index = index_of(name);
    const uint32_t end = end_of(index), needed = entries_of(entry);
    if (needed != end - index) {
        if (count - (end - index) + needed > capacity) return nullptr;
        erase(index, end);
        index = count;
        count += needed;
    }
    // The same values always give the same bytes on the card.
    entries[index + needed - 1] = {};
    entries[index] = entry;
    return &entries[index];
}

void Values::remove(uint32_t name) {
    const uint32_t index = index_of(name);
    erase(index, end_of(index));
}

void Values::assign(const Values& other) {
    count = other.count;
    for (uint32_t index = 0; index < count; ++index) entries[index] = other.entries[index];
}

uint32_t Values::index_of(uint32_t name) const {
    uint32_t index = 0;
    while (index < count && (entries[index].key ^ name) > type_bits)
        index += entries_of(entries[index]);
    return index < count ? index : count;
}

// A card may hold any bytes, so a length is not trusted.
uint32_t Values::end_of(uint32_t index) const {
    const uint32_t end = index < count ? index + entries_of(entries[index]) : count;
    return end < count ? end : count;
}

void Values::erase(uint32_t first, uint32_t end) {
    while (end < count) entries[first++] = entries[end++];
    count = first;
}

} // namespace epok::store
