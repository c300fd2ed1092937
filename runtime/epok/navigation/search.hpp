// A* over a mesh's polygons, a few at a time. All agents share the one search, and take turns.
//
// It runs from the goal toward the agent. So each polygon that it has reached knows the next one on
// the way, and the agent can go on walking until the search meets it.
#pragma once

#include "epok/navigation/mesh.hpp"

namespace epok::navigation {

/// The first corners of a way.
struct Corners {
    static constexpr uint32_t capacity = 8;

    PackedPoint points[capacity];
    uint8_t count = 0;
    /// Whether the last is the goal.
    bool is_whole = false;
};

namespace search {

/// Starts on the way to `goal` from around `start`, which must be on the same island.
void begin(const Mesh& mesh, const Place& goal, Point start);

/// Whether the way from this polygon is known.
bool has_reached(uint32_t polygon);

/// Looks beyond one more polygon. It is false if none is left.
bool step();

/// Pulls the way taut from a place that has been reached. `visited` counts the edges looked at.
Corners corners_from(Place start, uint32_t& visited);

} // namespace search
} // namespace epok::navigation
