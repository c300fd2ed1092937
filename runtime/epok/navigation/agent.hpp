// Actors that find their own way.
#pragma once

#include "epok/core/wait.hpp"
#include "epok/navigation/search.hpp"
#include "epok/navigation/surface.hpp"

namespace epok {

class Body3D;

/// Walks its actor around the walls of the scene's `NavigationSurface`, after each tick's scripts.
/// If the actor has a `Body3D`, it steers that instead. The actor must not be attached to another.
class EPOK_CLASS(Blueprintable, Owners = World3D) NavigationAgent : public ActorComponent {
public:
    /// In metres a second, up to 30.
    EPOK_PROPERTY(EditAnywhere) Fixed speed = 3;
    /// How fast the actor turns to face its way, in degrees a second. With 0 it does not.
    EPOK_PROPERTY(EditAnywhere) Fixed turn_speed = 540;
    /// It has arrived when it is this near to its destination.
    EPOK_PROPERTY(EditAnywhere) Fixed stop_distance = 0.1;
    /// How far the actor's origin is above its feet.
    EPOK_PROPERTY(EditAnywhere) Fixed height = 0;
    /// The seconds after which it looks for its way again.
    EPOK_PROPERTY(EditAnywhere) Fixed replan_seconds = 1;
    /// Whether it is on a journey.
    EPOK_PROPERTY(VisibleAnywhere) bool moving = false;
    /// Whether its last journey ended at the destination.
    EPOK_PROPERTY(VisibleAnywhere) bool arrived = false;
    /// Where it is going.
    EPOK_PROPERTY(VisibleAnywhere) Vector3 destination;
    /// The actor that it chases, or null.
    EPOK_PROPERTY(VisibleAnywhere) ActorRef target;
    /// How many ways it has found.
    EPOK_PROPERTY(VisibleAnywhere) uint32_t plans = 0;

    /// Walks to a point or, if there is no way there, as near to it as it can. The result is
    /// whether it arrived.
    EPOK_FUNCTION(BlueprintCallable) waits::Wait<bool> move_to(Vector3 point);
    /// Walks after an actor, until it has caught up or cannot. The result is whether it has.
    EPOK_FUNCTION(BlueprintCallable) waits::Wait<bool> chase(ActorRef actor);
    /// Ends the journey where it is.
    EPOK_FUNCTION(BlueprintCallable) void stop() { finish(false); }

    void on_register() final;
    void on_unregister() final;
    void restore_from(const NavigationAgent& before);

private:
    friend struct Navigator;

    waits::Wait<bool> set_out(bool is_same);
    waits::Signal signal() const { return waits::Signal::of(handle(), waits::kind("journey")); }
    void finish(bool has_arrived);
    void forget_way();
    void advance(const navigation::Level& level, Fixed delta_seconds);
    bool keep_track(const navigation::Level& level);
    void stride(const navigation::Level& level, int32_t x, int32_t z, Fixed delta_seconds);
    void halt();

    Link<NavigationAgent> link_;
    Body3D* body_ = nullptr;

    /// Where it is on the mesh, while it has a way or is being searched for.
    navigation::Place place_;
    navigation::Corners way_;
    uint8_t next_corner_ = 0;
    /// What `destination` was when the way was found, and whether the way leads there.
    physics::Vec planned_for_{};
    bool is_reachable_ = false;
    /// Whether `destination` has been set since.
    bool is_outdated_ = false;
    /// It wants its turn at the search when this has run down.
    Fixed until_replan_;
};

} // namespace epok
