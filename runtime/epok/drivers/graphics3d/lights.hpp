// Light as the GTE takes it: an ambient colour, and up to three directions with their colours.
#pragma once

#include "epok/core/vector.hpp"
#include "nugget/gte.hpp"

namespace epok::mesh {

/// Raw values.
struct Beam {
    /// A unit vector in the world.
    int32_t towards_light[3];
    int32_t color[3];
};

/// The light on one mesh. It starts as that of a scene with no lights.
struct Lighting {
    /// Beyond this the GTE's sums saturate anyway.
    static constexpr int32_t brightest = 32767;

    int32_t ambient[3] = {1024, 1024, 1024};
    /// From behind, above and to the right of a camera that has not turned: (0.36, 0.48, 0.8).
    Beam beams[3] = {{{1475, 1966, 3277}, {3072, 3072, 3072}}};
    int beam_count = 1;
    /// Whether there are point lights, so that each mesh has beams of its own.
    bool varies = false;

    /// Finds the directions in the space of a mesh whose axes have these lengths. The rows of the
    /// GTE's rotation must be those axes, less `lost_bits`.
    void aim(const int32_t (&lengths)[3], int lost_bits, nugget::gte::Matrix& directions) const;

    /// Gives the GTE the colours times `tint`, or for what is unlit just `tint`.
    void shine(const Vector3& tint, bool unlit, bool textured) const;
};

} // namespace epok::mesh
