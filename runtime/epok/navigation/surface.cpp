#include "epok/navigation/surface.hpp"

#include "epok-config.hh"
#include "epok/core/report.hpp"
#include "epok/core/space.hpp"

namespace epok {
namespace {

constinit List<NavigationSurface, &NavigationSurface::link> surfaces;

} // namespace

void NavigationSurface::on_register() {
    surfaces.append(*this);
    const Transform& transform = owner().transform;
    if (EPOK_DEVELOPMENT &&
        (transform.rotation != Vector3{} || transform.scale != Vector3{1, 1, 1}))
        warn_once({}, Message() << "a NavigationSurface does not turn or scale with its actor; do "
                                   "that in the mesh's file, or with `scale` in its settings");
}

void NavigationSurface::on_unregister() { surfaces.remove(*this); }

namespace navigation {

Level Level::current() {
    for (const NavigationSurface& surface : surfaces) {
        if (!surface.is_enabled()) continue;
        return {assets::find_data<Mesh>(surface.mesh), Vec::of(world_position(surface.owner()))};
    }
    return {};
}

Vector3 nearest_point(Vector3 point) {
    const auto [mesh, offset] = Level::current();
    if (!mesh) return point;
    const Place place = mesh->nearest(Vec::of(point) - offset).place;
    const int32_t height = mesh->polygons[place.polygon].height_at(place.point);
    return (mesh->position_of(place.point, height) + offset).vector3();
}

bool is_reachable(Vector3 from, Vector3 to) {
    const auto [mesh, offset] = Level::current();
    if (!mesh) return false;
    const Place start = mesh->nearest(Vec::of(from) - offset).place;
    return mesh->leads_to(start, mesh->nearest(Vec::of(to) - offset));
}

} // namespace navigation
} // namespace epok
