// Plays the clips of a rigged or animated model.
#pragma once

#include "epok/animation/layer.hpp"
#include "epok/core/space.hpp"
#include "epok/core/wait.hpp"
#include "epok/graphics3d/components.hpp"

namespace epok {

class AnimatorComponent;
namespace animation {
struct Pose;
}

/// One playing of a clip.
struct ClipHandle {
    /// The component that plays it.
    Ref<AnimatorComponent> animator;
    /// Changes on each play, so that an old handle stops working.
    uint32_t serial = 0;
};

/// Plays clips on its actor's meshes, after each tick's scripts and before collision.
class EPOK_CLASS(Owners = World3D, Requires = epok::MeshComponent) AnimatorComponent
    : public ActorComponent {
public:
    /// The clip that was last played. One that is set here loops.
    EPOK_PROPERTY(EditAnywhere) TextRef clip;
    /// The clips' seconds for each of the game's. They do not run backward.
    EPOK_PROPERTY(EditAnywhere) Fixed speed = 1;
    /// Moves the actor, in place of its mesh, by the way that a clip travels along the ground.
    EPOK_PROPERTY(EditAnywhere) bool root_motion = false;
    /// How far `clip` has played, in seconds.
    EPOK_PROPERTY(VisibleAnywhere) Fixed time;

    /// Loops a clip. If it is looping already it goes on, so this can be called every tick.
    EPOK_FUNCTION(BlueprintCallable, Since = 2)
    ClipHandle play(TextRef name, Fixed fade_seconds = 0);
    /// Plays a clip from its start, and stays in its last pose.
    EPOK_FUNCTION(BlueprintCallable, Since = 2)
    ClipHandle play_once(TextRef name, Fixed fade_seconds = 0);
    /// Ends what is playing, and stays in the pose that it has reached.
    EPOK_FUNCTION(BlueprintCallable, Since = 2) void stop();
    /// Whether `clip` has neither ended nor been stopped.
    EPOK_FUNCTION(BlueprintPure, Since = 2) bool is_playing() const;

    /// As `play`, on the upper body alone.
    EPOK_FUNCTION(BlueprintCallable, Since = 2)
    ClipHandle play_upper(TextRef name, Fixed fade_seconds = 0);
    /// Plays a clip once on the upper body, which then fades back to `clip`.
    EPOK_FUNCTION(BlueprintCallable, Since = 2)
    ClipHandle play_upper_once(TextRef name, Fixed fade_seconds = 0);
    /// Gives the upper body back to `clip`.
    EPOK_FUNCTION(BlueprintCallable, Since = 2) void stop_upper(Fixed fade_seconds = 0);

    /// Where a bone is in the world.
    EPOK_FUNCTION(BlueprintPure, Since = 2) Vector3 bone_position(Text name);

    /// The id of a bone's name. If there is no such bone, it is 0 and a development build warns.
    uint32_t bone_named(Text name);
    /// From the space of the bone whose name has this id to the actor's. False if there is none.
    bool find_bone(uint32_t name, Affine& to_actor) const;
    /// Fills an empty pose with what one of the actor's meshes shows now.
    void find_pose(const animation::Rig& rig, animation::Pose& pose) const;
    /// Grows whenever the pose may have changed.
    uint32_t pose_revision() const { return pose_revision_; }
    /// The rig of one of the actor's meshes, or null.
    const animation::Rig* rig_of(MeshRef mesh) const {
        return mesh == bound_ ? rig_ : animation::Rig::of(mesh);
    }

    /// Whether a playing is still under way, and whether one has reached its end.
    bool is_playing(ClipHandle playing) const;
    bool has_finished(ClipHandle playing) const;

    void on_register() final;
    void on_unregister() final { all_.remove(*this); }
    void restore_from(const AnimatorComponent& before);

private:
    using Layer = animation::Layer;

    void bind();
    ClipHandle start(Layer& layer, TextRef name, Fixed fade, bool is_looping);
    bool start(Layer& layer, uint32_t name, Fixed fade, bool is_looping);
    void end(Layer& layer, bool has_finished);
    void follow_properties();
    static void advance_all(Fixed delta_seconds);
    void advance(Fixed delta_seconds);
    void advance(Layer& layer, Fixed played, Fixed delta_seconds);
    bool call_markers(Layer& layer, Fixed until);
    void travel(const Vector3& way, Fixed delta_seconds);

    Link<AnimatorComponent> link_;
    static List<AnimatorComponent, &AnimatorComponent::link_> all_;

    /// The actor's first mesh that has a rig, by which clips are timed; its asset; and that rig.
    const MeshComponent* mesh_ = nullptr;
    MeshRef bound_;
    const animation::Rig* rig_ = nullptr;
    /// What `clip` was when it was last acted on.
    TextRef known_clip_;

    Layer whole_, upper_;
    /// That of the latest playing, and a bit for it and each before it that reached its end.
    uint32_t serial_ = 0, finished_ = 0;
    uint32_t pose_revision_ = 0;
    /// Until `time` reaches this, a tick has only to add to it.
    Fixed quiet_until_;
    bool is_travelling_ = false;
};

/// Waits for the end of a clip. It gives false if the clip was stopped or another took its place.
EPOK_FUNCTION(BlueprintPure, Since = 2) waits::Wait<bool> wait_end(ClipHandle playing);

/// Waits for the next time that a clip reaches a marker. It gives false if the clip ends first.
EPOK_FUNCTION(BlueprintPure, Since = 2)
waits::Wait<bool> wait_marker(ClipHandle playing, Text name);

} // namespace epok
