// The quickest way to walk: along a plane that stands in for a patch of smooth ground.
//
// Flat ground and even slopes are that plane. Where the ground bends, the patch is only so large
// that the body strays from the surface by a sixteenth of its half width. It lies along the body's
// way, so that this allowance is spent on going far.
#pragma once

#include "epok/physics/footing.hpp"

namespace epok::physics {

class Glide {
public:
    /// The longest stride, and how far from its middle a body's first patch may go.
    static int32_t widest(const Shape& shape) {
        return lesser(lesser(shape.reach.x, shape.reach.z) / 2, q12::one);
    }
    /// How far a body on a patch may be above or below its true height.
    static int32_t tolerance(const Shape& shape) { return widest(shape) / 8; }

    /// Takes the patch that a footing's margin gives. It is empty on rough ground.
    void fit(const Footing& footing);
    void clear() { range_x_ = 0; }
    /// Makes it serve for 1 to 8 eighths as long, by a hash of `lot`.
    void shorten(uint32_t lot);
    bool is_empty() const { return range_x_ == 0; }

    /// The footing for the next patch of a body whose stride ends off this one, at `end`.
    Footing next(const Shape& shape, const Vec& end, const Vec& stride, int32_t ground_limit) const;
    /// Makes the next patch a short one. It is false if it already was.
    bool retreat(const Shape& shape) {
        const bool was_long = next_span_ > 2 * widest(shape);
        next_span_ = 3 * widest(shape) / 2;
        return was_long;
    }

    [[gnu::always_inline]] bool covers(const Vec& point) const {
        const int32_t x = point.x - origin_.x, z = point.z - origin_.z;
        return ((x - range_x_) & (-x - range_x_) & (z - range_z_) & (-z - range_z_)) < 0;
    }

    /// The y of a body's centre, where the patch `covers` it.
    [[gnu::always_inline]] int32_t height(const Vec& point) const {
        return origin_.y +
               (((point.x - origin_.x) * slope_x_ + (point.z - origin_.z) * slope_z_) >> 12);
    }

private:
    Vec origin_{};
    int32_t range_x_ = 0, range_z_ = 0, slope_x_ = 0, slope_z_ = 0;
    /// The sum of the ranges that ground like this allows.
    int32_t next_span_ = 0;
};

} // namespace epok::physics
