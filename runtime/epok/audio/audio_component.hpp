// Sound effects as scenes and scripts see them.
#pragma once

#include "epok/audio/voices.hpp"
#include "epok/core/actor.hpp"
#include "epok/core/operands.hpp"

namespace epok {

/// Plays a sound effect. A one-shot goes on after its actor is gone; a loop ends with its actor,
/// and waits while that is inactive. Changes to the properties are heard at once.
class EPOK_CLASS(Cardinality = Multiple) AudioComponent : public ActorComponent {
public:
    /// The sound that `play` starts.
    EPOK_PROPERTY(EditAnywhere) AudioClipRef clip;
    /// Plays when the actor first becomes active.
    EPOK_PROPERTY(EditAnywhere) bool play_on_start = false;
    /// Repeats the clip's loop, or the whole clip if it has no loop points.
    EPOK_PROPERTY(EditAnywhere) bool looping = false;
    /// From 0 to 1.
    EPOK_PROPERTY(EditAnywhere) Fixed volume = 1.0;
    /// The speed: 2 is an octave higher. The console plays at most 176,400 samples a second.
    EPOK_PROPERTY(EditAnywhere) Fixed pitch = 1.0;
    /// From -1, the left speaker alone, to 1, the right one.
    EPOK_PROPERTY(EditAnywhere) Fixed pan = 0.0;

    /// Plays the clip from its start, in place of what this component was playing.
    EPOK_FUNCTION(BlueprintCallable) SoundHandle play();
    /// Ends the sound.
    EPOK_FUNCTION(BlueprintCallable) void stop();
    /// Holds the sound where it is.
    EPOK_FUNCTION(BlueprintCallable, Since = 2) void pause() { paused_ = true; }
    /// Lets a paused sound go on.
    EPOK_FUNCTION(BlueprintCallable, Since = 2) void resume() { paused_ = false; }
    /// Whether a sound has begun and not yet ended. A paused one has not ended.
    EPOK_FUNCTION(BlueprintPure, Since = 2) bool is_playing() const { return voice() != nullptr; }

    void on_register() override { audio::prepare(); }
    void on_enable() override;
    void restore_from(const AudioComponent& before);

    /// The properties, as a voice takes them.
    virtual audio::Mix mix() const {
        return {volume, pitch, pan, looping, paused_ || (looping && !is_enabled())};
    }

private:
    audio::Voice* voice() const;

    bool paused_ = false;
    bool was_enabled_ = false;
    bool has_played_ = false;
};

/// Plays an `AudioComponent`. Given an actor or another of its components, it plays the first.
EPOK_FUNCTION(BlueprintCallable) SoundHandle play_audio(ObjectRef ref, Site site = {});

/// Stops the `AudioComponent` that `play_audio` would play.
EPOK_FUNCTION(BlueprintCallable) void stop_audio(ObjectRef ref, Site site = {});

/// Sets the clip that `play_audio` plays next. A sound that has begun goes on.
EPOK_FUNCTION(BlueprintCallable)
void set_audio_clip(ObjectRef ref, AudioClipRef clip, Site site = {});

namespace audio {

/// Plays a clip once, with no component. It overlaps any earlier call's sound.
EPOK_FUNCTION(BlueprintCallable, Since = 2) inline SoundHandle play(AudioClipRef clip) {
    return playing_of(start(clip, {.volume = 1, .pitch = 1}, {}));
}

/// Plays a clip once, at a volume from 0 to 1 and a speed at which 1 is the clip's own.
EPOK_FUNCTION(BlueprintCallable, Since = 2)
inline SoundHandle play(AudioClipRef clip, Fixed volume, Fixed pitch) {
    return playing_of(start(clip, {.volume = volume, .pitch = pitch}, {}));
}

/// Ends every sound effect.
EPOK_FUNCTION(BlueprintCallable, Since = 2) void stop_all();

/// Holds every sound effect that is playing. Later ones play, so that a pause menu can be heard.
EPOK_FUNCTION(BlueprintCallable, Since = 2) void pause_all();

/// Lets go of the sounds that `pause_all` held.
EPOK_FUNCTION(BlueprintCallable, Since = 2) void resume_all();

/// How many sounds were not played because all 24 voices were busy.
EPOK_FUNCTION(BlueprintPure, Since = 2) uint32_t dropped_sounds();

} // namespace audio
} // namespace epok
