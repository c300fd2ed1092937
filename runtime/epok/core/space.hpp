// Angles, and actors' transforms as matrices.
#pragma once

#include "epok/core/actor.hpp"

namespace epok {

struct SineCosine {
    Fixed sine, cosine;
};

/// The sine of a sum of angles, in raw values, as the ABI returns a `Fixed` through memory.
int32_t raw_sine(int32_t degrees, uint32_t whole_degrees_more);

/// Within 1/4096.
[[gnu::always_inline]] inline Fixed sine(Fixed degrees) {
    return Fixed(raw_sine(degrees.raw(), 0), Fixed::RAW);
}
[[gnu::always_inline]] inline Fixed cosine(Fixed degrees) {
    return Fixed(raw_sine(degrees.raw(), 90), Fixed::RAW);
}

inline SineCosine sine_cosine(Fixed degrees) {
    if (degrees == 0) return {0, 1};
    return {sine(degrees), cosine(degrees)};
}

/// What following attachments takes. The first attachment sets it, so other games do not link it.
struct Attachments {
    /// Changes whenever what the actor's transform is relative to has moved.
    uint32_t (*base_revision)(const Actor& attached);
    Affine (*transform)(const Actor& attached);
    Vector3 (*position)(const Actor& attached);
    /// Gives the raw lengths of its axes in the world.
    void (*measure)(const Actor& attached, int32_t (&lengths)[3]);
    void (*detach)(Actor& attached);
};
extern Attachments attachments;

/// Likewise for attachments to bones. The first animator sets it.
struct BoneAttachments {
    /// Grows whenever the actor's pose changes.
    uint32_t (*pose_revision)(const Actor& base);
    Affine (*bone_in_world)(const Actor& base, uint32_t bone);
    Transform (*decompose)(const Affine& matrix);
};
inline const BoneAttachments* bone_attachments;

/// The actor's transform through everything that it is attached to. The reference is to the
/// actor's own copy, which the next call may change.
inline const Affine& world_transform(const Actor& actor) {
    return WorldTransform::of(actor).matrix;
}

/// The origin of `world_transform`, at less cost.
inline Vector3 world_position(const Actor& actor) {
    return actor.has_base() ? attachments.position(actor) : actor.transform.position;
}

} // namespace epok
