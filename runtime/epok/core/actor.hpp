// Actors, which a scene places, and the components that they own.
#pragma once

#include "epok/core/object.hpp"
#include "epok/core/pixels.hpp"
#include "epok/core/transform.hpp"

namespace epok {

/// Behaviour or appearance that is added to an actor.
class EPOK_CLASS(Blueprintable, Abstract, Owners = World3D | World2D | UI | None,
                 Cardinality = Single) ActorComponent : public Object {
public:
    Actor& owner() const { return actor(); }
};

/// Something in a scene. Derive from the subclass for its space.
class EPOK_CLASS(Blueprintable, Abstract, Domain = None) Actor : public Object {
public:
    /// The placement number of an actor that was spawned.
    static constexpr uint16_t not_placed = 0xffff;

    /// Relative to the actor that this one is attached to, if any.
    Transform transform;
    /// The bone of that actor that it follows, as the id of its name, or 0.
    struct Bone {
        uint32_t name = 0;
        /// The one that its scene or prefab gives.
        uint32_t placed = 0;
    } bone;

    /// Switches the actor, its components and its children on or off.
    EPOK_FUNCTION(BlueprintCallable) void set_active(bool active);
    /// Removes the actor and its components when the current batch of events ends.
    EPOK_FUNCTION(BlueprintCallable) void destroy();
    /// Whether the actor's own `tick` runs. Its components tick either way.
    EPOK_FUNCTION(BlueprintPure) bool wants_tick() const { return !(holds_ & NoTickWanted); }
    /// Starts or stops the actor's own `tick`.
    EPOK_FUNCTION(BlueprintCallable) void set_wants_tick(bool wants_tick) {
        hold(NoTickWanted, !wants_tick);
    }
    /// What `set_active` last set; an inactive parent does not change it.
    EPOK_FUNCTION(BlueprintPure, Since = 2) bool is_active() const { return active_; }

    /// The logical parent, or null.
    Actor* parent() const { return parent_; }
    /// The actor that the transform is relative to, or null.
    Actor* attached_to() const { return attached_.get(); }
    /// Whether `attached_to` may give an actor, which is quicker to ask.
    bool has_base() const { return attached_.bits != 0; }
    /// Makes the transform, as it is, relative to `base`, or with null to the world.
    /// Refuses, with false, a base that is itself attached to this actor, and a chain that would be
    /// longer than 256 attachments.
    bool attach_to(Actor* base);
    /// Makes the transform relative to the world again, leaving the actor where it is.
    void detach();
    /// The actor's position in its scene file, or `not_placed`.
    uint16_t placement() const {
        const uint16_t index = placement_ & ~child_bit;
        return index >> Handle::slot_bits ? not_placed : index;
    }
    /// Whether a prefab or a scene made it a child, and it has not broken off.
    bool is_child() const { return int16_t(placement_) >= child_bit && parent_; }
    /// The actor itself, or the outermost one that it is a child of.
    const Actor& outermost() const {
        const Actor* actor = this;
        while (actor->is_child()) actor = actor->parent_;
        return *actor;
    }
    /// Whether `destroy` was called.
    bool is_doomed() const { return doomed_; }

    /// The actor after this one, in scene order and then in spawn order.
    Actor* next_actor() const { return world_link_.next; }
    /// The first component of this class or a subclass, after `previous` if that is given.
    ActorComponent* find_component(const ClassInfo& type,
                                   const ActorComponent* previous = nullptr) const;
    template <class T> T* component() const {
        return static_cast<T*>(find_component(class_of<T>()));
    }

protected:
    /// Not inline, or every class of actor would have a copy.
    Actor();

private:
    friend struct HostView;
    friend struct Kernel;
    friend class WorldTransform;

    /// In `placement_`, which `epok_model::Placement` describes.
    static constexpr int16_t child_bit = 0x4000;

    bool active_ = true;
    bool doomed_ = false;
    /// No chain of actors attached to this one is longer. Detaching does not lower it.
    uint16_t depth_below_ = 0;
    uint16_t placement_ = not_placed;
    uint16_t child_count_ = 0;
    Actor* parent_ = nullptr;
    ActorRef attached_;
    Link<Actor> world_link_;
    Actor* next_doomed_ = nullptr;
    mutable WorldTransform world_transform_;
};

/// An actor in 3D space: right-handed, +Y up, in metres, facing -Z.
class EPOK_CLASS(Placeable, Spawnable, Domain = World3D) Actor3D : public Actor {};

/// An actor in 2D space: pixels, +Y down.
class EPOK_CLASS(Placeable, Spawnable, Domain = World2D) Actor2D : public Actor {};

/// An actor on the screen, with a rect in pixels from the top left.
class EPOK_CLASS(Placeable, Spawnable, Domain = UI) UIActor : public Actor {
public:
    Vector2 rect_position;
    Vector2 rect_size;

private:
    friend struct Arrangement;

    mutable Arrangement arrangement_;
};

inline Arrangement& Arrangement::of(const UIActor& actor) { return actor.arrangement_; }

/// The one actor that directs a scene. It begins play and ticks after all the others.
class EPOK_CLASS(SceneManaged, Domain = None) SceneScriptActor : public Actor {};

} // namespace epok
