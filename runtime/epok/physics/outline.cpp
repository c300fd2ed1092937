#include "epok/physics/outline.hpp"

#include "epok/core/world.hpp"
#include "epok/drivers/debug/collider_overlay.hpp"

namespace epok::physics {
namespace {

constinit System overlay{.name = "collider overlay",
                         .stage = Stage::Graphics2D,
                         .end_scene = [] { recent_rays = {}; },
                         .driver = EPOK_DRIVER(collider_overlay_driver)};
uint32_t rays_noted;

} // namespace

Array<Ray, 64> recent_rays;

void enable_overlay() { overlay.enable(); }

void note_ray(const Vec& from, const Vec& to, int32_t radius, bool is_2d, bool hit) {
    overlay.enable();
    recent_rays[rays_noted++ % recent_rays.size()] = {from,  to,  radius, world::state.ticks,
                                                      is_2d, hit, true};
}

} // namespace epok::physics
