#include "epok/audio/audio_component_3d.hpp"

#include "epok/core/space.hpp"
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

} // namespace

audio::Mix AudioComponent3D::mix() const {
    return placed(AudioComponent::mix(), world_position(owner()), near_distance, far_distance);
}

SoundHandle audio::play_at(AudioClipRef clip, Vector3 point, Fixed volume, Fixed pitch) {
    const Mix mix = placed({.volume = volume, .pitch = pitch}, point, 5, 30);
    return playing_of(mix.volume > 0 ? start(clip, mix, {}) : nullptr);
}

} // namespace epok
