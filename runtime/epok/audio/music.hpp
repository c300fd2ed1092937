// Music, which streams from the disc and takes none of the voices.
#pragma once

#include "epok/core/actor.hpp"

namespace epok {

/// Starts music when its actor becomes active. The music outlasts the scene, and goes on
/// undisturbed if the next scene loops the same track.
class EPOK_CLASS() MusicComponent : public ActorComponent {
public:
    /// With no track, the component stops the music.
    EPOK_PROPERTY(EditAnywhere) MusicRef track;
    /// Starts the track again at its end.
    EPOK_PROPERTY(EditAnywhere) bool looping = true;
    /// The volume that it sets, from 0 to 1.
    EPOK_PROPERTY(EditAnywhere) Fixed volume = 1.0;

    void on_enable() override;
};

namespace music {

/// What the game wants to hear.
struct State {
    MusicRef track;
    Fixed volume = 1;
    bool looping = false;
    bool paused = false;
    /// Counts the changes of track, so that the driver also sees one to the same track.
    uint32_t changes = 0;
    /// How far the driver has got in the track, in its own units. It starts a track from here.
    uint32_t position = 0;
    /// The component that chose the track, if one did, and the volume that it set.
    Ref<MusicComponent> source = nullptr;
    Fixed source_volume = 0;
};
extern State state;

/// Plays a track over and over. If it is looping already, it goes on undisturbed.
EPOK_FUNCTION(BlueprintCallable, Since = 2) void play(MusicRef track);

/// Plays a track once, from its start.
EPOK_FUNCTION(BlueprintCallable, Since = 2) void play_once(MusicRef track);

/// Ends the music.
EPOK_FUNCTION(BlueprintCallable, Since = 2) void stop();

/// Holds the music where it is.
EPOK_FUNCTION(BlueprintCallable, Since = 2) inline void pause() { state.paused = true; }

/// Lets paused music go on.
EPOK_FUNCTION(BlueprintCallable, Since = 2) inline void resume() { state.paused = false; }

/// Sets the volume of this track and later ones, from 0 to 1.
EPOK_FUNCTION(BlueprintCallable, Since = 2) inline void set_volume(Fixed volume) {
    state.volume = volume;
}

/// The volume that was last set.
EPOK_FUNCTION(BlueprintPure, Since = 2) inline Fixed volume() { return state.volume; }

} // namespace music
} // namespace epok
