// The arithmetic of collision. It works on raw Q12 values and does not saturate, so it is fast,
// and right within 65536 units of the origin. 2D space is the plane z = 0.
#pragma once

#include "epok/core/vector.hpp"

namespace epok::physics {

constexpr int32_t lesser(int32_t a, int32_t b) { return a < b ? a : b; }
constexpr int32_t greater(int32_t a, int32_t b) { return a > b ? a : b; }
constexpr int32_t magnitude(int32_t a) { return a < 0 ? -a : a; }
template <class T> constexpr void swap(T& a, T& b) {
    const T held = a;
    a = b;
    b = held;
}

/// The length of a vector in a plane, to within 3%.
constexpr int32_t rough_length(int32_t u, int32_t v) {
    const int32_t most = greater(magnitude(u), magnitude(v)),
                  least = lesser(magnitude(u), magnitude(v));
    return greater(most, most - (most >> 3) + (least >> 1));
}

/// The length of a direction, such as a normal.
inline constexpr int32_t unit_bits = 14, unit = 1 << unit_bits;
/// The time at which a motion ends.
inline constexpr int32_t whole_bits = 16, whole = 1 << whole_bits;

/// The room left before a slanted plane, which is more than its rounding errors.
inline constexpr int32_t skin = 8;

/// A point, a displacement or a direction.
struct Vec {
    int32_t x, y, z;

    static constexpr Vec of(const Vector3& v) { return {v.x.raw(), v.y.raw(), v.z.raw()}; }
    static constexpr Vec of(Vector2 v) { return {v.x.raw(), v.y.raw(), 0}; }
    constexpr Vector3 vector3() const {
        return {{x, Fixed::RAW}, {y, Fixed::RAW}, {z, Fixed::RAW}};
    }
    constexpr Vector2 vector2() const { return {{x, Fixed::RAW}, {y, Fixed::RAW}}; }

    constexpr int32_t operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
    constexpr bool is_zero() const { return (x | y | z) == 0; }
    constexpr bool is_axial() const { return (x != 0) + (y != 0) + (z != 0) == 1; }
    constexpr Vec absolute() const { return {magnitude(x), magnitude(y), magnitude(z)}; }
    constexpr int32_t largest() const { return greater(x, greater(y, z)); }

    /// At least the length.
    constexpr int32_t span() const { return magnitude(x) + magnitude(y) + magnitude(z); }

    constexpr Vec operator-() const { return {-x, -y, -z}; }
    constexpr Vec operator+(const Vec& v) const { return {x + v.x, y + v.y, z + v.z}; }
    constexpr Vec operator-(const Vec& v) const { return {x - v.x, y - v.y, z - v.z}; }
    constexpr Vec operator+(int32_t n) const { return {x + n, y + n, z + n}; }
    constexpr bool operator==(const Vec& v) const { return x == v.x && y == v.y && z == v.z; }
};

/// Zero if two vectors are equal. Loads with no branches between them are a third quicker.
[[gnu::always_inline]] constexpr int32_t differ(const Vec& a, const Vec& b) {
    return (a.x ^ b.x) | (a.y ^ b.y) | (a.z ^ b.z);
}

constexpr Vec lesser(const Vec& a, const Vec& b) {
    return {lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z)};
}
constexpr Vec greater(const Vec& a, const Vec& b) {
    return {greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z)};
}

/// The whole product. The multiplier finishes sooner if `small` is.
[[gnu::always_inline]] inline int64_t product(int32_t large, int32_t small) {
    const auto [high, low] = q12::detail::multiply(large, small);
    return int64_t{high} << 32 | uint32_t(low);
}

[[gnu::always_inline]] inline int64_t dot(const Vec& a, const Vec& b) {
    return product(a.x, b.x) + product(a.y, b.y) + product(a.z, b.z);
}

/// How far `v` goes along a direction.
[[gnu::always_inline]] inline int32_t along(const Vec& v, const Vec& direction) {
    return static_cast<int32_t>(dot(v, direction) >> unit_bits);
}

/// A box with its sides along the axes.
struct Bounds {
    Vec min, max;

    static constexpr Bounds around(const Vec& center, const Vec& reach) {
        return {center - reach, center + reach};
    }

    /// What a box of half size `reach` covers on its way between two places.
    [[gnu::always_inline]] static constexpr Bounds swept(const Vec& from, const Vec& to,
                                                         const Vec& reach) {
        Vec low = from, high = to;
        if (high.x < low.x) swap(low.x, high.x);
        if (high.y < low.y) swap(low.y, high.y);
        if (high.z < low.z) swap(low.z, high.z);
        return {low - reach, high + reach};
    }

    /// Boxes that only touch do not overlap.
    constexpr bool overlaps(const Bounds& other) const {
        return min.x < other.max.x && other.min.x < max.x && min.z < other.max.z &&
               other.min.z < max.z && min.y < other.max.y && other.min.y < max.y;
    }
};

/// Its front is counter-clockwise.
struct Triangle {
    Vec corners[3];
    Vec normal;

    constexpr Bounds bounds() const {
        return {lesser(corners[0], lesser(corners[1], corners[2])),
                greater(corners[0], greater(corners[1], corners[2]))};
    }
};

/// A rectangle of the broad phase's cells. Each corner has its column in its low half, and its row
/// in its high half.
struct Cells {
    uint32_t first, last;

    constexpr bool operator==(const Cells&) const = default;
};

/// A box with rounded edges: the one form that covers boxes, spheres and the sum of any two.
struct Shape {
    /// Half the size, the radius included.
    Vec reach;
    int32_t radius;

    static constexpr Shape sphere(int32_t radius) { return {{radius, radius, radius}, radius}; }

    constexpr Shape operator+(const Shape& s) const { return {reach + s.reach, radius + s.radius}; }

    /// The shortest way to a point from the box inside the rounding.
    Vec way_to(const Vec& point) const;
    /// Whether a point is inside, and not just on the surface.
    bool contains(const Vec& point) const {
        const Vec size = point.absolute();
        return size.x < reach.x && size.y < reach.y && size.z < reach.z &&
               (radius == 0 || rounding_contains(point));
    }
    /// How far a box or a sphere extends along a direction.
    int32_t extent(const Vec& direction) const {
        return radius ? radius : along(reach, direction.absolute());
    }

private:
    bool rounding_contains(Vec point) const;
};

/// `v * factor / 2^bits`, toward zero.
Vec scaled(const Vec& v, int32_t factor, int32_t bits);

/// `n * time`, rounded down.
inline int32_t part_of(int32_t n, int32_t time) { return int32_t(product(n, time) >> whole_bits); }

/// `part / total` as a time, where `0 <= part <= total` and the total is not zero.
inline int32_t fraction(uint32_t part, uint32_t total) {
    while (total >> whole_bits) part >>= 1, total >>= 1;
    return static_cast<int32_t>((part << whole_bits) / total);
}

/// To within a 16,000th, and exact along an axis.
int32_t length_of(const Vec& v);

/// The direction of a vector that is not zero.
Vec direction_of(Vec v);

} // namespace epok::physics
