#include "epok/drivers/debug/collider_overlay.hpp"

#include "epok-config.hh"

#if EPOK_DEVELOPMENT

#include "epok/core/debug_view.hpp"
#include "epok/core/space.hpp"
#include "epok/core/world.hpp"
#include "epok/drivers/frame.hpp"
#include "epok/graphics3d/aspect.hpp"
#include "epok/physics/collider.hpp"
#include "epok/physics/outline.hpp"

namespace epok {
namespace {

using namespace physics;
namespace gpu = nugget::gpu;

constexpr uint32_t solid_color = gpu::rgb(0, 255, 0), trigger_color = gpu::rgb(255, 255, 0),
                   terrain_color = gpu::rgb(0, 160, 255), hit_color = gpu::rgb(255, 0, 0),
                   miss_color = gpu::rgb(255, 0, 255);

constexpr int32_t half_width = gpu::screen_width / 2, half_height = gpu::screen_height / 2;
constexpr int32_t near_plane = q12::one / 16;
/// How far from the camera a level mesh is drawn.
constexpr int32_t terrain_reach = 16 * q12::one;
/// A ray that is cast only once stays long enough to be seen.
constexpr uint32_t ray_ticks = 15;

/// Cuts a line where `height`, which is linear, falls below zero. False if nothing is left.
template <class Height> bool clip(Vec& a, Vec& b, const Height& height) {
    int64_t at_a = height(a), at_b = height(b);
    if (at_a >= 0 && at_b >= 0) return true;
    if (at_a < 0 && at_b < 0) return false;
    if (at_a < 0) swap(a, b), swap(at_a, at_b);
    int64_t total = at_a - at_b;
    while (total >> 31) at_a >>= 1, total >>= 1;
    b = a + scaled(b - a, fraction(uint32_t(at_a), uint32_t(total)), whole_bits);
    return true;
}

class Pen final : public Outline {
public:
    Pen(Frame& frame, bool is_2d, uint32_t color) : frame_(frame), is_2d_(is_2d), color_(color) {
        const Vec middle = is_2d ? Vec{(debug_view.corner[0] + half_width) * q12::one,
                                       (debug_view.corner[1] + half_height) * q12::one, 0}
                                 : Vec::of(debug_view.eye);
        const Vec reach =
            is_2d ? Vec{half_width * q12::one, half_height * q12::one, 1} : Vec{} + terrain_reach;
        region = Bounds::swept(middle, middle, reach);
        origin_ = middle;
    }

    void add(const Shape& shape, const Vec& center) override {
        for (int axis = is_2d_ ? 2 : 0; axis < 3; ++axis)
            shape.radius ? circle(center, shape.radius, axis) : sides(center, shape.reach, axis);
    }

    /// Only fronts block, and leaving the backs out also clears the view.
    void add(const Triangle& triangle) override {
        if (dot(origin_ - triangle.corners[0], triangle.normal) < 0) return;
        const Vec a = seen(triangle.corners[0]), b = seen(triangle.corners[1]),
                  c = seen(triangle.corners[2]);
        stroke(a, b), stroke(b, c), stroke(c, a);
    }

    void line(const Vec& from, const Vec& to) { stroke(seen(from), seen(to)); }

private:
    /// The displacement with `w` along an axis, and `u` and `v` along the next two.
    static Vec about(int axis, int32_t u, int32_t v, int32_t w) {
        return axis == 0 ? Vec{w, u, v} : axis == 1 ? Vec{v, w, u} : Vec{u, v, w};
    }

    void circle(const Vec& center, int32_t radius, int axis) {
        Vec last{};
        for (int32_t step = 0; step <= 16; ++step) {
            const auto [sine, cosine] = sine_cosine(Fixed(22.5) * step);
            const Vec point = seen(center + about(axis, q12::fmul(radius, cosine.raw()),
                                                  q12::fmul(radius, sine.raw()), 0));
            if (step) stroke(last, point);
            last = point;
        }
    }

