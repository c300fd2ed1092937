#include "epok/drivers/debug/collider_overlay.hpp"

#include "epok-config.hh"

#if EPOK_DEVELOPMENT

#include "epok/core/debug_view.hpp"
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

/// Cuts a line where a linear measure, given at its ends, falls below zero. False if nothing is
/// left.
bool clip(Vec& a, Vec& b, int64_t at_a, int64_t at_b) {
    if (at_a >= 0 && at_b >= 0) return true;
    if (at_a < 0 && at_b < 0) return false;
    if (at_a < 0) swap(a, b), swap(at_a, at_b);
    int64_t total = at_a - at_b;
    while (total >> 31) at_a >>= 1, total >>= 1;
    b = a + scaled(b - a, fraction(uint32_t(at_a), uint32_t(total)), whole_bits);
    return true;
}

/// The sines of sixteenths of a turn, as directions.
constexpr int32_t sines[16] = {0, 6270,  11585,  15137,  unit,  15137,  11585,  6270,
                               0, -6270, -11585, -15137, -unit, -15137, -11585, -6270};

/// Works in view space, in which a 2D point is raw pixels from the screen's middle, a metre ahead.
class Pen final : public Outline {
public:
    Pen(Frame& frame, bool is_2d)
        : frame_(frame), is_2d_(is_2d), focal_length_(is_2d ? 1 : debug_view.focal_length) {
        origin_ = is_2d ? Vec{(debug_view.corner[0] + half_width) * q12::one,
                              (debug_view.corner[1] + half_height) * q12::one, -q12::one}
                        : Vec::of(debug_view.eye);
        const Vec reach = is_2d ? Vec{half_width * q12::one, half_height * q12::one, 2 * q12::one}
                                : Vec{} + terrain_reach;
        region = Bounds::swept(origin_, origin_, reach);
    }

    uint32_t color = 0;

    void add(const Shape& shape, const Vec& center) override {
        const Vec middle = turned(center - origin_);
        const Vec reach = {shape.reach.x, shape.reach.y, is_2d_ ? 0 : shape.reach.z};
        if (is_hidden(middle, reach.span())) return;
        if (!shape.radius) return box(middle, reach);
        // A sphere is its outline and its equator.
        const int32_t radius = shape.radius;
        circle(middle, {is_2d_ ? radius : aspect::narrowed(radius), 0, 0}, {0, radius, 0});
        if (!is_2d_) circle(middle, turned({radius, 0, 0}), turned({0, 0, radius}));
    }

    /// Only fronts block, and leaving the backs out also clears the view.
    void add(const Triangle& triangle) override {
        const Vec way = triangle.corners[0] - origin_;
        if (dot(way, triangle.normal) > 0) return;
        const Point a = point(turned(way)), b = point(turned(triangle.corners[1] - origin_)),
                    c = point(turned(triangle.corners[2] - origin_));
        stroke(a, b), stroke(b, c), stroke(c, a);
    }

    void line(const Vec& from, const Vec& to) {
        stroke(point(turned(from - origin_)), point(turned(to - origin_)));
    }

private:
    /// The near plane, and the left, right, top and bottom.
    static constexpr int side_count = 5;

    struct Point {
        Vec seen;
        /// A bit for each side that it is beyond. With none, `pixel` is set.
        uint32_t beyond;
        uint32_t pixel;
    };

    Vec turned(const Vec& way) const {
        if (is_2d_) return way;
        const auto row = [&way](const int32_t(&axis)[3]) {
            return int32_t(dot(way, {axis[0], axis[1], axis[2]}) >> 12);
        };
        const auto& [right, down, ahead] = debug_view.basis;
        return {aspect::narrowed(row(right)), row(down), row(ahead)};
    }

    /// Negative beyond a side.
    [[gnu::always_inline]] int64_t room(const Vec& v, int side) const {
        if (side == 0) return v.z - near_plane;
        const int64_t across = product(side <= 2 ? v.x : v.y, focal_length_);
        return product(v.z, 1 + (side <= 2 ? half_width : half_height)) +
               (side % 2 ? across : -across);
    }

    bool is_hidden(const Vec& middle, int32_t radius) const {
        const Vec away = middle.absolute() + -radius;
        const Vec nearest = {away.x, away.y, middle.z + (is_2d_ ? 0 : radius)};
        return room(nearest, 0) < 0 || room(nearest, 2) < 0 || room(nearest, 4) < 0;
    }

