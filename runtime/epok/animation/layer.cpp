#include "epok/animation/layer.hpp"

namespace epok::animation {
namespace {

/// `Playing::opacity` would overflow at 128 seconds.
constexpr Fixed max_fade = 120;

} // namespace

Vector3 Playing::travel(const Rig& rig, Fixed at) const {
    const Value way = clip->travel.at(clip->keys.get(), clip->phase(at));
    return {rig.metres(way.x), 0, rig.metres(way.z)};
}

void Layer::bind(const Rig& rig) {
    for (Playing* playing = playings_; playing != playings_ + count_; ++playing) {
        playing->clip = &rig.clip(playing->name);
        if (playing->time > playing->clip->duration) playing->time = playing->clip->duration;
    }
    // The count only settles the markers at this very time.
    const Playing& now = latest();
    uint32_t next = 0;
    for (; next < now.clip->marker_count; ++next) {
        const Fixed due = now.clip->markers[next].time;
        if (due > now.time || (due == now.time && next >= next_marker)) break;
    }
    next_marker = next;
}

void Layer::start(const Rig& rig, uint32_t name, Fixed fade, bool is_looping) {
    drop(fade <= 0 ? count_ : count_ == capacity);
    playings_[count_++] = {.name = name,
                           .clip = &rig.clip(name),
                           .time = 0,
                           .fade = fade < max_fade ? fade : max_fade,
                           .faded = 0,
                           .is_looping = is_looping,
                           .is_running = name != 0};
    next_marker = 0;
}

void Layer::stop() {
    for (Playing& playing : playings_) playing.is_running = false;
}

bool Layer::advance(const Rig& rig, Fixed played, Fixed passed, Vector3* way) {
    bool came_round = false;
    uint32_t hidden = 0;
    for (uint32_t index = 0; index < count_; ++index) {
        Playing& playing = playings_[index];
        if (playing.faded < playing.fade) playing.faded.value += passed.raw();
        if (playing.faded >= playing.fade) hidden = index;

        const Fixed from = playing.time, duration = playing.clip->duration;
        int32_t rounds = 0;
        if (playing.is_running) playing.time += played;
        if (playing.time > duration && playing.is_looping) {
            rounds = playing.time.raw() / duration.raw();
            playing.time.value -= rounds * duration.raw();
        } else if (playing.time > duration) {
            playing.time = duration;
        }
        came_round = rounds != 0;

        if (!way) continue;
        Vector3 own = playing.travel(rig, playing.time) - playing.travel(rig, from);
        if (came_round) own += playing.travel(rig, duration) * rounds;
        *way = index == 0 ? own : *way + (own - *way) * Fixed(playing.opacity(), Fixed::RAW);
    }
    if (hidden != 0) drop(hidden);
    return came_round;
}

bool Layer::travels() const {
    for (const Playing* playing = playings_; playing != playings_ + count_; ++playing)
        if (playing->is_running && playing->clip->travels()) return true;
    return false;
}

Fixed Layer::quiet_until() const {
    const Playing& now = playings_[0];
    if (count_ != 1 || !now.is_running) return 0;
    const Clip& clip = *now.clip;
    return next_marker < clip.marker_count ? clip.markers[next_marker].time : clip.duration;
}

void Layer::drop(uint32_t oldest) {
    count_ -= oldest;
    for (uint32_t index = 0; index < count_; ++index) playings_[index] = playings_[index + oldest];
}

} // namespace epok::animation
