// What the camera sees. View space is in metres from the camera: +X right, +Y down, +Z ahead.
#pragma once

#include "epok/core/space.hpp"

namespace epok {

/// Where a point of the world is on the screen.
struct ScreenPoint {
    /// Pixels from the top left; they may lie beyond the screen.
    int32_t x, y;
    /// For `Frame::add_at_depth`.
    uint32_t depth;
    /// How large things are at that distance.
    Fixed pixels_per_metre;
};

/// The camera at one moment.
struct View {
    static constexpr int32_t half_width = 160, half_height = 120;
    static constexpr int32_t depth_count = 2048;
    /// Depths reach this many raw metres behind the camera and past the far plane, since meshes are
    /// sorted nearer or farther than they are.
    static constexpr int32_t depth_margin = 4 * 4096;

    /// Turns the world's directions into view space. Its origin is zero.
    Affine rotation;
    Vector3 eye;
    /// The rows of pixels that a metre covers at one metre's distance.
    int32_t focal_length;
    Fixed near_plane, far_plane;
    /// The depths in a raw metre, with 16 fraction bits.
    int32_t depth_scale;

    /// The view from the camera in use.
    static View current();

    /// The depth of a raw distance that is less than the far plane's.
    uint32_t depth_at(uint32_t z) const { return (z + depth_margin) * depth_scale >> 16; }

    Vector3 to_view_space(const Vector3& world) const;

    /// False for a point that is not between the near and far planes, or is far off the screen.
    bool project(const Vector3& world, ScreenPoint& point) const;
};

} // namespace epok
