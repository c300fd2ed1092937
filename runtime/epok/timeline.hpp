// Timelines: curves that drive properties, and markers that call methods.
#pragma once

#include "epok/core/actor.hpp"
#include "epok/core/wait.hpp"

namespace epok {

struct Timeline;
class TimelineComponent;

/// One playing of a timeline. It does nothing once that has ended or been started anew.
struct SequenceHandle {
    /// The component that plays it.
    Ref<TimelineComponent> player;
    /// Changes on each play, so that an old handle stops working.
    uint32_t serial = 0;
};

/// Plays a timeline on its actor, after each tick's scripts and before collision.
class EPOK_CLASS(Cardinality = Multiple) TimelineComponent : public ActorComponent {
public:
    /// A `.toml` file of tracks and markers.
    EPOK_PROPERTY(EditAnywhere) TimelineRef timeline;
    /// Whether it plays as soon as the actor does.
    EPOK_PROPERTY(EditAnywhere) bool play_on_start = false;
    /// Whether it starts again at its end.
    EPOK_PROPERTY(EditAnywhere) bool looping = false;
    /// The timeline's seconds for each of the game's. It does not run backward.
    EPOK_PROPERTY(EditAnywhere) Fixed speed = 1;
    /// How far it has played, in seconds.
    EPOK_PROPERTY(VisibleAnywhere) Fixed time;

    /// Plays from the start.
    EPOK_FUNCTION(BlueprintCallable) SequenceHandle play();
    /// Ends the playing, and leaves the properties as they are.
    EPOK_FUNCTION(BlueprintCallable) void stop() { end(false); }
    /// Holds the playing where it is.
    EPOK_FUNCTION(BlueprintCallable) void pause() { paused_ = true; }
    /// Goes on after `pause`.
    EPOK_FUNCTION(BlueprintCallable) void resume() { paused_ = false; }
    /// Whether it has been started and has not ended. A paused one has not ended.
    EPOK_FUNCTION(BlueprintPure) bool is_playing() const { return data_; }

    /// The latest playing.
    SequenceHandle sequence() const { return {this, serial_}; }

    void on_register() final;
    void on_unregister() final { all_.remove(*this); }
    void restore_from(const TimelineComponent& before);

private:
    bool is_running() const { return data_ && !paused_; }
    friend waits::Wait<bool> wait_end(SequenceHandle playing);

    void load(uint32_t asset);
    void end(bool has_finished);
    static void advance_all(Fixed delta_seconds);
    void advance(Fixed delta_seconds);
    bool call_markers(Fixed until);

    Link<TimelineComponent> link_;
    static List<TimelineComponent, &TimelineComponent::link_> all_;

    /// Null while nothing plays.
    const Timeline* data_ = nullptr;
    /// The id of `data_`, which `timeline` need not name any longer.
    uint32_t asset_ = 0;
    uint32_t serial_ = 0;
    uint32_t next_marker_ = 0;
    bool paused_ = false;
    bool has_finished_ = false;
};

/// Plays a timeline component from its start: `ref` itself, or else the first of `ref`'s actor.
EPOK_FUNCTION(BlueprintCallable) SequenceHandle play_sequence(ObjectRef ref, Site site = {});

/// Ends a playing, and leaves the properties as they are.
EPOK_FUNCTION(BlueprintCallable, Since = 2) void stop_sequence(SequenceHandle handle);

/// Holds a playing where it is.
EPOK_FUNCTION(BlueprintCallable, Since = 2) void pause_sequence(SequenceHandle handle);

/// Goes on after `pause_sequence`.
EPOK_FUNCTION(BlueprintCallable, Since = 2) void resume_sequence(SequenceHandle handle);

/// Whether a playing has not ended. A paused one has not.
EPOK_FUNCTION(BlueprintPure, Since = 2) bool is_sequence_playing(SequenceHandle handle);

/// Waits for a playing to end. False if it was stopped or started anew.
EPOK_FUNCTION(BlueprintPure, Since = 2) waits::Wait<bool> wait_end(SequenceHandle playing);

/// Waits until a playing next passes a marker with this `name` or `event`. False if it ends first.
EPOK_FUNCTION(BlueprintPure, Since = 2)
waits::Wait<bool> wait_marker(SequenceHandle playing, Text name);

} // namespace epok
