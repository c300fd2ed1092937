#include "epok/graphics3d/camera.hpp"

#include "epok/core/reload.hpp"
#include "epok/graphics3d/aspect.hpp"
#include "epok/graphics3d/components.hpp"
#include "epok/graphics3d/raw.hpp"
#include "epok/graphics3d/view.hpp"

namespace epok::camera {
namespace {

/// One of view space's axes, as a direction in the world.
Vector3 axis(const View& view, int index) {
    const auto& [x, y, z] = view.rotation.basis[index];
    return {raw::fixed(x), raw::fixed(y), raw::fixed(z)};
}

void restore(Ref<CameraComponent> before) { scene3d.chosen_camera = reload::successor(before); }

} // namespace

EPOK_KEPT(chosen_camera) = reload::variable<restore>(scene3d.chosen_camera);

void use(ActorRef actor) {
    reload::keep(epok_kept_chosen_camera);
    const auto* owner = static_cast<const Actor*>(actor.object_or_queued());
    scene3d.chosen_camera = owner ? owner->component<CameraComponent>() : nullptr;
}

ActorRef current() {
    const CameraComponent* camera = scene3d.camera();
    return camera ? &camera->owner() : nullptr;
}

Vector3 position() {
    const CameraComponent* camera = scene3d.camera();
    return camera ? world_position(camera->owner()) : Vector3{};
}

Vector3 forward() { return axis(View::current(), 2); }
Vector3 right() { return axis(View::current(), 0); }

bool sees(Vector3 point) {
    const auto [x, y] = to_screen(point);
    return x >= 0 && x < 2 * View::half_width && y >= 0 && y < 2 * View::half_height;
}

Vector2 to_screen(Vector3 point) {
    ScreenPoint seen;
    if (!View::current().project(point, seen)) return {-1000, -1000};
    return {seen.x, seen.y};
}

Vector3 direction_at(Vector2 pixel) {
    const View view = View::current();
    const Fixed across = raw::fixed(aspect::widened((pixel.x - View::half_width).raw()));
    const Vector3 ray = axis(view, 0) * across + axis(view, 1) * (pixel.y - View::half_height) +
                        axis(view, 2) * view.focal_length;
    return ray / raw::fixed(raw::length(ray.x.raw(), ray.y.raw(), ray.z.raw()));
}

} // namespace epok::camera
