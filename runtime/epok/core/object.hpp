// The root of every reflected class.
#pragma once

#include "epok/core/class_info.hpp"
#include "epok/core/list.hpp"
#include "epok/core/references.hpp"
#include "epok/core/vector.hpp"

namespace epok {

/// Why an object leaves play.
enum class EndPlayReason : int32_t { Destroyed, LevelUnloaded, Quit };

/// Whether two colliders began to overlap, still do, or parted.
enum class TriggerPhase : int32_t { Enter, Stay, Exit };

/// Anything that a scene holds: an actor or a component.
class EPOK_CLASS(Abstract) Object {
public:
    /// Runs once, when the object enters play with its scene values in place.
    EPOK_FUNCTION(BlueprintEvent) virtual void begin_play() {}
    /// Runs 60 times a second while the object is active.
    EPOK_FUNCTION(BlueprintEvent) virtual void tick([[maybe_unused]] Fixed delta_seconds) {}
    /// Runs once, when the object leaves play.
    EPOK_FUNCTION(BlueprintEvent)
    virtual void end_play([[maybe_unused]] EndPlayReason end_play_reason) {}
    /// Runs after `begin_play` if the object is active, and whenever it becomes so again.
    EPOK_FUNCTION(BlueprintEvent) virtual void on_enable() {}
    /// Runs when the object stops being active, and before `end_play` if it still is.
    EPOK_FUNCTION(BlueprintEvent) virtual void on_disable() {}
    /// Runs when a collider of this object's actor meets, stays in or leaves one of `other`.
    EPOK_FUNCTION(BlueprintEvent)
    virtual void trigger_event([[maybe_unused]] ActorRef other,
                               [[maybe_unused]] TriggerPhase phase) {}

    /// Lets this object tick while the game is paused, as a pause menu must.
    EPOK_FUNCTION(BlueprintCallable, Since = 2) void set_ticks_when_paused(bool ticks) {
        hold(Pausable, !ticks);
    }

    /// For native classes: joins and leaves their systems. A scene's objects all register before
    /// the first `begin_play`, and scripts cannot override these.
    virtual void on_register() {}
    virtual void on_unregister() {}

    const ClassInfo& class_info() const { return *class_; }
    Handle handle() const { return handle_; }
    /// The actor itself, or a component's owner.
    Actor& actor() const { return *actor_; }
    /// An actor's first component, or the component after this one.
    ActorComponent* next_component() const { return next_component_; }
    /// Whether the object is in play and its actor and all of that actor's parents are active.
    bool is_enabled() const { return !(holds_ & Disabled); }
    /// Whether the object ticks while the game is paused.
    bool ticks_when_paused() const { return !(holds_ & Pausable); }
    /// Whether a script's fault stopped this object's events.
    bool is_stopped() const { return holds_ & Stopped; }

    /// The bytes of the value at this index of the property layout.
    uint8_t* property_address(uint32_t index) {
        return reinterpret_cast<uint8_t*>(this) + class_->property(index).offset;
    }

    /// Set once an async method has run: for when an object's reasons not to tick change, and for
    /// when its handle is given up.
    static inline void (*on_hold)(const Object& object);
    static inline void (*on_release)(Handle handle);

    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;

protected:
    Object() = default;

private:
    friend class Actor;
    friend struct HostView;
    friend struct Kernel;

    /// The reasons not to tick, in one byte so that the tick loop tests them together.
    enum Hold : uint8_t { Disabled = 1, NoTickWanted = 2, Stopped = 4, Pausable = 8 };

    void hold(Hold reason, bool held) {
        holds_ = held ? holds_ | reason : holds_ & ~reason;
        if (on_hold) on_hold(*this);
    }

    const ClassInfo* class_ = nullptr;
    Handle handle_;
    Actor* actor_ = nullptr;
    ActorComponent* next_component_ = nullptr;
    Link<Object> tick_link_;
    uint8_t holds_ = Disabled | Pausable;
    bool begun_ = false;
    /// Whether `on_enable` was the last of the pair to be delivered.
    bool announced_ = false;
};

} // namespace epok
