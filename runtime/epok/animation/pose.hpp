// A blend of clips at one moment, and where that puts a bone.
//
// This is the simulation's way, which needs no hardware. `drivers/animation` poses a whole mesh.
#pragma once

#include "epok/animation/rig.hpp"
#include "epok/core/space.hpp"

namespace epok::animation {

/// The clips that one part of the body shows.
struct Mix {
    static constexpr uint32_t capacity = 6;

    struct Sample {
        const Track* tracks;
        const uint32_t* keys;
        uint32_t phase;
        /// All of a mix's sum to 4096.
        int32_t weight;
    };

    /// At least one, once it is filled.
    uint32_t count;
    Sample samples[capacity];

    void add(const Clip& clip, Fixed time, int32_t weight) {
        if (weight > 0)
            samples[count++] = {clip.tracks.get(), clip.keys.get(), clip.phase(time), weight};
    }

    /// The blend of each clip's track at this index.
    Value at(uint32_t track, bool is_rotation) const;
};

struct Pose {
    Mix lower;
    /// Empty while the upper body goes with the rest.
    Mix upper;
    /// Where the model is, which undoes the way that root motion has moved its actor.
    Value origin;

    void clear() { lower.count = upper.count = origin.x = origin.y = origin.z = 0; }

    const Mix& of(const Bone& bone) const {
        return bone.flags & Bone::upper_body && upper.count != 0 ? upper : lower;
    }

    /// From a bone's space to the model's, in metres.
    Affine transform(const Rig& rig, uint32_t bone) const;
};

} // namespace epok::animation
