// The ground on which an agent's centre may be, as convex polygons that share their edges.
// `psxtask_assets::navigation` writes it.
#pragma once

#include "epok/assets.hpp"
#include "epok/physics/geometry.hpp"

namespace epok::navigation {

using physics::greater;
using physics::lesser;
using physics::magnitude;
using physics::Vec;

/// A place or a step on the ground, in 64ths of a metre. A mesh is small enough for products of two
/// to fit in a word.
struct Point {
    static constexpr int32_t shift = 6, metre = 64;

    int32_t x, z;

    constexpr Point operator+(Point other) const { return {x + other.x, z + other.z}; }
    constexpr Point operator-(Point other) const { return {x - other.x, z - other.z}; }
    constexpr bool operator==(const Point&) const = default;
    /// To within 3%.
    constexpr int32_t length() const { return physics::rough_length(x, z); }
};

/// Positive if `b` leads to the left of `a`, where left is the inside of a polygon's edge.
constexpr int32_t cross(Point a, Point b) { return a.x * b.z - a.z * b.x; }
constexpr int32_t dot(Point a, Point b) { return a.x * b.x + a.z * b.z; }

/// The point that is `part / total` of the way from `a` to `b`, and not beyond either.
Point between(Point a, Point b, int32_t part, int32_t total);

/// A point as it is stored: halves of a word, since a word loads as fast as one of them.
struct PackedPoint {
    uint32_t x_z;

    constexpr operator Point() const { return {int32_t(x_z & 0xffff), int32_t(x_z >> 16)}; }
    static constexpr PackedPoint of(Point point) { return {uint32_t(point.x | point.z << 16)}; }
};

inline constexpr uint32_t no_polygon = 0xffff;

/// It ends where the next begins. One more follows a polygon's last, to close it.
struct Edge {
    PackedPoint start;
    /// The polygon beyond it, or `no_polygon` at a wall or a drop.
    uint32_t neighbour;
};

/// A piece of ground that is not level.
struct Triangle {
    PackedPoint corners[3];
    /// The raw height of the first corner, and the raw rise in a metre along x and z.
    int32_t height;
    int16_t slope_x, slope_z;
};

struct Polygon {
    /// The box around it. Heights are raw values.
    PackedPoint low, high;
    int32_t bottom, top;
    Relative<Edge> edges;
    Relative<Triangle> triangles;
    uint8_t edge_count;
    /// 0 if it is level.
    uint8_t triangle_count;
    /// There is a way between two polygons if, and only if, they have the same.
    uint16_t island;

    /// The raw height of the ground at a point in or near it.
    int32_t height_at(Point point) const;
    Point nearest(Point point) const;
};

/// A point in a polygon.
struct Place {
    uint32_t polygon = no_polygon;
    Point point{};
};

struct Mesh {
    static constexpr uint32_t max_polygons = 2048;
    /// A cell lists the polygons that are this near to it.
    static constexpr int32_t margin = 2 * Point::metre;
    static constexpr uint32_t any_island = UINT32_MAX;

    /// The raw x and z of the point (0, 0).
    int32_t origin_x, origin_z;
    uint32_t polygon_count;
    /// The grid is square, and its cells are `1 << cell_shift` points wide.
    uint16_t columns, cell_shift;
    Relative<Polygon> polygons;
    /// For each cell by row, and one past the last: the index of its first entry.
    Relative<uint32_t> cells;
    Relative<uint16_t> entries;

    /// The point under a raw position in the level's space, or the nearest that can be stored.
    Point point_at(const Vec& position) const {
        const auto along = [](int32_t raw) {
            return lesser(greater((raw + 32) >> Point::shift, 0), INT16_MAX);
        };
        return {along(position.x - origin_x), along(position.z - origin_z)};
    }
    Vec position_of(Point point, int32_t height) const {
        return {origin_x + (point.x << Point::shift), height, origin_z + (point.z << Point::shift)};
    }

    struct Nearest {
        Place place;
        /// In points, with the difference in height.
        int32_t distance = INT32_MAX;
        /// How many polygons were looked at.
        uint32_t visited = 0;
    };
    Nearest nearest(const Vec& position, uint32_t island = any_island) const;

    /// Whether there is a way from a place to the position that `goal` is nearest to.
    bool leads_to(const Place& start, const Nearest& goal) const {
        return goal.distance < margin &&
               polygons[goal.place.polygon].island == polygons[start.polygon].island;
    }

    /// Moves a place a short way to `target`, or along the wall that is in the way. It is false in
    /// that case.
    bool slide(Place& place, Point target) const;
};

} // namespace epok::navigation
