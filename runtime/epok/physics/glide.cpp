#include "epok/physics/glide.hpp"

namespace epok::physics {
namespace {

/// Longer patches would meet walls, and would overflow `height`.
constexpr int32_t longest_span = 3 * q12::one / 2;

/// The slopes that some ground has along one axis.
struct Slopes {
    int32_t plane, deviation;

    /// The normals' parts along that axis lie from `low` to `high`.
    [[gnu::always_inline]] Slopes(const Footing& footing, int32_t own, int32_t low, int32_t high) {
        const int32_t steep = footing.normals.min.y, flat = footing.normals.max.y;
        const int32_t most = -low * q12::one / (low < 0 ? steep : flat);
        const int32_t least = -high * q12::one / (high > 0 ? steep : flat);
        // The middle slope goes farthest, but flat ground and the sides of a sharp bend keep their
        // own.
        plane = (least + most) / 2;
        if (own == 0 || most - least > q12::one / 4) plane = -own * q12::one / footing.normal.y;
        deviation = greater(most - plane, plane - least);
    }
};

} // namespace

void Glide::fit(const Footing& footing) {
    clear();
    if (!footing.is_found() || !footing.is_smooth) return;
    const auto& [low, high] = footing.normals;
    const Slopes x(footing, footing.normal.x, low.x, high.x);
    const Slopes z(footing, footing.normal.z, low.z, high.z);
    origin_ = footing.center + Vec{0, footing.rise, 0};
    slope_x_ = x.plane, slope_z_ = z.plane;

    // The margin is scaled, in 256ths, to keep the body near the ground and in the room looked at.
    const Vec& margin = footing.margin;
    const auto over_margin = [&](int32_t along_x, int32_t along_z) {
        return ((along_x * margin.x + along_z * margin.z) >> 12) + 1;
    };
    const int32_t allowance = tolerance(footing.shape);
    const int32_t allowed = lesser(allowance * 256 / over_margin(x.deviation, z.deviation), 1024);
    const int32_t room = footing.headroom() - allowance;
    const int32_t climb = over_margin(magnitude(x.plane), magnitude(z.plane));
    const int32_t scale = lesser(allowed, climb > room ? greater(room, 0) * 256 / climb : 256);
    range_x_ = margin.x * scale >> 8, range_z_ = margin.z * scale >> 8;
    // Larger patches take in more bends, so they grow with caution.
    const int32_t growth = lesser(allowed, 256 + (allowed - 256) / 6);
    next_span_ = lesser((margin.x + margin.z) * growth >> 8, longest_span);
}

void Glide::shorten(uint32_t lot) {
    // Lots often differ by a multiple of 4 or 8, so they are spread by the golden ratio.
    const int32_t eighths = lot * 0x9e3779b9 >> 29;
    range_x_ -= range_x_ * eighths / 8, range_z_ -= range_z_ * eighths / 8;
}

Footing Glide::next(const Shape& shape, const Vec& end, const Vec& stride,
                    int32_t ground_limit) const {
    // 3/16 of the span are for turning, and the lead is short in case the ground bends more.
    const int32_t aside = next_span_ * 3 / 32 + 1;
    const int32_t share = next_span_ * 13 * 16 / (magnitude(stride.x) + magnitude(stride.z) + 1);
    const int32_t x = stride.x * share >> 8, z = stride.z * share >> 8;
    const Vec lead = {x - x / 4, 0, z - z / 4};
    const int32_t across = magnitude(x) + aside, deep = magnitude(z) + aside;
    const int32_t climb = ((magnitude(slope_x_) * across + magnitude(slope_z_) * deep) >> 12) +
                          next_span_ / 8 + tolerance(shape);
    return Footing(shape, end + lead, {}, climb + stride.span() + tolerance(shape) + skin,
                   {across, climb, deep}, ground_limit, 1);
}

} // namespace epok::physics
