// Colliders: the parts of actors that can overlap, block bodies and be found by queries.
#pragma once

#include "epok/core/actor.hpp"
#include "epok/physics/footing.hpp"
#include "epok/physics/outline.hpp"
#include "epok/physics/room.hpp"
#include "epok/physics/sweep.hpp"

namespace epok {

/// The room that an actor takes up. When it meets a collider of another actor that its mask
/// selects, its actor and that actor's components receive `trigger_event`.
class EPOK_CLASS(Abstract, Owners = World3D | World2D, Cardinality = Multiple) Collider
    : public ActorComponent {
public:
    /// The layers that it is in, one for each bit. With none, nothing notices it.
    EPOK_PROPERTY(EditAnywhere) uint32_t layers = 1;
    /// The layers that it notices, and that block the actor's body.
    EPOK_PROPERTY(EditAnywhere) uint32_t mask = 0xffffffff;
    /// Promises, when it enters play, that it will not move or change. It then costs a tick
    /// nothing, and never meets another that is stationary. `physics.teleport` places it anew.
    EPOK_PROPERTY(EditAnywhere) bool stationary = false;

    void on_register() override;
    void on_unregister() override;

    /// Where the collider was at the last step of the simulation, and what kind it is.
    struct Placement {
        physics::Shape shape;
        physics::Vec center, previous;
        /// All that it covered on its way from `previous`.
        physics::Bounds bounds;
        /// On an actor with a body: the next collider that the body takes along.
        Collider* next_shape;
        physics::Cells cells;
        /// Its first entry in the broad phase's cells, or 0.
        uint16_t entry;
        /// Of terrain: counts the ticks in which it may have moved.
        uint16_t changes;
        /// The broad phase's list that holds it.
        enum Listing : uint8_t { Unlisted, Fresh, Moving, Stationary } list;
        /// Unless it is `Stirred`, placing it where it already is has nothing to work out.
        enum Rest : uint8_t { Stirred, Still, LeftByBody } rest;
        bool is_wide;
        bool is_2d;
        /// A level mesh or a tile map, for which `shape` means nothing.
        bool is_terrain;
        bool is_solid;
        /// Whether anything on its actor has a `trigger_event`.
        bool listens;
        /// Whether it is the shape of a body.
        bool has_body;
        /// False if it has just appeared or jumped, so that it has covered no way.
        bool has_past;

        physics::Vec motion() const { return center - previous; }
        void forget_past() { has_past = false, rest = Stirred; }
    };
    Placement placed{};
    Link<Collider> link, wide_link;

    /// Reads the actor's transform and the properties into `placed`, and tells the broad phase.
    virtual void place() = 0;
    /// Places those that are enabled and not stationary.
    static void place_moving();
    /// Puts this collider in the way of a sweep.
    virtual void obstruct(physics::Sweep& sweep) = 0;
    /// Puts this collider under the feet of a walking body.
    virtual void support(physics::Footing& footing) = 0;
    /// The open room around a box, which is empty if the collider cannot tell.
    virtual physics::Room room_around(const physics::Bounds&) const { return {}; }
#if EPOK_DEVELOPMENT
    /// Gives the parts of a level mesh or a tile map to the overlay.
    virtual void outline(physics::Outline&) {}
#endif

protected:
    Collider(bool is_2d, bool is_terrain) {
        placed.is_2d = is_2d;
        placed.is_terrain = placed.is_solid = is_terrain;
    }

    void place_terrain(const physics::Vec& origin, const physics::Bounds& bounds);
};

/// A box or a sphere. It follows its actor's position and scale, but does not turn with it.
class EPOK_CLASS(Abstract) ShapeCollider : public Collider {
public:
    /// Whether it blocks bodies.
    EPOK_PROPERTY(EditAnywhere) bool solid = false;
    /// Whether it also meets what it passes through between two ticks.
    EPOK_PROPERTY(EditAnywhere) bool swept = true;

    void obstruct(physics::Sweep& sweep) override;
    void support(physics::Footing& footing) override;

protected:
    explicit ShapeCollider(bool is_2d) : Collider(is_2d, false) {}

    template <class Size, class Offset> void place_shape(const Size& size, const Offset& offset);

private:
    template <class Size, class Offset>
    void place_transformed(const Size& size, const Offset& offset);
    void place_transformed(physics::Shape shape, physics::Vec offset);
    void place_at(const physics::Shape& shape, physics::Vec center, bool is_2d);
    void appear_at(int32_t x, int32_t y, int32_t z);
};

/// A box with its sides along the world's axes.
class EPOK_CLASS(Owners = World3D) BoxCollider : public ShapeCollider {
public:
    /// The width, height and depth.
    EPOK_PROPERTY(EditAnywhere) Vector3 size = {1, 1, 1};
    /// The centre, from the actor's position.
    EPOK_PROPERTY(EditAnywhere) Vector3 offset;

    BoxCollider() : ShapeCollider(false) {}
    void place() override;
};

/// A sphere. Its actor's largest scale applies to the radius.
class EPOK_CLASS(Owners = World3D) SphereCollider : public ShapeCollider {
public:
    /// In metres.
    EPOK_PROPERTY(EditAnywhere) Fixed radius = 0.5;
    /// The centre, from the actor's position.
    EPOK_PROPERTY(EditAnywhere) Vector3 offset;

    SphereCollider() : ShapeCollider(false) {}
    void place() override;
};

/// An upright rectangle.
class EPOK_CLASS(Owners = World2D) BoxCollider2D : public ShapeCollider {
public:
    /// The width and height.
    EPOK_PROPERTY(EditAnywhere) Vector2 size = {16, 16};
    /// The centre, from the actor's position.
    EPOK_PROPERTY(EditAnywhere) Vector2 offset;

    BoxCollider2D() : ShapeCollider(true) {}
    void place() override;
};

/// A circle. Its actor's larger scale applies to the radius.
class EPOK_CLASS(Owners = World2D) CircleCollider2D : public ShapeCollider {
public:
    /// In pixels.
    EPOK_PROPERTY(EditAnywhere) Fixed radius = 8;
    /// The centre, from the actor's position.
    EPOK_PROPERTY(EditAnywhere) Vector2 offset;

    CircleCollider2D() : ShapeCollider(true) {}
    void place() override;
};

namespace physics {

/// Half the depth of 2D boxes: so much that z never separates two, and is never the nearest way
/// out.
inline constexpr int32_t depth_2d = 1 << 27;

} // namespace physics
} // namespace epok
