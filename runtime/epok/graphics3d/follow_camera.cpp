#include "epok/graphics3d/follow_camera.hpp"

#include "epok/core/reload.hpp"
#include "epok/core/space.hpp"
#include "epok/core/system.hpp"
#include "epok/physics/scenery.hpp"
#include "epok/services/math.hpp"

namespace epok {
namespace {

using physics::Vec;

/// The part of its distance that a camera regains in a second, once a wall is out of the way.
constexpr Fixed recovery = 1.5;

} // namespace

constinit List<FollowCamera, &FollowCamera::link_> FollowCamera::all_;

EPOK_KEPT(follow_cameras) = reload::objects<FollowCamera>();

void FollowCamera::restore_from(const FollowCamera& before) {
    focus_ = before.focus_;
    reach_ = before.reach_;
    is_placed_ = before.is_placed_;
}

void FollowCamera::on_register() {
    static constinit System system{"follow cameras", Stage::Effects, follow_all};
    reload::keep(epok_kept_follow_cameras);
    CameraComponent::on_register();
    system.enable();
    all_.append(*this);
}

void FollowCamera::on_unregister() {
    CameraComponent::on_unregister();
    all_.remove(*this);
}

/// A frame may be drawn before the next tick, and a later `begin_play` may still move the target.
void FollowCamera::on_enable() {
    snap();
    follow(0);
    snap();
}

void FollowCamera::follow_all(Fixed delta_seconds) {
    for (FollowCamera& camera : all_)
        if (camera.is_enabled()) camera.follow(delta_seconds);
}

void FollowCamera::follow(Fixed delta_seconds) {
    const Actor* followed = target.get();
    if (!followed) return;
    const Vector3 pivot = world_position(*followed) + offset;
    const Fixed length = math::clamp(distance, Fixed(0), Fixed(60));
    // A target that has jumped so far was teleported.
    if (Vec::of(pivot - focus_).absolute().largest() > math::max(length, Fixed(4)).raw()) snap();
    if (!is_placed_) focus_ = pivot, reach_ = 1, is_placed_ = true;

    const Fixed share = lag > 0 ? delta_seconds / (lag + delta_seconds) : Fixed(1);
    const Vector3 moved = (pivot - focus_) * share;
    focus_ += moved;
    auto [sine, cosine] = sine_cosine(yaw);
    if (swing != 0) {
        yaw = math::wrap_angle(yaw - (moved.x * cosine - moved.z * sine) * swing);
        sine = epok::sine(yaw), cosine = epok::cosine(yaw);
    }
    const SineCosine tilt = sine_cosine(pitch);
    const Fixed back = length * tilt.cosine;

    // The cast starts at the target itself, since the focus may trail through a corner.
    const Vector3 way = focus_ + Vector3{back * sine, length * tilt.sine, back * cosine} - pivot;
    const int32_t free =
        physics::cast_at_scenery(*followed, Vec::of(pivot), Vec::of(way), radius.raw(), mask).time;
    reach_ = math::min(reach_ + recovery * delta_seconds, Fixed(free >> 4, Fixed::RAW));
    owner().transform.position = pivot + way * reach_;
    owner().transform.rotation = {-pitch, yaw, 0};
}

} // namespace epok
