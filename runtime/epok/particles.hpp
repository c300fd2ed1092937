// Particle effects, for 2D and 3D.
#pragma once

#include "epok/core/actor.hpp"
#include "epok/core/wait.hpp"

namespace epok {

/// One playing of an effect. Once that has ended, the handle does nothing.
struct EffectHandle {
    uint32_t id;
};

/// Plays a particle effect where its actor is. Particles, and an effect that does not loop, outlive
/// the actor.
class EPOK_CLASS(Owners = World3D | World2D, Cardinality = Multiple) EffectComponent
    : public ActorComponent {
public:
    /// A `.toml` file of emitters.
    EPOK_PROPERTY(EditAnywhere) ParticleEffectRef effect;
    /// Plays the effect whenever the actor becomes active.
    EPOK_PROPERTY(EditAnywhere) bool play_on_start = false;
    /// Moves the effect from the actor's origin, along the actor's axes.
    EPOK_PROPERTY(EditAnywhere) Vector3 offset;

    /// Starts the effect. A looping one starts again; others may overlap.
    EPOK_FUNCTION(BlueprintCallable) EffectHandle play();
    /// Makes no more particles. Those that are alive finish.
    EPOK_FUNCTION(BlueprintCallable) void stop();
    /// Freezes the effect and its particles.
    EPOK_FUNCTION(BlueprintCallable) void pause();
    /// Undoes `pause`.
    EPOK_FUNCTION(BlueprintCallable) void resume();
    /// Whether the effect is making particles or still has some.
    EPOK_FUNCTION(BlueprintPure) bool is_playing() const;

    /// The playing that `play` last started.
    EffectHandle playing() const { return playing_; }

    void on_enable() override;
    void on_disable() override;
    void restore_from(const EffectComponent& before);
    /// Like `play`, but leaves the last playing alone.
    void play_anew();

private:
    EffectHandle playing_ = {};
};

/// Plays an effect component, or the first one of an actor.
EPOK_FUNCTION(BlueprintCallable) EffectHandle play_effect(ObjectRef target, Site site = {});
/// Plays an effect at a point of the 2D world.
EPOK_FUNCTION(BlueprintCallable, Since = 2)
EffectHandle play_effect(ParticleEffectRef effect, Vector2 position);
/// Plays an effect at a point of the 3D world.
EPOK_FUNCTION(BlueprintCallable, Since = 2)
EffectHandle play_effect(ParticleEffectRef effect, Vector3 position);

/// Has an effect make no more particles. Those that are alive finish.
EPOK_FUNCTION(BlueprintCallable, Since = 2) void stop_effect(EffectHandle handle);
/// Freezes an effect and its particles.
EPOK_FUNCTION(BlueprintCallable, Since = 2) void pause_effect(EffectHandle handle);
/// Undoes `pause_effect`.
EPOK_FUNCTION(BlueprintCallable, Since = 2) void resume_effect(EffectHandle handle);
/// Whether an effect is making particles or still has some.
EPOK_FUNCTION(BlueprintPure, Since = 2) bool is_effect_playing(EffectHandle handle);

/// Waits until an effect's last particle has died. False, at once, if it is stopped.
EPOK_FUNCTION(BlueprintPure, Since = 2) waits::Wait<bool> wait_end(EffectHandle playing);

} // namespace epok
