// Seen along the ray, the ray is a point, and it meets the triangles that surround that point. A
// vertex is seen at the same place by each of its triangles, so no ray slips between two.

#include "epok/physics/ray.hpp"

#include "epok/physics/collision_mesh.hpp"

namespace epok::physics {
namespace {

constexpr int32_t radius = Sweep::ray_radius, slope_bits = 15;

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
    /// An axis of the world: the ray's motion and start along it, and its half of a vertex.
    struct Part {
        int32_t motion, start, half;
    };
    Part depth = {ray.motion.x, start.x, 0}, u = {ray.motion.y, start.y, 2},
         v = {ray.motion.z, start.z, 1};
    const int32_t length = ray.motion.absolute().largest();
    while (magnitude(depth.motion) != length) {
        const Part was_first = depth;
        depth = u, u = v, v = was_first;
    }
    // In this order, the fronts that face the ray are counter-clockwise.
    if (depth.motion > 0) swap(u, v);

    const auto* halves = reinterpret_cast<const Half*>(mesh.vertices.get());
    const auto across = [&](const Part& part) __attribute__((always_inline)) {
        int32_t slope = fraction(magnitude(part.motion), length) >> (whole_bits - slope_bits);
        if ((part.motion ^ depth.motion) < 0) slope = -slope;
        return Axis{halves + part.half, slope, part.start - part_of(depth.start, 2 * slope)};
    };
    depths_ = halves + depth.half;
    across_[0] = across(u), across_[1] = across(v);
}

[[gnu::always_inline]] inline void Tracer::test(const uint32_t* entry, const uint32_t* end) const {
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

void test_entries(void* tracer, const uint32_t* first, const uint32_t* end) {
    static_cast<const Tracer*>(tracer)->test(first, end);
}

} // namespace

void trace_ray(Sweep& ray, Collider& collider, const CollisionMesh& mesh, const Vec& origin) {
    const Vec motion = ray.motion, start = ray.start - origin - mesh.bounds.min;
    if (motion.is_zero()) return;
    Tracer tracer(ray, collider, mesh, start);

    // The ray is taken in equal steps, so that it looks no farther than what it hits.
    const int32_t longest = 3 << mesh.quarter_shift;
    const int32_t length = greater(magnitude(motion.x), magnitude(motion.z));
    int32_t halvings = 0;
    while (halvings < 7 && length >> halvings > longest) ++halvings;
    const Vec stride = {motion.x >> halvings, motion.y >> halvings, motion.z >> halvings};
    // The margin covers what the strides have lost by rounding.
    Bounds box = Bounds::swept(start, start + stride, Vec{} + (radius + (1 << halvings)));
    for (int32_t time = 0;;) {
        mesh.search(box, test_entries, &tracer);
        if ((time += whole >> halvings) >= ray.impact.time) return;
        box = {box.min + stride, box.max + stride};
    }
}

} // namespace epok::physics
