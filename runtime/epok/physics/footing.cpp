#include "epok/physics/footing.hpp"

namespace epok::physics {
namespace {

constexpr int32_t never = INT32_MIN;

/// How far a point must rise to lie on the triangle's plane.
[[gnu::always_inline]] inline int32_t rise_to_plane(const Triangle& triangle, const Vec& point) {
    constexpr int32_t far = INT32_MAX / unit;
    const Vec normal = triangle.normal;
    const int32_t depth =
        along(triangle.corners[0] - point, normal) + ((normal.x | normal.z) ? skin : 0);
    return greater(lesser(depth, far), -far) * unit / normal.y;
}

/// Seen from above: the edge's length times how far the point is outside it.
[[gnu::always_inline]] inline int64_t area_outside(const Vec& from, const Vec& to,
                                                   const Vec& point) {
    return product(from.x - point.x, to.z - point.z) - product(from.z - point.z, to.x - point.x);
}

} // namespace

/// The rise at which a box rests on the highest point of an edge that is under it.
[[gnu::always_inline]] inline int32_t Footing::box_rise(Vec high, Vec low) const {
    if (high.y < low.y) swap(high, low);
    const int32_t top = high.y + shape.reach.y;
    if (top <= rise) return never;
    // From the high end, the edge enters the box's footprint when it is within it on both axes.
    if (high.x < 0) high.x = -high.x, low.x = -low.x;
    if (high.z < 0) high.z = -high.z, low.z = -low.z;
    const int32_t width = shape.reach.x, depth = shape.reach.z;
    if (lesser(high.x, low.x) >= width || lesser(high.z, low.z) >= depth) return never;
    const int32_t across = high.x > width ? fraction(high.x - width, high.x - low.x) : 0;
    const int32_t deep = high.z > depth ? fraction(high.z - depth, high.z - low.z) : 0;
    const bool has_left = across >= deep
                              ? magnitude(high.z + part_of(low.z - high.z, across)) > depth + 1
                              : magnitude(high.x + part_of(low.x - high.x, deep)) > width + 1;
    if (has_left) return never;
    return high.y == low.y ? top : top - part_of(high.y - low.y, greater(across, deep)) + skin;
}

/// A box rests on its uphill corner, or, where that is beyond edges, on one of those.
[[gnu::noinline]] int32_t Footing::box_rise(const Triangle& triangle) const {
    const Vec &reach = shape.reach, &normal = triangle.normal;
    const Vec touch = {normal.x < 0 ? reach.x : -reach.x, -reach.y,
                       normal.z < 0 ? reach.z : -reach.z};
    const int32_t on_plane = rise_to_plane(triangle, touch);
    if (on_plane <= rise) return never;
    int32_t on_edges = never;
    bool is_beyond = false;
    const Vec* from = &triangle.corners[2];
    for (const Vec& to : triangle.corners) {
        if (area_outside(*from, to, touch) > 0) {
            on_edges = greater(on_edges, box_rise(*from, to));
            is_beyond = true;
        }
        from = &to;
    }
    return is_beyond ? lesser(on_edges, on_plane) : on_plane;
}

/// Beyond an edge, a sphere sinks along a parabola, which is never below its true circle.
[[gnu::noinline]] int32_t Footing::sphere_rise(const Triangle& triangle, bool& is_estimate) const {
    const int32_t radius = shape.radius;
    const Vec& normal = triangle.normal;
    const Vec touch = {part_of(-4 * normal.x, radius), part_of(-4 * normal.y, radius),
                       part_of(-4 * normal.z, radius)};
    const int32_t on_plane = rise_to_plane(triangle, touch);
    if (on_plane <= rise) return never;
    // The bounds cut off the points of sharp corners.
    const Bounds box = triangle.bounds();
    int32_t beyond = greater(greater(box.min.x - touch.x, touch.x - box.max.x),
                             greater(box.min.z - touch.z, touch.z - box.max.z));
    // Most triangles are passed over here, as the sphere would sink below the best so far.
    if (const int32_t least = lesser(beyond, radius);
        least > 0 && product(least, least) > 2 * product(radius, on_plane - rise + skin))
        return never;
    const Vec* from = &triangle.corners[2];
    for (const Vec& to : triangle.corners) {
        if (int64_t area = area_outside(*from, to, touch); area > 0) {
            uint32_t length = rough_length(to.x - from->x, to.z - from->z);
            while (area >> 31) area >>= 4, length >>= 4;
            beyond = greater(beyond, uint32_t(area) / (length | 1));
        }
        from = &to;
    }
    if (beyond <= 0) return on_plane;
    if (beyond >= radius + magnitude(touch.x) + magnitude(touch.z)) return never;
    is_estimate = 2 * beyond > radius;
    beyond = lesser(beyond, radius);
    return on_plane - part_of(beyond, fraction(beyond, radius)) / 2;
}

/// A rectangle, seen from above.
struct Footing::Area {
    int32_t left, right, back, front;

