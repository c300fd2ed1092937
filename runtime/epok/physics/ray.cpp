// Seen along the ray, the ray is a point, and it meets the triangles that surround that point. A
// vertex is seen at the same place by each of its triangles, so no ray slips between two.

#include "epok/physics/ray.hpp"

#include "epok/physics/collision_mesh.hpp"

namespace epok::physics {
namespace {

constexpr int32_t radius = Sweep::ray_radius, slope_bits = 15;
/// Where the x, y and z of a vertex are among its halves.
constexpr int32_t half_of(int32_t axis) { return axis == 0 ? 0 : 3 - axis; }

struct Point {
    int32_t u, v;
};

/// Whether the ray passes outside an edge by more than its radius.
[[gnu::always_inline]] inline bool is_outside(Point from, Point to) {
    const int64_t area = product(from.u, to.v) - product(from.v, to.u);
    return area < 0 &&
           area < -int64_t{radius} * (magnitude(to.u - from.u) + magnitude(to.v - from.v));
}

[[gnu::always_inline]] inline bool is_aside(int32_t a, int32_t b, int32_t c) {
    return ((radius - a) & (radius - b) & (radius - c)) < 0 ||
           ((a + radius) & (b + radius) & (c + radius)) < 0;
}

class Tracer {
public:
    Tracer(Sweep& ray, Collider& collider, const CollisionMesh& mesh, const Vec& start);

    void test(const uint32_t* entry, const uint32_t* end) const;

private:
    using Half [[gnu::may_alias]] = uint16_t;

    /// One of the two axes across the ray. The ray goes farthest along the third.
    struct Axis {
        /// This coordinate of the first vertex.
        const Half* coordinates;
        /// The ray's, against the third axis.
        int32_t slope, intercept;
    };

    void meet(const CollisionMesh::Face& face) const;

    Sweep& ray_;
    Collider& collider_;
    const CollisionMesh& mesh_;
    /// From the mesh's least corner.
    const Vec start_;
    const Half* depths_;
    Axis across_[2];
};

[[gnu::always_inline]] inline Tracer::Tracer(Sweep& ray, Collider& collider,
                                             const CollisionMesh& mesh, const Vec& start)
    : ray_(ray), collider_(collider), mesh_(mesh), start_(start) {
    const int32_t motion[] = {ray.motion.x, ray.motion.y, ray.motion.z};
    const int32_t from[] = {start.x, start.y, start.z};
    const Vec size = ray.motion.absolute();
    const int32_t length = size.largest(), depth = size.x == length ? 0 : size.y == length ? 1 : 2;
    const auto* halves = reinterpret_cast<const Half*>(mesh.vertices.get());
    depths_ = halves + half_of(depth);
    // In this order, the fronts that face the ray are counter-clockwise.
    const int32_t turn = motion[depth] < 0 ? 1 : 2;
    int32_t axis = depth;
#pragma GCC unroll 1
    for (Axis& across : across_) {
        if ((axis += turn) > 2) axis -= 3;
        int32_t slope = fraction(magnitude(motion[axis]), length) >> (whole_bits - slope_bits);
        if ((motion[axis] ^ motion[depth]) < 0) slope = -slope;
        across = {halves + half_of(axis), slope,
                  from[axis] - int32_t(product(from[depth], slope) >> slope_bits)};
    }
}

[[gnu::noinline]] void Tracer::test(const uint32_t* entry, const uint32_t* end) const {
    const CollisionMesh::Face* const faces = mesh_.faces.get();
    const uint32_t shift = mesh_.vertex_shift;
    for (; entry != end; ++entry) {
        const CollisionMesh::Face& face = faces[*entry >> 16];
        const uint32_t a = 4 * (face.a_b & 0xffff), b = 4 * (face.a_b >> 16),
                       c = 4 * (face.c_x & 0xffff);
        const int32_t a_depth = depths_[a], b_depth = depths_[b], c_depth = depths_[c];
        const auto seen = [shift](const Axis& axis, uint32_t vertex, int32_t depth) {
            return (axis.coordinates[vertex] << shift) - axis.intercept -
                   (depth * axis.slope >> (slope_bits - shift));
        };
        const auto& [u, v] = across_;
        const int32_t a_u = seen(u, a, a_depth), b_u = seen(u, b, b_depth),
                      c_u = seen(u, c, c_depth);
        if (is_aside(a_u, b_u, c_u)) continue;
        const int32_t a_v = seen(v, a, a_depth), b_v = seen(v, b, b_depth),
                      c_v = seen(v, c, c_depth);
        if (is_aside(a_v, b_v, c_v) || is_outside({a_u, a_v}, {b_u, b_v}) ||
            is_outside({b_u, b_v}, {c_u, c_v}) || is_outside({c_u, c_v}, {a_u, a_v}))
            continue;
        meet(face);
    }
}

/// For a face that the ray's line passes through.
[[gnu::noinline]] void Tracer::meet(const CollisionMesh::Face& face) const {
    const Vec normal = face.normal();
    const Vec corner = mesh_.vertices[face.a_b & 0xffff].position(mesh_.vertex_shift);
    const int32_t height = -along(corner - start_, normal), approach = -along(ray_.motion, normal);
    const int32_t gap = height - radius;
    if (height < 0 || approach <= greater(gap, 0)) return;
    const int32_t time = fraction(greater(gap, 0), approach);
    if (time < ray_.impact.time) ray_.impact = {&collider_, {normal, gap, approach}, time};
}

} // namespace

void trace_ray(Sweep& ray, Collider& collider, const CollisionMesh& mesh, const Vec& origin) {
    const Vec motion = ray.motion, start = ray.start - origin - mesh.bounds.min;
    if (motion.is_zero()) return;
    const Tracer tracer(ray, collider, mesh, start);

    // The ray is taken in equal steps, so that it looks no farther than what it hits.
    const int32_t longest = 3 << mesh.quarter_shift;
    const int32_t length = greater(magnitude(motion.x), magnitude(motion.z));
    int32_t halvings = 0;
    while (halvings < 7 && length >> halvings > longest) ++halvings;
    const Vec stride = {motion.x >> halvings, motion.y >> halvings, motion.z >> halvings};
    // The margin covers what the strides have lost by rounding.
    Bounds box = Bounds::swept(start, start + stride, Vec{} + (radius + (1 << halvings)));
    const Vec size = mesh.bounds.max - mesh.bounds.min;
    for (int32_t time = 0; time < ray.impact.time; time += whole >> halvings) {
        const Vec low = greater(box.min, {}), high = lesser(box.max, size);
        if (low.y <= high.y && low.x <= high.x && low.z <= high.z)
            mesh.search(low, high, [&](const uint32_t* first, const uint32_t* end) {
                tracer.test(first, end);
            });
        box = {box.min + stride, box.max + stride};
    }
}

} // namespace epok::physics
