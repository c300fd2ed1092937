#include "epok/audio/audio_component.hpp"

#include "epok/core/reload.hpp"
#include "epok/core/report.hpp"
#include "epok/core/target.hpp"

namespace epok {

EPOK_KEPT(audio_components) = reload::objects<AudioComponent>();

void AudioComponent::restore_from(const AudioComponent& before) {
    if (!before.has_played_) return;
    // The old game's voice, if it has one, is restored with the others.
    stop();
    paused_ = before.paused_;
    was_enabled_ = before.was_enabled_;
    has_played_ = true;
}

SoundHandle AudioComponent::play() {
    reload::keep(epok_kept_audio_components);
    if (EPOK_DEVELOPMENT && !clip)
        warn_once({}, Message() << "the clip of " << owner().class_info().name << " is not set");
    stop();
    has_played_ = true;
    return audio::playing_of(audio::start(clip, mix(), handle()));
}

void AudioComponent::stop() {
    paused_ = false;
    if (audio::Voice* playing = voice()) audio::stop(*playing);
}

void AudioComponent::on_enable() {
    if (play_on_start && !was_enabled_) play();
    was_enabled_ = true;
}

audio::Voice* AudioComponent::voice() const {
    for (audio::Voice& voice : audio::voices.all) {
        if (voice.asset && voice.owner == handle()) return &voice;
    }
    return nullptr;
}

SoundHandle play_audio(ObjectRef ref, Site site) {
    auto* component = find_target<AudioComponent>(ref, "play_audio", site);
    return component ? component->play() : SoundHandle{};
}

void stop_audio(ObjectRef ref, Site site) {
    if (auto* component = find_target<AudioComponent>(ref, "stop_audio", site)) component->stop();
}

void set_audio_clip(ObjectRef ref, AudioClipRef clip, Site site) {
    if (auto* component = find_target<AudioComponent>(ref, "set_audio_clip", site))
        component->clip = clip;
}

} // namespace epok
