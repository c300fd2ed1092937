#include "epok/navigation/mesh.hpp"

namespace epok::navigation {
namespace {

/// How far a place may be past a wall. Ways run along walls, and rounding must not stop them.
constexpr int32_t tolerance = 2;

int32_t outside(int32_t value, int32_t low, int32_t high) {
    return value < low ? low - value : value > high ? value - high : 0;
}

/// The polygon, other than `previous`, beyond an edge that ends at `corner`.
uint32_t opening_at(const Polygon& polygon, Point corner, uint32_t previous) {
    const auto is_at = [corner](Point end) { return (end - corner).length() <= 2 * tolerance; };
    for (const Edge *edge = polygon.edges.get(), *const end = edge + polygon.edge_count;
         edge != end; ++edge) {
        const bool is_open = edge->neighbour != no_polygon && edge->neighbour != previous;
        if (is_open && (is_at(edge[0].start) || is_at(edge[1].start))) return edge->neighbour;
    }
    return no_polygon;
}

/// Looks for the polygon that is nearest to a point.
struct Finder {
    const Mesh& mesh;
    const Point point;
    const int32_t height;
    const uint32_t island;
    Mesh::Nearest best;

    void visit(uint32_t index) {
        const Polygon& polygon = mesh.polygons[index];
        const Point low = polygon.low, high = polygon.high;
        if (outside(point.x, low.x, high.x) >= best.distance ||
            outside(point.z, low.z, high.z) >= best.distance)
            return;
        if (outside(height, polygon.bottom, polygon.top) >> Point::shift >= best.distance) return;
        if (island == Mesh::any_island || polygon.island == island) measure(index, polygon);
    }

    [[gnu::noinline]] void measure(uint32_t index, const Polygon& polygon) {
        const Point near = polygon.nearest(point);
        const int32_t rise = (height - polygon.height_at(near)) >> Point::shift;
        const int32_t distance = physics::rough_length((near - point).length(), rise);
        if (distance < best.distance) best.place = {index, near}, best.distance = distance;
        best.visited += 16;
    }
};

} // namespace

Point between(Point a, Point b, int32_t part, int32_t total) {
    if (part <= 0) return a;
    if (part >= total) return b;
    const int32_t share = physics::fraction(part, total) >> 1;
    const auto along = [share](int32_t length) { return (length * share + (1 << 14)) >> 15; };
    return a + Point{along(b.x - a.x), along(b.z - a.z)};
}

int32_t Polygon::height_at(Point point) const {
    if (triangle_count == 0) return bottom;
    // The triangle that the point is in, or else least far outside.
    const Triangle* best = triangles.get();
    int32_t best_depth = INT32_MIN;
    for (const Triangle *it = best, *const end = it + triangle_count; it != end; ++it) {
        const Point a = Point(it->corners[0]) - point, b = Point(it->corners[1]) - point,
                    c = Point(it->corners[2]) - point;
        const int32_t depth = lesser(cross(a, b), lesser(cross(b, c), cross(c, a)));
        if (depth > best_depth) best = it, best_depth = depth;
        if (depth >= 0) break;
    }
    const int32_t rise = dot(point - best->corners[0], {best->slope_x, best->slope_z});
    return lesser(greater(best->height + (rise >> Point::shift), bottom), top);
}

Point Polygon::nearest(Point point) const {
    Point best = point;
    int32_t least = INT32_MAX;
    for (const Edge *edge = edges.get(), *const end = edge + edge_count; edge != end; ++edge) {
        const Point a = edge[0].start, b = edge[1].start;
        if (cross(b - a, point - a) >= 0) continue;
        const Point on_edge = between(a, b, dot(point - a, b - a), dot(b - a, b - a));
        const int32_t square = dot(on_edge - point, on_edge - point);
        if (square < least) best = on_edge, least = square;
    }
    return best;
}

Mesh::Nearest Mesh::nearest(const Vec& position, uint32_t island) const {
    const Point point = point_at(position);
    Finder finder{*this, point, position.y, island, {}};
    const auto cell_along = [this](int32_t at) { return lesser(at >> cell_shift, columns - 1); };
    const uint32_t* cell = &cells[cell_along(point.z) * columns + cell_along(point.x)];
    // Most points are on the ground, and a near guess spares measuring the other polygons.
    for (int32_t limit = margin / 4; limit <= margin; limit *= 4) {
        finder.best.distance = limit;
        for (uint32_t entry = cell[0]; entry != cell[1]; ++entry) finder.visit(entries[entry]);
        finder.best.visited += cell[1] - cell[0];
        if (finder.best.distance < limit) return finder.best;
    }
    finder.best.distance = INT32_MAX;
    for (uint32_t index = 0; index < polygon_count; ++index) finder.visit(index);
    finder.best.visited += polygon_count;
    return finder.best;
}

bool Mesh::slide(Place& place, Point target) const {
    uint32_t previous = no_polygon;
    for (uint32_t crossings = 0; crossings < 12; ++crossings) {
        const Polygon& polygon = polygons[place.polygon];
        uint32_t beyond = no_polygon;
        bool is_blocked = false;
        const Edge* edge = polygon.edges.get();
        Point a = Point(edge->start) - target;
        for (const Edge* const end = edge + polygon.edge_count; edge != end; ++edge) {
            const Point b = Point(edge[1].start) - target;
            if (const int32_t depth = cross(a, b); depth < 0) [[unlikely]] {
                // An opening counts only if the target is in front of it, and not far to its side.
                const int32_t leeway = tolerance * (b - a).length();
                const int32_t aside = greater(dot(a, b - a), -dot(b, b - a));
                if (edge->neighbour != no_polygon && edge->neighbour != previous &&
                    aside <= 16 * leeway)
                    beyond = edge->neighbour;
                else
                    is_blocked |= depth < -leeway;
            }
            a = b;
        }
        if (beyond == no_polygon) {
            if (!is_blocked) return place.point = target, true;
            // Past a wall's corner, the target may be behind every opening that leads to it.
            place.point = polygon.nearest(target);
            beyond = opening_at(polygon, place.point, previous);
            if (beyond == no_polygon) return false;
        }
        previous = place.polygon;
        place.polygon = beyond;
    }
    place.point = polygons[place.polygon].nearest(target);
    return false;
}

} // namespace epok::navigation
