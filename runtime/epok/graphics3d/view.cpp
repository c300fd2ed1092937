#include "epok/graphics3d/view.hpp"

#include "epok/core/debug_view.hpp"
#include "epok/graphics3d/aspect.hpp"
#include "epok/graphics3d/components.hpp"
#include "epok/graphics3d/raw.hpp"

namespace epok {

using raw::clamp;
using raw::fixed;

View View::current() {
    View view;
    view.rotation = {{{4096, 0, 0}, {0, -4096, 0}, {0, 0, -4096}}, {}};
    int32_t field_of_view = Fixed(60).raw();
    int32_t near = Fixed(0.1).raw(), far = Fixed(64).raw();
    if (const CameraComponent* camera = scene3d.camera()) {
        // Scales move an attached camera, but must not stretch its view.
        for (const Actor* actor = &camera->owner(); actor; actor = actor->attached_to()) {
            const auto& [pitch, yaw, roll] = actor->transform.rotation;
            view.rotation.turn(roll, 1, 0);
            view.rotation.turn(pitch, 2, 1);
            view.rotation.turn(yaw, 0, 2);
        }
        view.eye = world_position(camera->owner());
        field_of_view = clamp(camera->field_of_view.raw(), Fixed(10).raw(), Fixed(120).raw());
        far = clamp(camera->far_plane.raw(), Fixed(1).raw(), Fixed(1000).raw());
        near = clamp(camera->near_plane.raw(), Fixed(0.02).raw(), far);
    }

    const auto [sine, cosine] = sine_cosine(fixed(field_of_view / 2));
    view.focal_length = (half_height * cosine.raw() + sine.raw() / 2) / sine.raw();
    view.near_plane = fixed(near);
    view.far_plane = fixed(far);
    view.depth_scale = (depth_count << 16) / (far + 2 * depth_margin);
    if constexpr (EPOK_DEVELOPMENT) {
        debug_view.share(view.rotation.basis, debug_view.basis);
        debug_view.share(view.eye, debug_view.eye);
        debug_view.focal_length = view.focal_length;
    }
    return view;
}

Vector3 View::to_view_space(const Vector3& world) const {
    return rotation.apply_to_direction(raw::difference(world, eye));
}

bool View::project(const Vector3& world, ScreenPoint& point) const {
    const Vector3 seen = to_view_space(world);
    if (seen.z < near_plane || seen.z >= far_plane) return false;
    // The quotient has 9 fraction bits, and its remainder gives 7 more.
    const uint32_t z = seen.z.raw(), dividend = focal_length << 21;
    const int64_t scale = int64_t{dividend / z} << 7 | (dividend % z << 7) / z;
    const int64_t x = scale * seen.x.raw() >> 28, y = scale * seen.y.raw() >> 28;
    constexpr int32_t reach = 768;
    if (x < -reach || x > reach || y < -reach || y > reach) return false;
    point = {.x = half_width + aspect::narrowed(x),
             .y = half_height + int32_t(y),
             .depth = depth_at(z),
             .pixels_per_metre = fixed(int32_t(scale >> 4))};
    return true;
}

} // namespace epok
