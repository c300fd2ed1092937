// Sound that comes from a place. The camera in use hears it.
#pragma once

#include "epok/audio/audio_component.hpp"

namespace epok {

/// An `AudioComponent` that is quieter far from the camera, and comes from its actor's side of it.
class EPOK_CLASS(Owners = World3D) AudioComponent3D : public AudioComponent {
public:
    /// Within this many metres it has its full `volume`.
    EPOK_PROPERTY(EditAnywhere) Fixed near_distance = 5;
    /// From this many metres on it is silent.
    EPOK_PROPERTY(EditAnywhere) Fixed far_distance = 30;

    audio::Mix mix() const override;
};

namespace audio {

/// Plays a clip once, as an `AudioComponent3D` at that point would sound now.
EPOK_FUNCTION(BlueprintCallable, Since = 2)
SoundHandle play_at(AudioClipRef clip, Vector3 point, Fixed volume = 1, Fixed pitch = 1);

} // namespace audio
} // namespace epok
