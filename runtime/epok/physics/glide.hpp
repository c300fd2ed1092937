// The quickest way to walk: along a plane that stands in for a patch of smooth ground.
//
// Flat ground and even slopes are that plane. Where the ground bends, the patch is only so large
// that the body strays from the surface by a sixteenth of its half width.
#pragma once

#include "epok/physics/footing.hpp"

namespace epok::physics {

class Glide {
public:
    /// How far from its middle a patch may go.
    static int32_t widest(const Shape& shape) {
        return lesser(lesser(shape.reach.x, shape.reach.z) / 2, q12::one);
    }
    /// How far a body on a patch may be above or below its true height.
    static int32_t tolerance(const Shape& shape) { return widest(shape) / 8; }

    /// Takes the patch around a footing whose margin is `widest`. It is empty on rough ground.
    void fit(const Footing& footing);
    void clear() { range_ = 0; }
    /// Makes it serve for 1 to 8 eighths as long, by the low bits of `lot`.
    void shorten(uint32_t lot) { range_ -= range_ * int32_t(lot % 8) / 8; }
    bool is_empty() const { return range_ == 0; }

    /// From a stride's end to where the next patch's middle had best be, judging by this one.
    Vec lead(const Vec& stride) const;

    bool covers(const Vec& point) const {
        return magnitude(point.x - origin_.x) < range_ && magnitude(point.z - origin_.z) < range_;
    }

    /// The y of a body's underside, where the patch `covers` its centre.
    int32_t height(const Vec& point) const {
        return origin_.y +
               (((point.x - origin_.x) * slope_x_ + (point.z - origin_.z) * slope_z_) >> 12);
    }

private:
    Vec origin_{};
    int32_t range_ = 0, slope_x_ = 0, slope_z_ = 0;
};

} // namespace epok::physics
