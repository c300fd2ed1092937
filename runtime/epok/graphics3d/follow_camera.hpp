// A third-person camera.
#pragma once

#include "epok/graphics3d/components.hpp"

namespace epok {

/// A camera that moves its own actor to look at another, after each tick's collision step. It comes
/// nearer where a solid collider with no body would be in between.
class EPOK_CLASS(Blueprintable, Owners = World3D) FollowCamera : public CameraComponent {
public:
    /// The actor to look at. With none, the camera stays where it is.
    EPOK_PROPERTY(EditAnywhere) ActorRef target;
    /// The point to look at, from the target's position.
    EPOK_PROPERTY(EditAnywhere) Vector3 offset = {0, 1, 0};
    /// How far away it keeps, up to 60 metres.
    EPOK_PROPERTY(EditAnywhere) Fixed distance = 5;
    /// The way that it looks, in degrees. Change it to orbit.
    EPOK_PROPERTY(EditAnywhere) Fixed yaw = 0;
    /// How far it looks down, in degrees.
    EPOK_PROPERTY(EditAnywhere) Fixed pitch = 20;
    /// How fast `yaw` swings to behind a target that moves across the view, in degrees a metre.
    EPOK_PROPERTY(EditAnywhere) Fixed swing = 0;
    /// The seconds by which it trails a moving target.
    EPOK_PROPERTY(EditAnywhere) Fixed lag = 0.15;
    /// The room that it leaves to walls. It should be more than twice `near_plane`.
    EPOK_PROPERTY(EditAnywhere) Fixed radius = 0.25;
    /// The layers that it keeps out of.
    EPOK_PROPERTY(EditAnywhere) uint32_t mask = 0xffffffff;

    /// Has it cut to its place in this tick, and not glide there.
    EPOK_FUNCTION(BlueprintCallable) void snap() { is_placed_ = false; }

    void on_register() override;
    void on_unregister() override;
    void on_enable() override;
    void restore_from(const FollowCamera& before);

private:
    static void follow_all(Fixed delta_seconds);
    void follow(Fixed delta_seconds);

    Link<FollowCamera> link_;
    static List<FollowCamera, &FollowCamera::link_> all_;

    /// The point that trails the target.
    Vector3 focus_;
    /// The part of its distance that walls leave it.
    Fixed reach_;
    bool is_placed_ = false;
};

} // namespace epok
