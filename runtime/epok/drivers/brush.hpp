// Flat images, drawn texel for texel.
//
// The GPU has two textured primitives. A rectangle is the quicker, but it cannot scale or turn, and
// a console samples it wrongly unless its U and its width are even; emulators hide that. A polygon
// can do everything, but its texture coordinates name the middles of texels, not their edges. The
// brush chooses between them, and adds the polygons that keep edge texels whole.
#pragma once

#include "epok/assets.hpp"
#include "epok/drivers/frame.hpp"
#include "epok/graphics2d/canvas.hpp"

namespace epok {

/// The frame's layers that the engine draws on, with room between them for a game's own.
namespace layers {
inline constexpr uint32_t world = 16, particles = 24, foreground = 32, interface = 48, fade = 56;
} // namespace layers

struct Flip {
    bool x = false, y = false;
};

/// Adds parts of one texture to a layer. Areas of the texture count from its own top left texel.
class Brush {
public:
    /// The point of the 2D world in the top left corner of the frame being drawn.
    static inline Pixels view_corner;

    Brush(Frame& frame, uint32_t layer, const TexturePlacement& texture, const Vector3& color,
          Blend blend)
        : frame_(frame), layer_(layer), texture_(texture), page_(texture.page | page_bits(blend)),
          color_(tint(color) | code_bits(blend)) {}

    /// Draws texels at their own size.
    void stamp(const Area& texels, Pixels corner) const;
    /// Fills an area of the screen with texels, each of which takes its fair share.
    void stretch(const Area& texels, const Area& area, Flip flip = {}) const;
    /// Like `stretch` by a whole number, but with one polygon in place of up to nine. The texels
    /// round the area must be transparent.
    void magnify(const Area& texels, Pixels corner, int32_t scale) const;
    /// Maps texels onto any four corners, given in Z order.
    void warp(const Area& texels, const Pixels (&corners)[4]) const;

    /// Whether the GPU can address these corners. Farther out, its eleven bits wrap round onto the
    /// screen.
    static bool can_reach(const Pixels (&corners)[4]);
    /// Where a point of a rectangle of `size` lies when the rectangle is mapped onto `corners`.
    static Pixels point_within(const Pixels (&corners)[4], Pixels point, Pixels size);

    /// Fills an area with one colour.
    static void fill(Frame& frame, uint32_t layer, const Area& area, const Vector3& color,
                     Blend blend);

    /// Fills an area with a gradient from the top down.
    static void shade(Frame& frame, uint32_t layer, const Area& area, const Vector3& top,
                      const Vector3& bottom, Blend blend);

    /// The colour word of an untextured primitive.
    static uint32_t flat_color(const Vector3& color) { return color_word(color, 255); }
    /// The colour word that multiplies a texture by `color`.
    static uint32_t tint(const Vector3& color) {
        return color == Vector3{1, 1, 1} ? nugget::gpu::rgb(128, 128, 128) : color_word(color, 128);
    }

    /// What a blend mode adds to a primitive's code.
    static constexpr uint32_t code_bits(Blend blend) {
        return blend == Blend::Opaque ? 0 : nugget::gpu::semi_transparent;
    }
    /// What a blend mode adds to a primitive's page.
    static constexpr uint32_t page_bits(Blend blend) {
        return blend == Blend::Opaque ? 0 : blending(nugget::gpu::Blend(uint32_t(blend) - 1));
    }

private:
    static uint32_t color_word(const Vector3& color, int32_t one);

    /// With `transposed`, the texels' rows run down the area, and `flip` is of the area's axes.
    void stretch_polygons(const Area& texels, const Area& area, Flip flip, bool transposed) const;
    void warp_magnified(const Area& texels, const Pixels (&corners)[4]) const;
    void quad(const Pixels (&corners)[4], Pixels first_texel, Pixels last_texel) const;

    Frame& frame_;
    uint32_t layer_;
    const TexturePlacement& texture_;
    uint32_t page_;
    uint32_t color_;
};

/// Repeats texels over an area. It stamps only the copies that reach the screen.
template <class AnyBrush> void tile(const AnyBrush& brush, const Area& texels, const Area& area) {
    const auto first = [](int32_t start, int32_t step) { return start < 0 ? start % step : start; };
    const Pixels size = texels.size, end = Pixels::min(area.corner + area.size, screen_size);
    for (int32_t y = first(area.corner.y, size.y); y < end.y; y += size.y)
        for (int32_t x = first(area.corner.x, size.x); x < end.x; x += size.x)
            brush.stamp({texels.corner, Pixels::min(size, end - Pixels{x, y})}, {x, y});
}

/// A primitive, after the draw mode that it depends on.
template <class Primitive> struct WithMode {
    uint32_t mode;
    Primitive primitive;
};

} // namespace epok
