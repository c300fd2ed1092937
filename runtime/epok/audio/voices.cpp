#include "epok/audio/voices.hpp"

#include "epok/audio/audio_component.hpp"
#include "epok/core/reload.hpp"
#include "epok/core/report.hpp"
#include "epok/core/system.hpp"
#include "epok/drivers/audio/sound.hpp"

namespace epok::audio {

constinit Voices voices{};

namespace {

constexpr uint32_t samples_per_tick = 44'100 / 60;
constexpr int32_t longest_step = 0x3fff;

constinit Refusals dropped;
uint32_t last_taken;

uint32_t bit_of(const Voice& voice) { return 1u << (&voice - voices.all); }

waits::Signal signal_of(SoundHandle playing) {
    return waits::Signal::of({}, waits::kind("sound"), playing.id);
}

// A block of 16 bytes holds 28 samples.
uint32_t position_of(uint32_t offset) { return offset / 16 * 28 * 4096; }

void advance(Voice& voice) {
    const Clip& clip = voice.clip();
    const uint32_t loop_start = position_of(clip.loop_start), loop_end = position_of(clip.loop_end);
    // The end is noticed a tick late, so that the driver also sees a clip shorter than a tick.
    if (voice.position >= position_of(clip.end)) {
        voice.asset = nullptr; // the hardware stops by itself
        return waits::notify(signal_of(voice.playing), true);
    }
    const bool can_loop = voice.position < loop_end;
    voice.position += voice.step() * samples_per_tick;
    if (voice.mix.looping && can_loop && voice.position >= loop_end) {
        voice.position = loop_start + (voice.position - loop_start) % (loop_end - loop_start);
    }
}

void tick(Fixed) {
    for (Voice& voice : voices.all) {
        if (!voice.asset) continue;
        if (const auto* owner = static_cast<AudioComponent*>(voice.owner.object_or_queued())) {
            voice.mix = owner->mix();
        } else if (voice.mix.looping || voice.mix.paused) {
            // Nobody is left to end it. One-shots end by themselves, and outlive their actor.
            stop(voice);
            continue;
        }
        advance(voice);
    }
}

// Sounds end with their scene, since the next one's clips take their place in sound RAM.
constinit System system{.name = "audio",
                        .stage = Stage::Audio,
                        .tick = tick,
                        .end_scene = stop_all,
                        .driver = EPOK_DRIVER(sound_driver),
                        .ticks_when_paused = true};

// Taking the voices in turn leaves a freed one the longest time to fall silent.
Voice* take_voice() {
    for (uint32_t tries = 0; tries < Voices::count; ++tries) {
        last_taken = (last_taken + 1) % Voices::count;
        if (!voices.all[last_taken].asset) return &voices.all[last_taken];
    }
    return nullptr;
}

void restore(const Voices& before) {
    // What is left belongs to components that are new, or that had not played yet.
    for (Voice& voice : voices.all)
        if (voice.asset && !voice.owner.is_valid()) stop(voice);
    voices.sounds_started = before.sounds_started;
    for (const Voice& old : before.all) {
        if (!old.asset) continue;
        const auto owner = reload::successor(Ref<AudioComponent>(old.owner));
        const bool has_clip = assets::find(old.asset_id);
        if (!has_clip && !owner) continue;
        const AudioClipRef clip = has_clip ? AudioClipRef(AssetRef{old.asset_id}) : owner->clip;
        Voice* voice = start(clip, old.mix, owner);
        if (!voice) continue;
        voice->held = old.held;
        voice->playing = old.playing;
        const bool is_past_loop = old.position >= position_of(voice->clip().loop_end);
        if (!has_clip || (old.mix.looping && is_past_loop)) continue;
        voice->position = old.position;
        voice->start_offset = old.position / position_of(16) * 16;
        if (voice->start_offset >= voice->clip().end) stop(*voice);
    }
}

} // namespace

EPOK_KEPT(voices) = reload::variable<restore>(voices);
EPOK_KEPT(dropped_sounds) = reload::plain(dropped);

uint32_t Voice::step() const {
    if (mix.paused || held) return 0;
    const int32_t step = (Fixed(clip().pitch, Fixed::RAW) * mix.pitch).raw();
    return step < 0 ? 0 : step < longest_step ? step : longest_step;
}

Voice* start(AudioClipRef clip, const Mix& mix, Handle owner) {
    if (!clip) return nullptr;
    const Asset* asset = assets::find(clip);
    if (!asset) {
        report(Severity::Warning, {},
               Message() << "a clip of another scene cannot play in this one");
        return nullptr;
    }
    prepare();
    Voice* voice = take_voice();
    if (voice) {
        *voice = {asset, owner, mix, 0, false, asset->id, 0, {++voices.sounds_started}, false};
        voices.started |= bit_of(*voice);
    } else if (dropped.add()) {
        report(Severity::Warning, {},
               Message() << "all 24 voices are busy; sounds dropped so far: " << dropped.count);
    }
    return voice;
}

void stop(Voice& voice) {
    if (voice.asset) {
        voice.was_stopped = true;
        waits::notify(signal_of(voice.playing));
    }
    voice.asset = nullptr;
    voices.started &= ~bit_of(voice);
    voices.stopped |= bit_of(voice);
}

void prepare() {
    reload::keep(epok_kept_voices);
    reload::keep(epok_kept_dropped_sounds);
    system.enable();
}

void stop_all() {
    for (Voice& voice : voices.all) stop(voice);
}

void pause_all() {
    for (Voice& voice : voices.all) voice.held = true;
}

void resume_all() {
    for (Voice& voice : voices.all) voice.held = false;
}

uint32_t dropped_sounds() { return dropped.count; }

} // namespace epok::audio

epok::waits::Wait<bool> epok::wait_end(SoundHandle playing) {
    for (const audio::Voice& voice : audio::voices.all) {
        if (playing.id == 0 || voice.playing.id != playing.id) continue;
        if (!voice.asset) return !voice.was_stopped;
        return waits::until(audio::signal_of(playing));
    }
    return playing.id != 0;
}
