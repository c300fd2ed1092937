// Finds the colliders near a box without looking at the others.
//
// Space is cut into cells, which repeat so that the world needs no edges. Each cell lists the
// colliders that reach into it, and a collider is filed anew only when it reaches other cells.
// Columns go by x and rows by y + z, which spreads out games on the ground and games on a wall.
#pragma once

#include "epok/physics/collider.hpp"

namespace epok::physics::broad_phase {

/// A collider in one cell. Links are indices, and 0 ends a list.
struct Entry {
    /// Two colliders that share several cells both start in just one of them, between them.
    enum Starts : uint32_t { InColumn = 1, InRow = 2, InBoth = 3 };

    Collider* collider;
    struct Links {
        uint32_t starts : 2;
        /// The next collider in the cell: first listeners, then others, then the stationary.
        uint32_t next : 14;
        /// The collider's next cell.
        uint32_t sibling : 16;
    } links;
};

extern Entry entries[];

using Colliders = List<Collider, &Collider::link>;
using WideColliders = List<Collider, &Collider::wide_link>;

/// Every collider in play is in one of these. The fresh have just appeared or jumped.
extern Colliders fresh, moving, stationary;
/// Those that are in no cell: terrain, large shapes, and any for which no entries are left.
extern WideColliders wide;

/// Cells are 2 by 4 metres, or 32 pixels square.
[[gnu::always_inline]] inline Cells cells_of(const Bounds& box, bool is_2d) {
    const auto cell = [is_2d](const Vec& v) -> uint32_t {
        return is_2d ? (v.x >> 17 & 0xffff) | v.y >> 17 << 16
                     : (v.x >> 13 & 0xffff) | (v.y + v.z) >> 14 << 16;
    };
    return {cell(box.min), cell(box.max)};
}

/// Whether a box or sphere has been solid in this scene. Until then, bodies need not search the
/// cells.
extern bool has_solid_shapes;

/// False only if one collider at most is solid.
inline bool has_several_solids() { return has_solid_shapes || wide.first() != wide.last(); }

/// Moves the collider to the end of a list.
void enlist(Collider& collider, Collider::Placement::Listing list);

/// Takes the collider out of its cells, if it is in any.
void remove(Collider& collider);
void refile(Collider& collider, uint32_t first_cell, uint32_t last_cell);

inline void refile(Collider& collider) {
    refile(collider, collider.placed.cells.first, collider.placed.cells.last);
}

/// Sets a shape's centre and bounds for its way between two places, and files it under those.
[[gnu::always_inline]] inline void update(Collider& collider, const Vec& from, const Vec& to,
                                          const Vec& reach, bool is_2d) {
    Collider::Placement& placed = collider.placed;
    Bounds bounds{};
    // Finishing each axis before the next keeps all of this in registers.
    const auto cover = [&](int32_t Vec::*axis) __attribute__((always_inline)) {
        int32_t low = from.*axis, high = placed.center.*axis = to.*axis;
        if (high < low) swap(low, high);
        placed.bounds.min.*axis = bounds.min.*axis = low - reach.*axis;
        placed.bounds.max.*axis = bounds.max.*axis = high + reach.*axis;
    };
    cover(&Vec::x);
    cover(&Vec::y);
    cover(&Vec::z);
    const Cells range = cells_of(bounds, is_2d);
    if (range != placed.cells) [[unlikely]]
        refile(collider, range.first, range.last);
}

/// Visits the colliders of a cell from this entry on, but for those that a cell before has shown.
template <class Visit>
[[gnu::always_inline]] inline void each_from(uint32_t index, uint32_t starts, const Visit& visit) {
    while (index != 0) {
        const Entry& entry = entries[index];
        const Entry::Links links = entry.links;
        if ((links.starts | starts) == Entry::InBoth) visit(*entry.collider);
        index = links.next;
    }
}

/// The enabled colliders that overlap some bounds, and whose layers are in a mask.
struct Search {
    const Bounds& bounds;
    bool is_2d;
    uint32_t mask;
    /// Whose colliders are left out, with those of its owner and its children.
    const Actor& asker;
    bool is_for_solids;

    /// For what blocks a body's collider.
    static Search for_solids(const Collider& own, const Bounds& bounds) {
        return {bounds, own.placed.is_2d, own.mask, own.owner(), true};
    }

    bool accepts(const Collider& other) const {
        return (other.placed.is_solid || !is_for_solids) && (other.layers & mask) != 0 &&
               other.placed.bounds.overlaps(bounds) && other.placed.is_2d == is_2d &&
               other.is_enabled() && &other.owner().outermost() != &asker.outermost();
    }

    template <class Visit> void each(const Visit& visit) const {
        const auto call = [](Collider& found, const void* erased) {
            (*static_cast<const Visit*>(erased))(found);
        };
        each(call, &visit);
    }

    void each(void (*visit)(Collider&, const void*), const void* argument) const;
    void each_in_cells(void (*visit)(Collider&, const void*), const void* argument) const;
};

} // namespace epok::physics::broad_phase
