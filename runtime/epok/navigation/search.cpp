#include "epok/navigation/search.hpp"

namespace epok::navigation::search {
namespace {

struct Node {
    /// Where the way leaves this polygon, and its length from there.
    PackedPoint exit;
    uint32_t cost;
    /// The polygon that it leads into.
    uint16_t next;
    /// `open` if this search has found the polygon, and one more once it has looked beyond it.
    uint16_t stamp;
};

/// An estimate of a whole way's length, above the index of a polygon on it.
using Candidate = uint32_t;
constexpr uint32_t index_bits = 11, longest_way = UINT32_MAX >> index_bits;
static_assert(Mesh::max_polygons == 1 << index_bits);

const Mesh* mesh;
Point start;
uint16_t open;
Node nodes[Mesh::max_polygons];
/// A binary heap of the open polygons, from index 1, with the least estimate first.
Candidate heap[Mesh::max_polygons + 1];
uint32_t heap_size;

uint32_t polygon_of(Candidate candidate) { return candidate % Mesh::max_polygons; }

void raise(uint32_t at, Candidate candidate) {
    for (; at > 1 && heap[at / 2] > candidate; at /= 2) heap[at] = heap[at / 2];
    heap[at] = candidate;
}

uint32_t take_best() {
    const Candidate best = heap[1], last = heap[heap_size--];
    uint32_t at = 1;
    for (uint32_t child; (child = 2 * at) <= heap_size; at = child) {
        child += child < heap_size && heap[child + 1] < heap[child];
        if (last <= heap[child]) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return polygon_of(best);
}

/// Keeps a way from `polygon`, unless a better one is known.
void offer(uint32_t polygon, uint32_t next, Point exit, uint32_t cost) {
    const uint32_t estimate = lesser(cost + (start - exit).length(), longest_way);
    const Candidate candidate = estimate << index_bits | polygon;
    Node& node = nodes[polygon];
    uint32_t at = 1;
    if (node.stamp == open) {
        while (polygon_of(heap[at]) != polygon) ++at;
        if (heap[at] <= candidate) return;
    } else {
        at = ++heap_size;
    }
    node = {PackedPoint::of(exit), cost, uint16_t(next), open};
    raise(at, candidate);
}

/// The point of an edge that makes the way from `from` to the start shortest. Edges' middles would
/// lead ways astray in large polygons.
Point crossing(Point a, Point b, Point from) {
    const Point along = b - a;
    // This also holds for a start on the near side, which is as good as its mirror image.
    const uint32_t near = magnitude(cross(along, from - a)),
                   far = magnitude(cross(along, start - a));
    const int32_t share = near ? physics::fraction(near, near + far) : 0;
    const int32_t part = dot(along, from - a) + physics::part_of(dot(along, start - from), share);
    return between(a, b, part, dot(along, along));
}

/// The edge by which the way leaves a polygon, or null in the goal's.
const Edge* exit_of(uint32_t polygon) {
    const uint32_t next = nodes[polygon].next;
    if (next == no_polygon) return nullptr;
    const Edge* edge = mesh->polygons[polygon].edges.get();
    while (edge->neighbour != next) ++edge;
    return edge;
}

/// Narrows the view from `apex` by each opening on the way, until one lies wholly to a side of it.
/// The way then turns at that side's corner. It is true if the goal is in view instead.
bool advance_to_corner(Place& apex, uint32_t& visited) {
    Place left, right;
    for (uint32_t polygon = apex.polygon;; polygon = nodes[polygon].next) {
        ++visited;
        const Edge* edge = exit_of(polygon);
        const Point new_right = edge ? edge[0].start : nodes[polygon].exit;
        const Point new_left = edge ? edge[1].start : nodes[polygon].exit;
        const Point to_right = new_right - apex.point, to_left = new_left - apex.point;
        const uint32_t next = nodes[polygon].next;
        if (left.polygon == no_polygon) {
            // An opening that the apex is in, or has passed by rounding, does not narrow the view.
            const bool is_in = cross(to_right, to_left) <= 0 && dot(to_right, to_left) <= 0;
            if (edge && is_in) continue;
            left = {next, new_left}, right = {next, new_right};
        } else if (cross(left.point - apex.point, to_right) > 0 &&
                   cross(right.point - apex.point, to_right) >= 0) {
            return apex = left, false;
        } else if (cross(right.point - apex.point, to_left) < 0 &&
                   cross(left.point - apex.point, to_left) <= 0) {
            return apex = right, false;
        } else {
            if (cross(right.point - apex.point, to_right) >= 0) right = {next, new_right};
            if (cross(left.point - apex.point, to_left) <= 0) left = {next, new_left};
        }
        if (!edge) return apex = {polygon, new_left}, true;
    }
}

} // namespace

void begin(const Mesh& searched, const Place& goal, Point from) {
    mesh = &searched;
    start = from;
    if ((open += 2) == 0) {
        for (Node& node : nodes) node.stamp = 0;
        open = 2;
    }
    heap_size = 0;
    offer(goal.polygon, no_polygon, goal.point, 0);
}

bool has_reached(uint32_t polygon) { return nodes[polygon].stamp == open + 1; }

bool step() {
    if (heap_size == 0) return false;
    const uint32_t index = take_best();
    Node& node = nodes[index];
    const uint32_t closed = node.stamp = open + 1;
    const Point from = node.exit;
    const Polygon& polygon = mesh->polygons[index];
    const Edge* edge = polygon.edges.get();
    for (const Edge* const end = edge + polygon.edge_count; edge != end; ++edge) {
        const uint32_t neighbour = edge->neighbour;
        if (neighbour == no_polygon || nodes[neighbour].stamp == closed) continue;
        const Point exit = crossing(edge[0].start, edge[1].start, from);
        offer(neighbour, index, exit, node.cost + (exit - from).length());
    }
    return true;
}

Corners corners_from(Place apex, uint32_t& visited) {
    Corners corners;
    while (!corners.is_whole && corners.count < Corners::capacity) {
        corners.is_whole = advance_to_corner(apex, visited);
        corners.points[corners.count++] = PackedPoint::of(apex.point);
    }
    return corners;
}

} // namespace epok::navigation::search
