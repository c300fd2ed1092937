#include "epok/core/names.hpp"

#include "epok/core/reload.hpp"

namespace epok::names {

constinit Table table asm("epok_names") = {};

EPOK_KEPT(names) = reload::plain(table);

void add(uint32_t id, const char* name) {
    reload::keep(epok_kept_names);
    constexpr uint32_t slots = sizeof table.ids / sizeof *table.ids;
    uint32_t slot = id % slots;
    for (; table.ids[slot]; slot = (slot + 1) % slots)
        if (table.ids[slot] == id) return;
    // A quarter of the slots stay empty, so that a search is short.
    if (table.count == slots * 3 / 4) return;
    uint32_t end = table.used;
    do {
        if (end == sizeof table.chars) return;
    } while ((table.chars[end++] = *name++));
    table.used = end;
    table.ids[slot] = id;
    ++table.count;
}

} // namespace epok::names
