// A blend of clips at one moment, and where that puts a bone.
//
// This is the simulation's way, which needs no hardware. `drivers/animation` poses a whole mesh.
#pragma once

#include "epok/animation/rig.hpp"
#include "epok/core/space.hpp"
#include "epok/graphics3d/raw.hpp"

namespace epok::animation {

/// The clips that one part of the body shows.
struct Mix {
    static constexpr uint32_t capacity = 6;

    struct Sample {
        const Track* tracks;
        const uint32_t* keys;
        uint32_t phase;
        /// The 4096ths of the way from the blend of those before it to this one.
        int32_t share;
    };

    /// At least one, once it is filled.
    uint32_t count = 0;
    Sample samples[capacity];

    /// Weights need not sum to anything.
    void add(const Clip& clip, Fixed time, int32_t weight);

    /// The blend of each clip's track at this index.
    [[gnu::always_inline]] Value at(uint32_t track, bool is_rotation) const {
        const Sample* sample = samples;
        Value sum{};
        do {
            Value next = sample->tracks[track].at(sample->keys, sample->phase);
            sum = sample == samples ? next : blend(sum, next, sample->share, is_rotation);
        } while (++sample != samples + count);
        return sum;
    }

private:
    [[gnu::always_inline]] static Value blend(Value a, Value b, int32_t share, bool is_rotation) {
        // A quaternion and its opposite are one rotation, and the nearer is the short way round.
        if (is_rotation && a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0)
            b = {-b.x, -b.y, -b.z, -b.w};
        const auto mix = [share](int32_t from, int32_t to) {
            return from + ((to - from) * share >> 12);
        };
        return {mix(a.x, b.x), mix(a.y, b.y), mix(a.z, b.z), mix(a.w, b.w)};
    }

    int32_t total_ = 0;
};

struct Pose {
    Mix lower;
    /// Empty while the upper body goes with the rest.
    Mix upper;
    /// Where the model is, which undoes the way that root motion has moved its actor.
    Value origin{};

    const Mix& of(const Bone& bone) const {
        return bone.flags & Bone::upper_body && upper.count != 0 ? upper : lower;
    }

    /// From a bone's space to the model's, in metres.
    Affine transform(const Rig& rig, uint32_t bone) const;
};

} // namespace epok::animation
