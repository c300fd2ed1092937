#include "epok/audio/audio_component_3d.hpp"

#include "epok/core/space.hpp"
#include "epok/core/viewpoint.hpp"
#include "epok/graphics3d/components.hpp"
#include "epok/graphics3d/raw.hpp"
#include "epok/services/math.hpp"

namespace epok {
namespace {

/// The pan of a sound that is straight to one side. The far ear still hears some of it.
constexpr Fixed widest_pan = 0.75;

audio::Mix placed(audio::Mix mix, const Vector3& point, Fixed near, Fixed far) {
    const CameraComponent* camera = scene3d.camera();
    static constexpr Affine at_origin{{{4096, 0, 0}, {0, 4096, 0}, {0, 0, 4096}}, {}};
    const Affine& ear = camera ? world_transform(camera->owner()) : at_origin;
    const Vector3 way = point - ear.origin;
    const Fixed distance =
        raw::fixed(raw::length(way.x.raw() / 2, way.y.raw() / 2, way.z.raw() / 2)) * 2;
    if (distance >= far) return mix.volume = 0, mix;
    if (distance > near) {
        // The square falls fast at first and then slowly, as the ear expects, and still ends at 0.
        const Fixed left = (far - distance) / (far - near);
        mix.volume *= left * left;
    }
    const auto& [x, y, z] = ear.basis;
    const Fixed aside = math::dot(way, {raw::fixed(x[0]), raw::fixed(y[0]), raw::fixed(z[0])}) /
                        raw::fixed(raw::length(x[0], y[0], z[0]));
    // Within a metre it moves to the middle, so that it does not jump across as it passes by.
    mix.pan += widest_pan * aside / math::max(distance, Fixed(1));
    return mix;
}

/// As the player in this port hears it, or with no port as the one for whom it is louder.
audio::Mix heard(uint32_t port, audio::Mix mix, const Vector3& point, Fixed near, Fixed far) {
    const auto by = [&](uint32_t listener) {
        const players::ViewpointScope scope({listener});
        return placed(mix, point, near, far);
    };
    if (port != players::no_port) return by(port);
    const audio::Mix first = by(0), second = by(1);
    return second.volume > first.volume ? second : first;
}

} // namespace

audio::Mix AudioComponent3D::mix() const {
    if (players::are_used)
        return heard(players::local_port, AudioComponent::mix(), world_position(owner()),
                     near_distance, far_distance);
    return placed(AudioComponent::mix(), world_position(owner()), near_distance, far_distance);
}

SoundHandle audio::play_at(AudioClipRef clip, Vector3 point, Fixed volume, Fixed pitch) {
    const Mix whole = {.volume = volume, .pitch = pitch};
    if (players::are_used) {
        // Both consoles must agree on whether it takes a voice.
        if (heard(players::no_port, whole, point, 5, 30).volume <= 0) return playing_of(nullptr);
        return playing_of(start(clip, heard(players::local_port, whole, point, 5, 30), {}));
    }
    const Mix mix = placed(whole, point, 5, 30);
    return playing_of(mix.volume > 0 ? start(clip, mix, {}) : nullptr);
}

} // namespace epok
