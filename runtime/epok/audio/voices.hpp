// The voices that play sound effects. The simulation times them itself, so that what a script
// sees never depends on the hardware; the driver only follows.
#pragma once

#include "epok/assets.hpp"
#include "epok/core/wait.hpp"

namespace epok {

/// One playing of a sound effect.
struct SoundHandle {
    uint32_t id;
};

/// Waits for a sound to end. False if it was stopped, or never began.
EPOK_FUNCTION(BlueprintPure, Since = 2) waits::Wait<bool> wait_end(SoundHandle playing);

} // namespace epok

namespace epok::audio {

/// How a cooked clip begins. Its ADPCM blocks follow, and the other fields are offsets into them.
struct Clip {
    /// 4096 plays 44,100 samples a second.
    uint32_t pitch;
    uint32_t end;
    uint32_t loop_start;
    uint32_t loop_end;
};

/// How a clip is played.
struct Mix {
    Fixed volume;
    Fixed pitch;
    Fixed pan = 0;
    bool looping = false;
    bool paused = false;
};

/// One of the hardware's voices.
struct Voice {
    /// Null while the voice is free.
    const Asset* asset;
    /// The `AudioComponent` that steers it, if any.
    Handle owner;
    Mix mix;
    /// In 4096ths of a sample.
    uint32_t position;
    /// Whether `pause_all` holds it.
    bool held;
    /// The asset's id, by which a reload finds it again.
    uint32_t asset_id;
    /// The offset in the clip's blocks at which the hardware starts. Only a reload makes it more
    /// than 0.
    uint32_t start_offset;
    /// These two stay after the sound has ended.
    SoundHandle playing;
    bool was_stopped;

    const Clip& clip() const { return *asset->data<Clip>(); }
    /// The 4096ths of a sample by which it moves on for each sample that is heard.
    uint32_t step() const;
};

/// All the voices, and what has happened to them since the driver last looked.
struct Voices {
    static constexpr uint32_t count = 24;

    Voice all[count];
    /// One bit a voice. The driver clears both.
    uint32_t started;
    uint32_t stopped;
    uint32_t sounds_started;
};
extern Voices voices;

/// Starts a clip of the current scene. With every voice busy, it reports and gives null.
Voice* start(AudioClipRef clip, const Mix& mix, Handle owner);

inline SoundHandle playing_of(const Voice* voice) { return voice ? voice->playing : SoundHandle{}; }

/// Silences a voice and frees it.
void stop(Voice& voice);

/// Switches the voices on, so that the scene's clips reach sound RAM before they are needed.
void prepare();

} // namespace epok::audio
