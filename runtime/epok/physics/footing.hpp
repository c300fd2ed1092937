// The quick way to walk: where a shape rests on the ground, a short stride from where it stands.
//
// One look at the surfaces nearby replaces a sweep across and another down. It gives up, and leaves
// the stride to those, at a ledge, a step or a wall.
#pragma once

#include "epok/physics/geometry.hpp"

namespace epok {

class Collider;

namespace physics {

class Footing {
public:
    /// `leeway` is how far the ground may rise or fall, and `margin` how much farther around to
    /// look at whether it is smooth. `up` is the sign of y that is up.
    [[gnu::always_inline]] Footing(const Shape& shape, const Vec& start, const Vec& stride,
                                   int32_t leeway, const Vec& margin, int32_t ground_limit,
                                   int32_t up)
        : shape(shape), center(start + stride), margin(margin),
          bounds(Bounds::around(center, shape.reach + Vec{0, leeway, 0} +
                                            greater(stride.absolute(), margin))),
          rise(-leeway), is_smooth(margin.x != 0), ground_limit_(ground_limit),
          slack_(stride.span() + leeway), leeway_(leeway), up_(up) {}

    void on_shape(Collider& collider, const Shape& obstacle, const Vec& obstacle_center);
    /// The corners are given from `center`. `are_all` if the collider has no others in `bounds`.
    void on_triangles(Collider& collider, const Triangle* first, const Triangle* end, bool are_all);

    /// Whether `ground` and `rise` hold, provided that no wall is in the way.
    bool is_found() const { return ground && rise <= leeway_ && !is_estimate_; }
    /// How far the shape can rise or fall from where it rests, and stay within `bounds`.
    int32_t headroom() const { return leeway_ + margin.y - magnitude(rise); }

    const Shape shape;
    /// Where the stride ends, at the height where it starts.
    const Vec center;
    const Vec margin;
    const Bounds bounds;

    /// The highest ground so far, and how far above `center` the shape rests on it.
    Collider* ground = nullptr;
    int32_t rise;
    /// Of the triangle that it rests on, and of all that it can rest on within the margin.
    Vec normal;
    Bounds normals = {Vec{} + unit, Vec{} + -unit};
    /// Whether there is only ground within the margin, and it has no gaps.
    bool is_smooth;
    /// Whether anything that is not ground came near.
    bool may_be_blocked = false;

private:
    struct Area;

    Area touched_area(const Triangle* first, const Triangle* end) const;
    int32_t box_rise(const Triangle& triangle) const;
    int32_t box_rise(Vec high, Vec low) const;
    int32_t sphere_rise(const Triangle& triangle, bool& is_estimate) const;
    void on_wall(const Triangle& triangle);

    const int32_t ground_limit_, slack_, leeway_, up_;
    /// A sphere rests so far out on an edge that its height is only roughly known.
    bool is_estimate_ = false;
};

} // namespace physics
} // namespace epok