    uint32_t pixel(Vec v) const {
        while (v.z >> 20) v = {v.x / 2, v.y / 2, v.z / 2};
        const int32_t z = greater(v.z, 1);
        return gpu::xy((v.x * focal_length_ + half_width * z + z / 2) / z,
                       (v.y * focal_length_ + half_height * z + z / 2) / z);
    }

    [[gnu::noinline]] Point point(const Vec& seen) const {
        uint32_t beyond = 0;
#pragma GCC unroll 5
        for (int side = 0; side < side_count; ++side) beyond |= (room(seen, side) < 0) << side;
        return {seen, beyond, beyond ? 0 : pixel(seen)};
    }

    [[gnu::noinline]] void stroke(const Point& a, const Point& b) {
        if (a.beyond & b.beyond || !focal_length_) return;
        gpu::Line line = {gpu::Line::code | color, a.pixel, b.pixel};
        if (const uint32_t crossed = a.beyond | b.beyond) {
            Vec from = a.seen, to = b.seen;
            for (int side = 0; side < side_count; ++side)
                if (crossed >> side & 1 && !clip(from, to, room(from, side), room(to, side)))
                    return;
            line.from = pixel(from), line.to = pixel(to);
        }
        frame_.add_to_layer<gpu::Line>(Frame::layer_count - 1) = line;
    }

    void circle(const Vec& middle, const Vec& u, const Vec& v) {
        Point last = point(middle + u);
        for (int step = 1; step <= 16; ++step) {
            const Vec turn = {sines[(step + 4) % 16], sines[step % 16], 0};
            const Point next =
                point(middle + Vec{along({u.x, v.x, 0}, turn), along({u.y, v.y, 0}, turn),
                                   along({u.z, v.z, 0}, turn)});
            stroke(last, next);
            last = next;
        }
    }

    /// A corner's number has a bit for each axis, so an edge joins two that differ in one.
    void box(const Vec& middle, const Vec& reach) {
        const Vec x = turned({reach.x, 0, 0}), y = turned({0, reach.y, 0}),
                  z = turned({0, 0, reach.z});
        Point corners[8];
        for (int at = 0; at < (is_2d_ ? 4 : 8); ++at) {
            corners[at] = point(middle + (at & 1 ? x : -x) + (at & 2 ? y : -y) + (at & 4 ? z : -z));
            for (int axis = 1; axis <= at; axis <<= 1)
                if (at & axis) stroke(corners[at ^ axis], corners[at]);
        }
    }

    Frame& frame_;
    const bool is_2d_;
    const int32_t focal_length_;
    Vec origin_;
};

void draw_collider(Pen& pen, Collider& collider) {
    const Collider::Placement& placed = collider.placed;
    pen.color = placed.is_terrain ? terrain_color : placed.is_solid ? solid_color : trigger_color;
    placed.is_terrain ? collider.outline(pen) : pen.add(placed.shape, placed.center);
}

void draw(Frame& frame) {
    if (!debug_view.shows_colliders) return;
    Pen pens[] = {{frame, false}, {frame, true}};
    // Terrain comes first, so that it hides no shape.
    for (int pass = 0; pass < 2; ++pass) {
        for (Actor* actor = world::first_actor(); actor; actor = actor->next_actor()) {
            for (ActorComponent* each = nullptr;
                 (each = actor->find_component(class_of<Collider>(), each));) {
                auto& collider = *static_cast<Collider*>(each);
                if (collider.is_enabled() && collider.placed.is_terrain == (pass == 0))
                    draw_collider(pens[collider.placed.is_2d], collider);
            }
        }
    }
    for (const Ray& ray : recent_rays) {
        const uint32_t age = world::state.ticks - ray.tick;
        if (!ray.is_set || age >= ray_ticks) continue;
        Pen& pen = pens[ray.is_2d];
        pen.color = ray.hit ? hit_color : miss_color;
        pen.line(ray.from, ray.to);
        if (ray.radius > 0 && age == 0) pen.add(Shape::sphere(ray.radius), ray.to);
    }
}

} // namespace

constinit const Driver collider_overlay_driver{.draw = draw};

} // namespace epok

#endif
