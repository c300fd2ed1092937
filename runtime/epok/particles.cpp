#include "epok/particles.hpp"

#include "epok/core/reload.hpp"
#include "epok/core/report.hpp"
#include "epok/core/target.hpp"
#include "epok/particles/pool.hpp"

namespace epok {

EPOK_KEPT(effect_components) = reload::objects<EffectComponent>();

void EffectComponent::restore_from(const EffectComponent& before) {
    if (before.playing_.id == 0) return;
    if (particles::Playback* playback = particles::find(playing_)) playback->effect = nullptr;
    playing_ = before.playing_;
}

EffectHandle EffectComponent::play() {
    on_disable();
    play_anew();
    return playing_;
}

void EffectComponent::play_anew() {
    reload::keep(epok_kept_effect_components);
    if (EPOK_DEVELOPMENT && !effect)
        warn_once({}, Message() << "the effect of " << owner().class_info().name << " is not set");
    particles::Playback* playback =
        particles::start(effect, owner().class_info().is_a(class_of<Actor2D>()));
    playing_ = playback ? playback->handle : EffectHandle{};
    if (playback) playback->follow(*this);
}

void EffectComponent::stop() { stop_effect(playing_); }
void EffectComponent::pause() { pause_effect(playing_); }
void EffectComponent::resume() { resume_effect(playing_); }
bool EffectComponent::is_playing() const { return is_effect_playing(playing_); }

void EffectComponent::on_enable() {
    if (play_on_start) play();
}

void EffectComponent::on_disable() {
    particles::Playback* playback = particles::find(playing_);
    if (!playback) return;
    if (playback->effect->looping) playback->stop();
    // Nothing may be left to resume it.
    playback->paused = false;
}

EffectHandle play_effect(ObjectRef target, Site site) {
    auto* component = find_target<EffectComponent>(target, "play_effect", site);
    return component ? component->play() : EffectHandle{};
}

static EffectHandle play_at(ParticleEffectRef effect, const Vector3& position, bool flat) {
    particles::Playback* playback = particles::start(effect, flat);
    if (!playback) return {};
    playback->place = Affine::from({.position = position, .rotation = {}});
    return playback->handle;
}

EffectHandle play_effect(ParticleEffectRef effect, Vector2 position) {
    return play_at(effect, {position.x, position.y, 0}, true);
}

EffectHandle play_effect(ParticleEffectRef effect, Vector3 position) {
    return play_at(effect, position, false);
}

void stop_effect(EffectHandle handle) {
    if (particles::Playback* playback = particles::find(handle)) playback->stop();
}

void pause_effect(EffectHandle handle) {
    if (particles::Playback* playback = particles::find(handle)) playback->paused = true;
}

void resume_effect(EffectHandle handle) {
    if (particles::Playback* playback = particles::find(handle)) playback->paused = false;
}

bool is_effect_playing(EffectHandle handle) { return particles::find(handle) != nullptr; }

waits::Wait<bool> wait_end(EffectHandle playing) {
    const particles::Playback& latest =
        particles::pool.playbacks[playing.id % particles::playback_capacity];
    if (playing.id == 0 || (latest.handle.id == playing.id && latest.was_stopped)) return false;
    if (!is_effect_playing(playing)) return true;
    return waits::until(latest.signal());
}

} // namespace epok
