#include "epok/physics/body.hpp"

#include "epok/core/reload.hpp"
#include "epok/core/space.hpp"
#include "epok/physics/broad_phase.hpp"
#include "epok/physics/contacts.hpp"
#include "epok/physics/slide.hpp"
#include "epok/physics/step.hpp"

namespace epok {

using namespace physics;

namespace {

/// As `Fixed`'s product, but never by a call.
[[gnu::always_inline]] inline int32_t during(Fixed rate, Fixed seconds) {
    return q12::fmul(rate.raw(), seconds.raw());
}

[[gnu::always_inline]] inline void take_along(Collider& collider, const Vec from, const Vec to,
                                              bool is_2d) {
    Collider::Placement& placed = collider.placed;
    const Vec reach = placed.shape.reach;
    placed.rest = Collider::Placement::LeftByBody;
    broad_phase::update(collider, from, to, reach, is_2d);
}

} // namespace

constinit Body::Bodies Body3D::all_, Body2D::all_;

EPOK_KEPT(bodies) = reload::objects<Body>();

void Body::restore_from(const Body& before) { ground_ = reload::successor(before.ground_); }

void Body::take_shapes() {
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
    start_stepping();
}

ActorRef Body::ground() const {
    const Collider* collider = ground_.get();
    return collider ? &collider->owner() : nullptr;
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
    Footing footing(shape, placed.center, stride, leeway,
                    Vec{} + (patch ? Glide::widest(shape) : 0), ground_limit_, up);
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

/// `from` is where the shape was at the last tick.
[[gnu::always_inline]] inline void Body::displace(Collider& collider, const Vec from,
                                                  const Vec motion, bool is_2d) {
    Vector3& position = owner().transform.position;
    const Vec to = collider.placed.center + motion;
    const bool has_other_shapes = collider.placed.next_shape;
    position.x.value += motion.x, position.y.value += motion.y;
    if (!is_2d) position.z.value += motion.z;
    take_along(collider, from, to, is_2d);
    if (has_other_shapes) [[unlikely]]
        displace_other_shapes(motion.x, motion.y, motion.z);
}

[[gnu::noinline]] void Body::displace_other_shapes(int32_t x, int32_t y, int32_t z) {
    for (Collider* each = collider_; (each = each->placed.next_shape);) {
        const Collider::Placement& placed = each->placed;
        take_along(*each, placed.previous, placed.center + Vec{x, y, z}, placed.is_2d);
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
        displace(*collider_, collider_->placed.previous, motion, collider_->placed.is_2d);
    } else {
        Vector3& position = owner().transform.position;
        position = (Vec::of(position) + motion).vector3();
    }
    return velocity;
}

inline void Body::leave_ground() {
    ground_ = nullptr;
    grounded = on_wall = on_ceiling = false;
}

void Body::remember(const Collider& terrain) {
    terrain_ = Ref<Collider>(terrain.handle());
    terrain_changes_ = terrain.placed.changes;
}

[[gnu::always_inline]] inline bool Body::is_terrain_unchanged(const TerrainState& terrain) const {
    return (terrain.changes == terrain_changes_) & ((terrain.layers & collider_->mask) != 0);
}

[[gnu::noinline]] bool Body::has_company(int32_t x, int32_t y, int32_t z) const {
    const Collider::Placement& placed = collider_->placed;
    const Vec reach = placed.shape.reach + Vec{0, 2 * (magnitude(x) + magnitude(z)) + 1, 0};
    const Bounds way = Bounds::swept(placed.center, placed.center + Vec{x, y, z}, reach);
    bool found = false;
    broad_phase::Search::for_solids(*collider_, way).each([&](const Collider& other) {
        found |= other.handle() != terrain_;
    });
    return found;
}

/// Moves the patch ahead, so that it serves this stride and as many more as it can.
[[gnu::noinline]] bool Body3D::renew_patch(int32_t x, int32_t z) {
    const Collider::Placement& placed = collider_->placed;
    if (patch_.is_empty() || greater(magnitude(x), magnitude(z)) > Glide::widest(placed.shape))
        return false;
    const Vec stride = {x, 0, z}, end = placed.center + stride;
    // The first try falls short if the ground bends more than it did, and may reach a wall.
    for (int tries = 0; tries < 2; ++tries) {
        Footing footing = patch_.next(placed.shape, end, stride, ground_limit_);
        terrain_.get()->support(footing);
        patch_.fit(footing);
        if (patch_.covers(end)) return true;
        if (patch_.is_empty() && !patch_.retreat(placed.shape)) break;
    }
    return false;
}

/// It is false if anything but the ground is near, or if that or the actor has been moved.
[[gnu::always_inline]] inline bool Body3D::glide(Fixed delta_seconds, TerrainState& terrain,
                                                 bool may_have_company) {
    Collider* const collider = collider_;
    const Vec speed = Vec::of(velocity);
    const Ref<Collider> own_terrain = terrain_;
    if (!grounded | !collider | (speed.y > 0) | (gravity <= 0)) return false;
    if (terrain.collider != own_terrain) [[unlikely]]
        terrain = TerrainState::of(own_terrain);
    const Collider::Placement& placed = collider->placed;
    const int32_t x = q12::fmul(speed.x, delta_seconds.raw());
    const int32_t z = q12::fmul(speed.z, delta_seconds.raw());
    if ((placed.rest != Collider::Placement::LeftByBody) | !is_terrain_unchanged(terrain))
        return false;
    if (may_have_company && (patch_.is_empty() || has_company(x, 0, z))) [[unlikely]]
        return false;
    if (!patch_.covers(placed.center + Vec{x, 0, z}) && !renew_patch(x, z)) [[unlikely]]
        return false;
    // Placing has found it where the body left it, so this is its last place too.
    const Vec from = placed.center;
    displace(*collider, from, {x, patch_.height(from + Vec{x, 0, z}) - from.y, z}, false);
    velocity.y = 0;
    return true;
}

/// Whether there is only smooth ground near a fall's next motion. The patch is fitted to that
/// ground, or is empty if it is still far below.
[[gnu::noinline]] bool Body3D::look_below(const Vec& motion) {
    const Collider::Placement& placed = collider_->placed;
    const Shape& shape = placed.shape;
    const int32_t across = magnitude(motion.x), deep = magnitude(motion.z);
    const int32_t margin = Glide::widest(shape);
    if (across > margin || deep > margin || -motion.y > 2 * shape.reach.y) return false;
    const int32_t climb = part_of(across + deep, steepness_) + Glide::tolerance(shape) * 2 + skin;
    Footing footing(shape, placed.center, {motion.x, 0, motion.z},
                    climb + shape.reach.y / 2 - motion.y, Vec{} + margin, ground_limit_, 1);
    broad_phase::Search::for_solids(*collider_, footing.bounds).each([&](Collider& other) {
        other.support(footing);
    });
    const bool is_first = patch_.is_empty();
    patch_.fit(footing);
    if (!footing.ground) return footing.is_smooth;
    remember(*footing.ground);
    if (is_first) patch_.shorten(handle().slot());
    return !patch_.is_empty() && footing.rise <= climb;
}

/// A body that falls towards smooth ground takes the patch that it will land on. It is false if
/// the way is not that simple.
bool Body3D::fall(Fixed delta_seconds) {
    if (rough_ticks_ != 0) return --rough_ticks_, false;
    const Collider::Placement& placed = collider_->placed;
    const Fixed speed = velocity.y + -gravity * delta_seconds;
    Vec motion = scaled(Vec::of(Vector3{velocity.x, speed, velocity.z}), delta_seconds.raw(), 12);
    const Vec to = placed.center + motion;
    const bool has_patch =
        placed.rest == Collider::Placement::LeftByBody && patch_.covers(to) &&
        is_terrain_unchanged(TerrainState::of(terrain_)) &&
        !(broad_phase::has_several_solids() && has_company(motion.x, motion.y, motion.z));
    if (!has_patch && !look_below(motion)) return rough_ticks_ = 7, false;

    const int32_t depth = patch_.is_empty() ? 0 : patch_.height(to) - to.y;
    if (depth > 0) {
        motion.y += depth;
        velocity.y = 0;
        ground_ = terrain_;
        grounded = true;
        on_wall = on_ceiling = false;
        contacts::note(*collider_, *terrain_.get(), whole);
    } else {
        velocity.y = speed;
        leave_ground();
    }
    displace(*collider_, placed.previous, motion, false);
    return true;
}

void Body3D::on_register() {
    take_shapes();
    all_.append(*this);
    move_bodies_3d = move_all;
}

void Body3D::on_unregister() { all_.remove(*this); }

void Body3D::move_all(Fixed delta_seconds) {
    const bool may_have_company = broad_phase::has_several_solids();
    TerrainState terrain;
    for (Body& each : all_) {
        Body3D& body = static_cast<Body3D&>(each);
        if (!body.is_enabled() || body.owner().has_base()) continue;
        if (!body.glide(delta_seconds, terrain, may_have_company)) [[unlikely]]
            body.advance_slowly(delta_seconds);
    }
}

[[gnu::noinline]] void Body3D::advance_slowly(Fixed delta_seconds) {
    if (collider_ && !grounded && velocity.y <= 0 && gravity > 0 && fall(delta_seconds)) return;
    patch_.clear();
    velocity = move(Vec::of(velocity), -gravity, step_height, delta_seconds, &patch_).vector3();
    if (const Collider* ground = ground_.get()) remember(*ground);
    // Bodies that set out together would otherwise renew their patches in the same ticks.
    patch_.shorten(handle().slot());
}

[[gnu::noinline]] bool Body2D::renew_room(int32_t x, int32_t y) {
    const Collider::Placement& placed = collider_->placed;
    const Vec& reach = placed.shape.reach;
    room_ = {};
    if (on_wall || magnitude(x) > 2 * reach.x || magnitude(y) > 2 * reach.y) return false;
    const Bounds way = Bounds::swept(placed.center, placed.center + Vec{x, y, 0}, reach);
    broad_phase::Search::for_solids(*collider_, way).each([&](const Collider& other) {
        room_ = other.room_around(way);
        remember(other);
    });
    return !room_.is_empty();
}

/// Moves a box through open tiles, or along their floor. It is false if it would meet anything.
[[gnu::always_inline]] inline bool Body2D::coast(Fixed delta_seconds) {
    const Collider::Placement& placed = collider_->placed;
    const Fixed speed(q12::iadd(velocity.y.raw(), during(gravity, delta_seconds)), Fixed::RAW);
    const bool walking = grounded && gravity > 0 && speed > 0;
    const int32_t x = during(velocity.x, delta_seconds),
                  y = walking ? 0 : during(speed, delta_seconds);
    const Vec from = placed.center;
    const bool has_room =
        room_.holds(Bounds::swept(from, from + Vec{x, y, 0}, placed.shape.reach)) &&
        is_terrain_unchanged(TerrainState::of(terrain_));
    if (!has_room && !renew_room(x, y)) [[unlikely]]
        return false;
    if (broad_phase::has_several_solids() && has_company(x, y, 0)) [[unlikely]]
        return false;
    if (ground_.bits != 0 && ground_ != terrain_) return false;
    if (walking) {
        if (!room_.has_floor || placed.center.y + placed.shape.reach.y != room_.bottom)
            return false;
        velocity.y = 0;
        ground_ = terrain_;
        on_wall = on_ceiling = false;
    } else {
        velocity.y = speed;
        leave_ground();
    }
    displace(*collider_, placed.previous, {x, y, 0}, true);
    return true;
}

void Body2D::on_register() {
    take_shapes();
    all_.append(*this);
    move_bodies_2d = move_all;
}

void Body2D::on_unregister() { all_.remove(*this); }

void Body2D::move_all(Fixed delta_seconds) {
    for (Body& each : all_) {
        Body2D& body = static_cast<Body2D&>(each);
        if (!body.is_enabled() || body.owner().has_base()) continue;
        const bool is_box = body.collider_ && body.collider_->placed.shape.radius == 0;
        if (!is_box || !body.coast(delta_seconds)) body.advance_slowly(delta_seconds);
    }
}

[[gnu::noinline]] void Body2D::advance_slowly(Fixed delta_seconds) {
    velocity = move(Vec::of(velocity), gravity, step_height, delta_seconds, nullptr).vector2();
}

} // namespace epok
