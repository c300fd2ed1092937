#include "epok/physics/broad_phase.hpp"

namespace epok::physics::broad_phase {
namespace {

constexpr uint32_t side = 32, entry_count = 2048;
/// A collider over more cells than this is cheaper to offer to every search.
constexpr uint32_t most_cells = 32;

/// The first entry of each.
uint16_t cells[side][side];
/// Entries that were given back, chained through `sibling`, and those never used.
uint32_t first_free, first_unused = 1, entries_in_use = 1;

uint32_t cell_count(Cells range) {
    const uint32_t size = (range.last & 0xffff0000) - (range.first & 0xffff0000);
    const uint32_t columns = uint16_t(range.last - range.first), rows = size >> 16;
    return (columns | rows) < side ? (columns + 1) * (rows + 1) : UINT32_MAX;
}

/// Visits the first entry of each cell of a range, with the range's `Starts` there.
template <class Visit>
[[gnu::always_inline]] inline void each_cell(Cells range, const Visit& visit) {
    const uint32_t last_row = (range.last >> 16) % side, last_column = range.last % side;
    uint32_t row_starts = Entry::InRow;
    for (uint32_t row = (range.first >> 16) % side;; row = (row + 1) % side, row_starts = 0) {
        uint32_t starts = row_starts | Entry::InColumn;
        for (uint32_t column = range.first % side;;
             column = (column + 1) % side, starts = row_starts) {
            visit(cells[row][column], starts);
            if (column == last_column) break;
        }
        if (row == last_row) break;
    }
}

Colliders& list_of(Collider::Placement::Listing list) {
    using enum Collider::Placement::Listing;
    return list == Fresh ? fresh : list == Moving ? moving : stationary;
}

} // namespace

Entry entries[entry_count];
constinit Colliders fresh, moving, stationary;
constinit WideColliders wide;
bool has_solid_shapes;

void enlist(Collider& collider, Collider::Placement::Listing list) {
    if (collider.placed.list) list_of(collider.placed.list).remove(collider);
    collider.placed.list = list;
    if (list) list_of(list).append(collider);
}

void remove(Collider& collider) {
    Collider::Placement& placed = collider.placed;
    if (placed.is_wide) wide.remove(collider);
    placed.is_wide = false;
    if (placed.entry == 0) return;
    uint32_t own = placed.entry, freed = first_free, count = 0;
    each_cell(placed.cells, [&](uint16_t& first, uint32_t) {
        const Entry::Links links = entries[own].links;
        if (first == own) {
            first = links.next;
        } else {
            Entry* before = &entries[first];
            while (before->links.next != own) before = &entries[before->links.next];
            before->links.next = links.next;
        }
        entries[own].links = {0, 0, freed};
        freed = own;
        own = links.sibling;
        ++count;
    });
    first_free = freed;
    entries_in_use -= count;
    placed.entry = 0;
    // No bounds have these, so the next update files it again.
    placed.cells = {1, 0};
}

void refile(Collider& collider, uint32_t first_cell, uint32_t last_cell) {
    const Cells range = {first_cell, last_cell};
    remove(collider);
    Collider::Placement& placed = collider.placed;
    placed.cells = range;
    const uint32_t count = cell_count(range);
    if (placed.is_terrain || count > most_cells || entries_in_use + count > entry_count) {
        placed.is_wide = true;
        return wide.append(collider);
    }
    entries_in_use += count;
    const bool is_stationary = placed.list == Collider::Placement::Stationary;
    const bool goes_first = placed.listens && !is_stationary;
    const auto goes_after = [is_stationary](uint32_t index) {
        if (index == 0 || is_stationary) return index != 0;
        const Collider::Placement& other = entries[index].collider->placed;
        return other.listens && other.list != Collider::Placement::Stationary;
    };
    Entry* previous = nullptr;
    each_cell(range, [&](uint16_t& first, uint32_t starts) {
        const uint32_t own = first_free ? first_free : first_unused++;
        first_free = entries[own].links.sibling;
        if (!goes_first && goes_after(first)) {
            Entry* last = &entries[first];
            while (goes_after(last->links.next)) last = &entries[last->links.next];
            entries[own] = {&collider, {starts, last->links.next, 0}};
            last->links.next = own;
        } else {
            entries[own] = {&collider, {starts, first, 0}};
            first = own;
        }
        if (previous)
            previous->links.sibling = own;
        else
            placed.entry = own;
        previous = &entries[own];
    });
}

void Search::each(void (*visit)(Collider&, const void*), const void* argument) const {
    for (Collider& collider : wide)
        if (accepts(collider)) visit(collider, argument);
    if (is_for_solids ? has_solid_shapes : entries_in_use > 1) each_in_cells(visit, argument);
}

[[gnu::noinline]] void Search::each_in_cells(void (*visit)(Collider&, const void*),
                                             const void* argument) const {
    const auto offer = [&](Collider& collider) {
        if (accepts(collider)) visit(collider, argument);
    };
    const Cells range = cells_of(bounds, is_2d);
    if (cell_count(range) <= most_cells) {
        each_cell(range, [&](uint32_t first, uint32_t starts) { each_from(first, starts, offer); });
        return;
    }
    const Colliders* const lists[] = {&stationary, &moving, &fresh};
    for (const Colliders* list : lists)
        for (Collider& collider : *list)
            if (!collider.placed.is_wide) offer(collider);
}

} // namespace epok::physics::broad_phase
