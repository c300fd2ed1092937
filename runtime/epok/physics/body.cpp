#include "epok/physics/body.hpp"

#include "epok/core/reload.hpp"
#include "epok/core/space.hpp"
#include "epok/physics/broad_phase.hpp"
#include "epok/physics/contacts.hpp"
#include "epok/physics/slide.hpp"
#include "epok/physics/step.hpp"

namespace epok {

using namespace physics;

constinit List<Body, &Body::link_> Body::all_;

EPOK_KEPT(bodies) = reload::objects<Body>();

void Body::restore_from(const Body& before) { ground_ = reload::successor(before.ground_); }

void Body::on_register() {
    reload::keep(epok_kept_bodies);
    collider_ = owner().component<ShapeCollider>();
    for (Collider* each = collider_; each; each = each->placed.next_shape) {
        each->stationary = false;
        each->placed.has_body = each == collider_;
        each->placed.next_shape =
            static_cast<Collider*>(owner().find_component(class_of<ShapeCollider>(), each));
    }
    const auto [sine, cosine] = sine_cosine(max_slope);
    ground_limit_ = greater(cosine.raw() * (unit / q12::one) - 8, unit / 16);
    steepness_ = magnitude(sine.raw()) * (4 * whole) / ground_limit_;
    all_.append(*this);
    move_bodies = move_all;
    start_stepping();
}

void Body::on_unregister() { all_.remove(*this); }

ActorRef Body::ground() const {
    const Collider* collider = ground_.get();
    return collider ? &collider->owner() : nullptr;
}

void Body::move_all(Fixed delta_seconds) {
    for (Body& body : all_)
        if (body.is_enabled() && !body.owner().has_base()) body.advance(delta_seconds);
}

/// Sets the height of a stride that ends on the ground. It is false if the way is not that simple.
/// With a `patch`, it looks around to fit that.
bool Body::walk(Vec& stride, Glide* patch) {
    const Collider::Placement& placed = collider_->placed;
    const Shape& shape = placed.shape;
    const int32_t across = magnitude(stride.x), deep = magnitude(stride.z);
    if (across > shape.reach.x || deep > shape.reach.z) return false;
    const int32_t up = placed.is_2d ? -1 : 1;
    const int32_t leeway = part_of(across + deep, steepness_) + Glide::tolerance(shape) * 2 + skin;
    Footing footing(shape, placed.center, stride, leeway, patch ? Glide::widest(shape) : 0,
                    ground_limit_, up);
    broad_phase::Search::for_solids(*collider_, footing.bounds).each([&](Collider& other) {
        other.support(footing);
    });
    if (patch) patch->fit(footing);
    if (!footing.is_found()) return false;

    // Rounding must not make a body that stands on a slope tremble.
    const bool stands = (across | deep) == 0 && magnitude(footing.rise) < skin / 2 &&
                        footing.ground->placed.is_terrain;
    const Vec motion = {stride.x, stands ? 0 : up * footing.rise, stride.z};
    if (footing.may_be_blocked && meets_wall(motion)) return false;
    stride = motion;
    ground_ = footing.ground;
    return true;
}

[[gnu::noinline]] bool Body::meets_wall(const Vec& motion) const {
    Sweep sweep(collider_->placed.shape, collider_->placed.center, motion, Sweep::Inside::Report);
    sweep.flattest = ground_limit_ - 1;
    obstruct_with_solids(*collider_, sweep);
    return bool(sweep.impact);
}

/// Turns a motion into the part of it that is possible, and likewise the velocity.
[[gnu::noinline]] void Body::slide(Vec& motion, Vec& velocity, bool walking, int32_t step_height,
                                   int32_t sinking) {
    Slide slide(*collider_, velocity, step_height, ground_limit_);
    slide.go_across({motion.x, 0, motion.z}, walking);
    // Enough for a step down, a slope of 63 degrees, and ground that sinks.
    const int32_t reach =
        step_height + 2 * motion.span() + sinking + Glide::tolerance(collider_->placed.shape);
    if (!walking || !slide.snap_down(reach)) slide.go_vertically(motion.y);
    motion = slide.position - collider_->placed.center;
    velocity = slide.velocity;
    ground_ = slide.ground;
    grounded = slide.ground;
    on_wall = slide.met_wall;
    on_ceiling = slide.met_ceiling;
}

[[gnu::always_inline]] inline void Body::displace(const Vec motion) {
    Vector3& position = owner().transform.position;
    position = (Vec::of(position) + motion).vector3();
    for (Collider* each = collider_; each; each = each->placed.next_shape) {
        Collider::Placement& placed = each->placed;
        const Vec center = placed.center + motion;
        const Bounds bounds = Bounds::swept(placed.previous, center, placed.shape.reach);
        placed.center = center;
        placed.bounds = bounds;
        broad_phase::update(*each, bounds, placed.is_2d);
    }
}

Vec Body::move(Vec velocity, Fixed gravity, Fixed step_height, Fixed delta_seconds, Glide* patch) {
    velocity.y = q12::iadd(velocity.y, (gravity * delta_seconds).raw());
    Vec motion = scaled(velocity, delta_seconds.raw(), 12);

    if (collider_) {
        const int32_t down = collider_->placed.is_2d ? 1 : -1;
        const bool walking = grounded && gravity.raw() * down > 0 && velocity.y * down > 0;
        const Collider* ground = ground_.get();
        const Vec carried = ground ? ground->placed.motion() : Vec{};
        Vec stride = {motion.x + carried.x, 0, motion.z + carried.z};
        if (walking && !on_wall && walk(stride, patch)) {
            if (!ground_->placed.is_terrain) contacts::note(*collider_, *ground_.get(), whole);
            motion = stride;
            velocity.y = 0;
            on_ceiling = false;
        } else {
            motion = {stride.x, motion.y, stride.z};
            slide(motion, velocity, walking, step_height.raw(), magnitude(carried.y));
        }
    }
    if (!motion.is_zero()) displace(motion);
    return velocity;
}

/// Moves the patch ahead, so that it serves this stride and the next few.
[[gnu::noinline]] bool Body3D::renew_patch(int32_t x, int32_t z) {
    const Vec stride = {x, 0, z};
    const int32_t widest = Glide::widest(collider_->placed.shape);
    if (magnitude(x) > widest || magnitude(z) > widest) return false;
    const Ref<Collider> ground = ground_;
    Vec ahead = stride + patch_.lead(stride);
    const bool is_found = walk(ahead, &patch_) && ground_ == ground;
    ground_ = ground;
    return is_found && patch_.covers(collider_->placed.center + stride);
}

/// It is false if anything but the ground is near, or if that or the actor has been moved.
[[gnu::always_inline]] inline bool Body3D::glide(Fixed delta_seconds) {
    const Collider* const ground = ground_.get();
    if (!ground || ground->placed.changes != ground_changes_ || velocity.y > 0 || gravity <= 0)
        return false;
    Collider& collider = *collider_;
    const Collider::Placement& placed = collider.placed;
    if (placed.center != glided_to_) return false;
    const int32_t x = (velocity.x * delta_seconds).raw(), z = (velocity.z * delta_seconds).raw();
    if (!patch_.covers(placed.center + Vec{x, 0, z}) && !renew_patch(x, z)) [[unlikely]]
        return false;
    if (!ground->is_enabled() || !(ground->layers & collider.mask)) return false;
    if (broad_phase::has_several_solids() && has_company(x, z)) return false;

    const Vec from = placed.center;
    Vec to = from + Vec{x, 0, z};
    to.y = patch_.height(to) + placed.shape.reach.y;
    glided_to_ = to;
    velocity.y = 0;
    displace(to - from);
    return true;
}

[[gnu::noinline]] bool Body3D::has_company(int32_t x, int32_t z) const {
    const Collider::Placement& placed = collider_->placed;
    const Vec reach = placed.shape.reach + Vec{0, 2 * (magnitude(x) + magnitude(z)), 0};
    const Bounds way = Bounds::swept(placed.center, placed.center + Vec{x, 0, z}, reach);
    bool found = false;
    broad_phase::Search::for_solids(*collider_, way).each([&](const Collider& other) {
        found |= other.handle() != ground_;
    });
    return found;
}

void Body3D::advance(Fixed delta_seconds) {
    if (patch_.is_empty() || !glide(delta_seconds)) advance_without_patch(delta_seconds);
}

[[gnu::noinline]] void Body3D::advance_without_patch(Fixed delta_seconds) {
    patch_.clear();
    velocity = move(Vec::of(velocity), -gravity, step_height, delta_seconds, &patch_).vector3();
    if (const Collider* ground = ground_.get()) {
        ground_changes_ = ground->placed.changes;
        glided_to_ = collider_->placed.center;
    }
}

void Body2D::advance(Fixed delta_seconds) {
    velocity = move(Vec::of(velocity), gravity, step_height, delta_seconds, nullptr).vector2();
}

} // namespace epok
