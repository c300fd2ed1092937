// A shadow is an octagon of four quads that the GPU subtracts from the ground, dark in the middle
// and fainter at the rim. It is small, so three projected points give the other six.

#include "epok/drivers/graphics3d/blob_shadows.hpp"

#include "epok/drivers/frame.hpp"
#include "epok/graphics3d/blob_shadow.hpp"
#include "epok/graphics3d/components.hpp"
#include "epok/graphics3d/raw.hpp"
#include "epok/graphics3d/view.hpp"

namespace epok {
namespace {

namespace gpu = nugget::gpu;
using physics::Vec;

using Quad = gpu::ShadedPolygon<4>;
struct SubtractedQuad {
    uint32_t mode;
    Quad quad;
};

/// The cosine of each eighth of a turn, in 256ths.
constexpr int32_t cosines[] = {256, 181, 0, -181, -256, -181, 0, 181};

/// What the fog leaves of a shadow at this distance.
Fixed clearness(Fixed distance) {
    const FogComponent* fog = scene3d.fog();
    if (!fog || distance <= fog->start_distance) return 1;
    if (distance >= fog->end_distance) return 0;
    return (fog->end_distance - distance) / (fog->end_distance - fog->start_distance);
}

void draw_shadow(Frame& frame, const View& view, BlobShadow& shadow) {
    const Vector3 position = world_position(shadow.owner());
    const int32_t radius = raw::clamp(shadow.radius.raw(), 0, 8 * q12::one);
    // Most that are out of view are so by far, and need no ray.
    const Vector3 seen = view.to_view_space(position);
    const int32_t leeway =
        radius + raw::abs(raw::product(shadow.max_height.raw(), view.rotation.basis[2][1]));
    const int32_t farthest = seen.z.raw() + leeway;
    if (farthest < 0 || seen.z.raw() - leeway > view.far_plane.raw() ||
        (raw::abs(seen.x.raw()) - 2 * leeway) / (2 * View::half_height) * view.focal_length >
            farthest)
        return;

    const auto [height, normal] = shadow.find_ground(Vec::of(position));
    if (height < 0) return;
    const Vec middle = Vec::of(position) - Vec{0, height, 0};
    const Vec to_eye = Vec::of(view.eye) - middle;
    if (physics::along(to_eye, normal) <= 0) return;
    const Vec across = {radius, -normal.x * radius / normal.y, 0};
    const Vec deep = {0, -normal.z * radius / normal.y, radius};
    // Toward the camera things grow, so the sides that face away from it keep the shadow in bounds.
    ScreenPoint center, u, v;
    if (!view.project(middle.vector3(), center) ||
        !view.project((to_eye.x < 0 ? middle + across : middle - across).vector3(), u) ||
        !view.project((to_eye.z < 0 ? middle + deep : middle - deep).vector3(), v))
        return;

    const Fixed distance = view.to_view_space(middle.vector3()).z;
    const Fixed strength =
        shadow.darkness * (1 - raw::fixed(height) / shadow.max_height) * clearness(distance);
    const uint32_t dark = raw::clamp(strength.raw() >> 4, 0, 255), faint = dark / 3;
    if (dark == 0) return;

    uint32_t rim[8];
    for (uint32_t index = 0; index < 8; ++index) {
        const int32_t cosine = cosines[index], sine = cosines[(index + 6) % 8];
        const auto mix = [&](int32_t middle, int32_t u, int32_t v) {
            return middle + (((u - middle) * cosine + (v - middle) * sine + 128) >> 8);
        };
        rim[index] = gpu::xy(mix(center.x, u.x, v.x), mix(center.y, u.y, v.y));
    }
    // Behind its actor, and in front of the ground, which is sorted farther than it is.
    const uint32_t depth = view.depth_at(raw::min(distance.raw() + radius, view.far_plane.raw()));
    const uint32_t outer = gpu::rgb(faint, faint, faint);
    for (uint32_t index = 0; index < 8; index += 2) {
        // The GPU cuts a quad between its second and third corners: from the middle to the rim.
        frame.add_at_depth<SubtractedQuad>(depth) = {
            gpu::draw_mode(gpu::blending(gpu::Blend::subtract)),
            {{{Quad::code | gpu::semi_transparent | outer, rim[index]},
              {gpu::rgb(dark, dark, dark), gpu::xy(center.x, center.y)},
              {outer, rim[index + 1]},
              {outer, rim[(index + 2) % 8]}}}};
    }
}

void draw(Frame& frame) {
    if (!BlobShadow::all.first()) return;
    const View view = View::current();
    for (BlobShadow& shadow : BlobShadow::all)
        if (shadow.is_enabled()) draw_shadow(frame, view, shadow);
}

} // namespace

constinit const Driver blob_shadow_driver = {.draw = draw};

} // namespace epok
