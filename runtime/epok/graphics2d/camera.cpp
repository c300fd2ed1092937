#include "epok/graphics2d/camera.hpp"

#include "epok/core/space.hpp"
#include "epok/core/viewpoint.hpp"

namespace epok {

namespace {

/// The near edge of a view centred on `middle`. Limits closer together than the screen is long are
/// centred on it.
int32_t edge(int32_t middle, int32_t length, int32_t min, int32_t max) {
    const int32_t wanted = middle - length / 2, last = max - length;
    if (max <= min) return wanted;
    if (last < min) return (min + last) / 2;
    return wanted < min ? min : wanted > last ? last : wanted;
}

} // namespace

constinit decltype(Camera2DComponent::cameras_) Camera2DComponent::cameras_;

void Camera2DComponent::on_register() {
    cameras_.append(*this);
    canvas::find_view = find_view;
    canvas::enable();
}

void Camera2DComponent::on_unregister() { cameras_.remove(*this); }

canvas::View Camera2DComponent::find_view() {
    const Camera2DComponent* own = players::camera_among(cameras_);
    const int32_t height = players::view_size().y;
    for (const Camera2DComponent& camera : cameras_) {
        if (!camera.is_enabled() || (own && own != &camera)) continue;
        const Vector3 position = world_position(camera.owner());
        // Rounded apart, so that the actor's own sprite stays still whatever the offset.
        const Pixels middle =
            Pixels::nearest({position.x, position.y}) + Pixels::nearest(camera.offset);
        const Pixels min = Pixels::nearest(camera.limit_min),
                     max = Pixels::nearest(camera.limit_max);
        return {{edge(middle.x, screen_size.x, min.x, max.x),
                 edge(middle.y, height, min.y, max.y) - (screen_size.y - height) / 2},
                &camera.background};
    }
    return {};
}

} // namespace epok
