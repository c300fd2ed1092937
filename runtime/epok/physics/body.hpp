// Bodies: actors that move by a velocity and slide along what blocks them.
#pragma once

#include "epok/physics/collider.hpp"
#include "epok/physics/glide.hpp"

namespace epok {

namespace physics {

/// What bodies ask of their terrain on every tick. Most share one, so it is read once for them.
struct TerrainState {
    Ref<Collider> collider;
    /// It has no layers once it is gone or inactive.
    uint32_t changes = 0, layers = 0;

    [[gnu::always_inline]] static TerrainState of(Ref<Collider> collider) {
        const Collider* const terrain = collider.get();
        if (!terrain || !terrain->is_enabled()) return {collider};
        return {collider, terrain->placed.changes, terrain->layers};
    }
};

} // namespace physics

/// Moves its actor after each tick's scripts. Solid colliders in the mask of the actor's first box
/// or sphere stop it, and take the part of the velocity that leads into them.
class EPOK_CLASS(Abstract, Owners = World3D | World2D) Body : public ActorComponent {
public:
    /// The steepest slope that is ground, in degrees. It is read when the body enters play.
    EPOK_PROPERTY(EditAnywhere) Fixed max_slope = 50;
    /// Whether the last move ended on the ground.
    EPOK_PROPERTY(VisibleAnywhere) bool grounded = false;
    /// Whether a wall or a steep slope stopped the last move.
    EPOK_PROPERTY(VisibleAnywhere) bool on_wall = false;
    /// Whether a ceiling stopped the last move.
    EPOK_PROPERTY(VisibleAnywhere) bool on_ceiling = false;

    /// The actor that it stands on, or null.
    EPOK_FUNCTION(BlueprintPure, Since = 2) ActorRef ground() const;

    void restore_from(const Body& before);

protected:
    Body() = default;

    /// Finds the actor's shapes, on entering play.
    void take_shapes();

    /// Moves the actor for one tick, and gives the velocity that is left. Gravity is along y.
    physics::Vec move(physics::Vec velocity, Fixed gravity, Fixed step_height, Fixed delta_seconds,
                      physics::Glide* patch);
    bool walk(physics::Vec& stride, physics::Glide* patch);
    void displace(Collider& collider, physics::Vec from, physics::Vec motion, bool is_2d);
    void leave_ground();

    /// Notes the terrain that a short cut was worked out from.
    void remember(const Collider& terrain);
    /// Whether that is as it was, and still blocks the body.
    bool is_terrain_unchanged(const physics::TerrainState& terrain) const;
    /// Whether anything else that is solid is near a motion.
    bool has_company(int32_t x, int32_t y, int32_t z) const;

    Collider* collider_ = nullptr;
    Ref<Collider> ground_, terrain_;
    uint32_t terrain_changes_ = 0;
    /// The least upward part of the normal of ground.
    int32_t ground_limit_ = 0;
    /// The most that ground rises for each unit across, in 65536ths.
    int32_t steepness_ = 0;

    Link<Body> link_;
    using Bodies = List<Body, &Body::link_>;

private:
    void displace_other_shapes(int32_t x, int32_t y, int32_t z);
    bool meets_wall(const physics::Vec& motion) const;
    void slide(physics::Vec& motion, physics::Vec& velocity, bool walking, int32_t step_height,
               int32_t sinking);
};

/// A body in 3D space.
class EPOK_CLASS(Owners = World3D) Body3D : public Body {
public:
    /// In metres a second.
    EPOK_PROPERTY(EditAnywhere) Vector3 velocity;
    /// The downward acceleration, in metres a second squared.
    EPOK_PROPERTY(EditAnywhere) Fixed gravity = 20;
    /// The highest ledge that it walks up and down.
    EPOK_PROPERTY(EditAnywhere) Fixed step_height = 0.3;

    void on_register() final;
    void on_unregister() final;

private:
    static void move_all(Fixed delta_seconds);
    void advance_slowly(Fixed delta_seconds);
    bool glide(Fixed delta_seconds, physics::TerrainState& terrain, bool may_have_company);
    bool fall(Fixed delta_seconds);
    bool look_below(const physics::Vec& motion);
    bool renew_patch(int32_t x, int32_t z);

    static Bodies all_;

    physics::Glide patch_;
    /// For how many more ticks a fall is left to sweeps, since it was not over smooth ground.
    uint32_t rough_ticks_ = 0;
};

/// A body in 2D space.
class EPOK_CLASS(Owners = World2D) Body2D : public Body {
public:
    /// In pixels a second; a jump is negative.
    EPOK_PROPERTY(EditAnywhere) Vector2 velocity;
    /// The downward acceleration, in pixels a second squared.
    EPOK_PROPERTY(EditAnywhere) Fixed gravity = 900;
    /// The highest ledge that it walks up and down.
    EPOK_PROPERTY(EditAnywhere) Fixed step_height = 0;

    void on_register() final;
    void on_unregister() final;

private:
    static void move_all(Fixed delta_seconds);
    void advance_slowly(Fixed delta_seconds);
    bool coast(Fixed delta_seconds);
    bool renew_room(int32_t x, int32_t y);

    static Bodies all_;

    physics::Room room_;
};

} // namespace epok