    /// In 3D, a box's four edges along an axis. In 2D, the rectangle across it.
    void sides(const Vec& center, const Vec& reach, int axis) {
        int32_t u = reach[(axis + 1) % 3], v = reach[(axis + 2) % 3];
        for (int corner = 0; corner < 4; ++corner) {
            const Vec from = about(axis, u, v, is_2d_ ? 0 : -reach[axis]);
            corner % 2 ? u = -u : v = -v;
            const Vec to =
                is_2d_ ? about(axis, u, v, 0) : from + about(axis, 0, 0, 2 * reach[axis]);
            line(center + from, center + to);
        }
    }

    /// In 3D, view space. In 2D, raw pixels from the middle of the screen.
    Vec seen(const Vec& world) const {
        const Vec way = world - origin_;
        if (is_2d_) return way;
        const auto row = [&way](const int32_t(&axis)[3]) {
            return int32_t(dot(way, {axis[0], axis[1], axis[2]}) >> 12);
        };
        const auto& [right, down, ahead] = debug_view.basis;
        return {aspect::narrowed(row(right)), row(down), row(ahead)};
    }

    void stroke(Vec a, Vec b) {
        // A 2D point is seen as if it were a metre ahead.
        const int32_t focal_length = is_2d_ ? 1 : debug_view.focal_length;
        if (is_2d_) a.z = b.z = q12::one;
        if (!focal_length || !clip(a, b, [](const Vec& v) { return v.z - near_plane; })) return;
        for (int side = 0; side < 4; ++side) {
            const auto inside = [=](const Vec& v) {
                return product(v.z, 1 + (side < 2 ? half_width : half_height)) -
                       product(v[side / 2], side % 2 ? focal_length : -focal_length);
            };
            if (!clip(a, b, inside)) return;
        }
        const auto pixel = [=](Vec v) {
            while (v.z >> 20) v = {v.x / 2, v.y / 2, v.z / 2};
            const int32_t z = greater(v.z, 1);
            return gpu::xy((v.x * focal_length + half_width * z + z / 2) / z,
                           (v.y * focal_length + half_height * z + z / 2) / z);
        };
        frame_.add_to_layer<gpu::Line>(Frame::layer_count - 1) = {gpu::Line::code | color_,
                                                                  pixel(a), pixel(b)};
    }

    Frame& frame_;
    const bool is_2d_;
    const uint32_t color_;
    Vec origin_;
};

void draw_collider(Frame& frame, Collider& collider) {
    const Collider::Placement& placed = collider.placed;
    const uint32_t color = placed.is_terrain ? terrain_color
                           : placed.is_solid ? solid_color
                                             : trigger_color;
    Pen pen(frame, placed.is_2d, color);
    placed.is_terrain ? collider.outline(pen) : pen.add(placed.shape, placed.center);
}

void draw(Frame& frame) {
    if (!debug_view.shows_colliders) return;
    // Terrain comes first, so that it hides no shape.
    for (int pass = 0; pass < 2; ++pass) {
        for (Actor* actor = world::first_actor(); actor; actor = actor->next_actor()) {
            for (ActorComponent* each = nullptr;
                 (each = actor->find_component(class_of<Collider>(), each));) {
                auto& collider = *static_cast<Collider*>(each);
                if (collider.is_enabled() && collider.placed.is_terrain == (pass == 0))
                    draw_collider(frame, collider);
            }
        }
    }
    for (const Ray& ray : recent_rays) {
        if (!ray.is_set || world::state.ticks - ray.tick >= ray_ticks) continue;
        Pen pen(frame, ray.is_2d, ray.hit ? hit_color : miss_color);
        pen.line(ray.from, ray.to);
        if (ray.radius > 0) pen.add(Shape::sphere(ray.radius), ray.to);
    }
}

} // namespace

constinit const Driver collider_overlay_driver{.draw = draw};

} // namespace epok

#endif
