// Works out every bone's matrix for a pose, on the GTE.
#pragma once

#include "epok/animation/pose.hpp"
#include "nugget/gte.hpp"

namespace epok::animation {

/// One bone's memory, which holds the first form and then the second. `bones.S` shares the layout.
union Joint {
    /// In its parent's space.
    struct Local {
        Value rotation;
        /// Halves: x, y and z, and then the parent's index.
        uint32_t position[2];
        /// Halves: x, y and z, and then 1. If the bone does not scale, the second word is 0.
        uint32_t scale[2];
    } local;

    /// In the mesh's space, as the GTE's registers hold it.
    struct Placed {
        nugget::gte::Matrix rotation;
        int32_t x, y, z;
    } placed;
};
static_assert(sizeof(Joint) == 32);

/// Places one joint for each of the rig's bones.
void place_bones(const Rig& rig, const Pose& pose, Joint* joints);

/// Copies the joints' rotations without their scales, for turning normals.
void remove_scales(const Rig& rig, const Joint* joints, Joint* unscaled);

} // namespace epok::animation