    /// Whether the triangle's bounds reach over it, once it is grown by a margin.
    [[gnu::always_inline]] bool meets(const Triangle& triangle, int32_t across,
                                      int32_t deep) const {
        const auto& [a, b, c] = triangle.corners;
        const auto spans = [](int32_t a, int32_t b, int32_t c, int32_t low, int32_t high) {
            return (((low - a) | (low - b) | (low - c)) & ((a - high) | (b - high) | (c - high))) <
                   0;
        };
        return spans(a.x, b.x, c.x, left - across, right + across) &&
               spans(a.z, b.z, c.z, back - deep, front + deep);
    }
};

/// Where the shape can touch ground that has no gaps: on a slope, only with its uphill side.
[[gnu::always_inline]] inline Footing::Area Footing::touched_area(const Triangle* triangle,
                                                                  const Triangle* end) const {
    const Vec reach = shape.reach;
    Area area = {-reach.x, reach.x, -reach.z, reach.z};
    Area tilts = {unit, -unit, unit, -unit};
    for (; triangle != end; ++triangle) {
        const Vec normal = triangle->normal;
        tilts = {lesser(tilts.left, normal.x), greater(tilts.right, normal.x),
                 lesser(tilts.back, normal.z), greater(tilts.front, normal.z)};
        if (normal.y < ground_limit_) return area;
    }
    const auto narrow = [this](int32_t& low, int32_t& high, int32_t least, int32_t most) {
        if (shape.radius != 0) {
            low = part_of(-4 * most, shape.radius) - 2 * skin;
            high = part_of(-4 * least, shape.radius) + 2 * skin;
        } else if (least > 0) {
            high = low + skin;
        } else if (most < 0) {
            low = high - skin;
        }
    };
    narrow(area.left, area.right, tilts.left, tilts.right);
    narrow(area.back, area.front, tilts.back, tilts.front);
    return area;
}

void Footing::on_triangles(Collider& collider, const Triangle* triangle, const Triangle* end,
                           bool are_all) {
    const Vec reach = shape.reach;
    const Area touched = is_smooth && are_all ? touched_area(triangle, end)
                                              : Area{-reach.x, reach.x, -reach.z, reach.z};
    for (; triangle != end; ++triangle) {
        const Vec& facing = triangle->normal;
        if (facing.y < ground_limit_) {
            on_wall(*triangle);
            continue;
        }
        if (is_smooth) {
            if (!touched.meets(*triangle, margin.x, margin.z)) continue;
            normals = {lesser(normals.min, facing), greater(normals.max, facing)};
        }
        if (!touched.meets(*triangle, 0, 0)) continue;

        const auto& [a, b, c] = triangle->corners;
        if (greater(a.y, greater(b.y, c.y)) + reach.y + 2 * skin <= rise) continue;

        bool is_estimate = false;
        const int32_t found =
            shape.radius ? sphere_rise(*triangle, is_estimate) : box_rise(*triangle);
        // As for sweeps, a floor above the shape's centre does not count.
        if (found <= rise || (found > leeway_ && along(a, facing) > 0)) continue;
        ground = &collider;
        rise = found;
        normal = facing;
        is_estimate_ = is_estimate;
    }
}

void Footing::on_shape(Collider& collider, const Shape& obstacle, const Vec& obstacle_center) {
    const Shape both = shape + obstacle;
    const Vec offset = obstacle_center - center;
    const int32_t found = up_ * offset.y + both.reach.y;
    is_smooth = false;
    if (found <= rise) return;
    const bool is_over_flat_top = magnitude(offset.x) < both.reach.x - both.radius &&
                                  magnitude(offset.z) < both.reach.z - both.radius;
    if (found <= 0 && is_over_flat_top) {
        ground = &collider;
        rise = found;
        is_estimate_ = false;
    } else if (found > 0 || both.radius != 0) {
        may_be_blocked = true;
    }
}

[[gnu::noinline]] void Footing::on_wall(const Triangle& triangle) {
    is_smooth = false;
    const Vec reach = shape.reach + Vec{slack_, 0, slack_};
    if (!triangle.bounds().overlaps({-reach, reach + Vec{0, leeway_, 0}})) return;
    const int32_t height = -along(triangle.corners[0], triangle.normal);
    if (height > -slack_ && height < shape.extent(triangle.normal) + slack_) may_be_blocked = true;
}

} // namespace epok::physics
