#include "epok/physics/step.hpp"

#include "epok/core/system.hpp"
#include "epok/physics/broad_phase.hpp"
#include "epok/physics/contacts.hpp"

namespace epok::physics {
namespace {

using Placement = Collider::Placement;

/// Whether there has been one in this scene. A loose shape moves with no body of its own.
bool has_stationary_listeners, has_loose_shapes;

void place_anew(Collider& collider, Placement::Listing list) {
    broad_phase::enlist(collider, list);
    collider.placed.forget_past();
    collider.place();
    if (!collider.is_enabled()) collider.placed.forget_past();
}

/// A `begin_play` may move its actor, and a bullet's first tick is already swept from there.
void place_fresh(Fixed) {
    while (Collider* collider = broad_phase::fresh.first()) {
        const bool stays = collider->stationary;
        place_anew(*collider, stays ? Placement::Stationary : Placement::Moving);
        if (stays) broad_phase::refile(*collider);
        has_stationary_listeners |= stays && collider->placed.listens;
        has_loose_shapes |= !stays && !collider->placed.has_body && !collider->placed.is_terrain;
    }
}

/// Sweeps `mover` along its way as `obstacle` sees it.
[[gnu::noinline]] Impact meeting(const Collider& mover, Collider& obstacle) {
    const Vec motion = mover.placed.motion() - obstacle.placed.motion();
    Sweep sweep(mover.placed.shape, mover.placed.center - motion, motion, Sweep::Inside::Report);
    obstacle.obstruct(sweep);
    return sweep.impact;
}

[[gnu::noinline]] void test_terrain(Collider& shape, Collider& terrain) {
    if (shape.placed.motion().is_zero()) return;
    if (const Impact impact = meeting(shape, terrain)) contacts::note(shape, terrain, impact.time);
}

[[gnu::noinline]] void test_way(Collider& a, Collider& b, bool overlap) {
    const Impact impact = meeting(a, b);
    // Leaving an overlap is a meeting only if it is news, as for a bullet fired at point-blank
    // range.
    const bool is_parting = impact.starts_inside() && contacts::have_met(a, b);
    if (overlap || (impact && !is_parting)) contacts::note(a, b, impact.time);
}

/// For two colliders whose bounds overlap.
[[gnu::noinline]] void test(Collider& a, Collider& b) {
    const uint32_t noticing = contacts::noticing(a, b);
    if (noticing == 0 || a.placed.is_2d != b.placed.is_2d ||
        &a.owner().outermost() == &b.owner().outermost() || !a.is_enabled() || !b.is_enabled())
        return;
    if (b.placed.is_terrain) return test_terrain(a, b);

    const Shape both = a.placed.shape + b.placed.shape;
    const bool overlap = both.contains(a.placed.center - b.placed.center);
    if (overlap && contacts::renew(a, b, noticing)) return;
    // So short a way can only graze a corner.
    const int32_t thinnest = lesser(both.reach.x, lesser(both.reach.y, both.reach.z));
    if ((a.placed.motion() - b.placed.motion()).span() > thinnest / 4)
        return test_way(a, b, overlap);
    if (overlap) contacts::note(a, b, whole);
}

/// Each pair in a cell is found by the one that comes first there. Of the listeners, only
/// stationary ones can come after a collider that does not listen.
[[gnu::noinline]] void find_contacts_in_cells() {
    const bool all_look = has_stationary_listeners;
    for (Collider& a : broad_phase::moving) {
        if (!all_look && !a.placed.listens) continue;
        for (uint32_t own = a.placed.entry; own != 0;) {
            const auto links = broad_phase::entries[own].links;
            own = links.sibling;
            broad_phase::each_from(links.next, links.starts, [&](Collider& b) {
                if (a.placed.bounds.overlaps(b.placed.bounds)) [[unlikely]]
                    test(a, b);
            });
        }
    }
}

[[gnu::noinline]] void find_contacts_of_wide() {
    for (Collider& wide : broad_phase::wide) {
        if (!wide.is_enabled()) continue;
        const Bounds bounds = wide.placed.bounds;
        const auto meet = [&](Collider& other) {
            if (bounds.overlaps(other.placed.bounds)) test(other, wide);
        };
        if (wide.placed.is_terrain) {
            // A body reports the terrain that it hits, and what stands still runs into none.
            if (!has_loose_shapes) continue;
            for (Collider& other : broad_phase::moving)
                if (!other.placed.has_body && !other.placed.is_terrain) meet(other);
            continue;
        }
        // Of two wide shapes that both move, the later finds the earlier.
        bool is_earlier = true;
        for (Collider& other : broad_phase::moving) {
            is_earlier &= &other != &wide;
            if (!other.placed.is_wide || (is_earlier && !other.placed.is_terrain)) meet(other);
        }
        if (wide.placed.list == Placement::Stationary) continue;
        for (Collider& other : broad_phase::stationary)
            if (!other.placed.is_wide) meet(other);
    }
}

void step(Fixed delta_seconds) {
    place_fresh(delta_seconds);
    Collider::place_moving();
    if (move_bodies_3d) move_bodies_3d(delta_seconds);
    if (move_bodies_2d) move_bodies_2d(delta_seconds);
    find_contacts_in_cells();
    find_contacts_of_wide();
    contacts::deliver();
}

void end_scene() {
    contacts::clear();
    broad_phase::has_solid_shapes = has_stationary_listeners = has_loose_shapes = false;
}

constinit System before_scripts{"colliders", Stage::Input, place_fresh};
constinit System after_scripts{"collision", Stage::Physics, step, end_scene};

} // namespace

void (*move_bodies_3d)(Fixed delta_seconds), (*move_bodies_2d)(Fixed delta_seconds);

void start_stepping() {
    before_scripts.enable();
    after_scripts.enable();
}

void forget_way(Collider& collider) {
    place_anew(collider, Placement::Fresh);
    broad_phase::refile(collider);
}

} // namespace epok::physics
