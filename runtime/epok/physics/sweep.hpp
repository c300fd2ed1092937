// A shape that moves in a straight line, and the first thing that it meets.
//
// Growing an obstacle by the shape turns the question into one about a point and a convex solid.
// The solid is given as planes, and the point is inside it while it is behind them all.
#pragma once

#include "epok/physics/geometry.hpp"

namespace epok {

class Collider;

namespace physics {

/// A side of a grown obstacle, as the moving point sees it.
struct Plane {
    Vec normal;
    /// How far in front of it the point starts; negative behind it.
    int32_t gap;
    /// How much of the gap the whole motion closes.
    int32_t approach;
};

/// What a sweep met.
struct Impact {
    /// Null if the way is clear.
    Collider* collider = nullptr;
    Plane plane{};
    /// When; negative if the sweep starts inside the obstacle, and `plane` is the nearest way out.
    int32_t time = whole;
    /// Two sides were reached at once, so a neighbouring obstacle's flat side is more truthful.
    bool is_corner = false;
    /// The y, from the shape's centre, of a point that touches, if one is known.
    int32_t height = INT32_MIN;

    explicit operator bool() const { return collider != nullptr; }
    bool starts_inside() const { return time < 0; }
};

class Sweep {
public:
    /// What to make of an obstacle that the shape starts inside.
    enum class Inside : uint8_t { Report, Ignore };

    /// A ray is a sphere this small, which cannot slip between two obstacles that touch.
    static constexpr int32_t ray_radius = 4;

    Sweep(const Shape& shape, const Vec& start, const Vec& motion, Inside inside)
        : shape(shape), start(start), motion(motion),
          bounds(Bounds::swept(start, start + motion, shape.reach)), inside_(inside) {}

    bool is_ray() const { return shape.radius == ray_radius && inside_ == Inside::Ignore; }

    void against_shape(Collider& collider, const Shape& obstacle, const Vec& center);
    /// The corners are given from `start`, and a triangle blocks only if that is in front of it.
    void against_triangles(Collider& collider, const Triangle* first, const Triangle* end);

    /// Covers the motion with a box for each `step` of its `length`, until `visit` has found an
    /// impact.
    template <class Visit> void march(int32_t step, int32_t length, const Visit& visit) {
        if (length <= step) return visit(Bounds{bounds.min + -1, bounds.max + 1});
        const int32_t stride = greater(fraction(step, length), whole / 256);
        Vec from = start;
        for (int32_t time = 0; time < whole && time <= greater(impact.time, 0);) {
            time += stride;
            const Vec to = start + (time < whole ? scaled(motion, time, whole_bits) : motion);
            visit(Bounds::swept(from, to, shape.reach + 1));
            from = to;
        }
    }

    /// The part of the motion that is free. It ends on an axial plane, and just short of others.
    Vec free_motion() const;

    const Shape shape;
    const Vec start, motion;
    const Bounds bounds;
    /// Triangles whose normals have a greater y are left out.
    int32_t flattest = unit;
    Impact impact;

private:
    class Passage;

    template <class Way> bool round_off(Passage& passage, int32_t radius, const Way& way_to) const;
    void against_triangle(Collider& collider, const Triangle& triangle, const Plane& face,
                          int32_t extent);
    bool passes_by(const Triangle& triangle, int32_t gap, int32_t approach, int32_t extent) const;
    bool bevel(Passage& passage, const Triangle& triangle) const;
    void offer(Collider& collider, const Passage& passage);

    Inside inside_;
};

} // namespace physics
} // namespace epok
