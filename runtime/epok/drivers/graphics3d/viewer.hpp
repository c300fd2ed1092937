// Finds the meshes that are in view, and works out what the GTE needs to draw each.
//
// The GTE multiplies vectors of 16 bits by a matrix of 16 bits, and divides by the distance. A
// level and a coin cannot share a unit in so few bits, so each mesh has a unit of view space of its
// own.
//
// The instruction cache holds 4 KiB, so each step is taken for many meshes before the next.
#pragma once

#include "epok/assets.hpp"
#include "epok/core/viewpoint.hpp"
#include "epok/drivers/graphics3d/lights.hpp"
#include "epok/drivers/graphics3d/loops.hpp"
#include "epok/graphics3d/components.hpp"
#include "epok/graphics3d/raw.hpp"
#include "epok/graphics3d/view.hpp"

namespace epok::mesh {

struct Point {
    int32_t x, y, z;
};

/// The result of the GTE's last transform.
[[gnu::always_inline]] inline Point result() {
    using gte::Data;
    return {gte::read<Data::mac1>(), gte::read<Data::mac2>(), gte::read<Data::mac3>()};
}

/// Has the GTE work out where a sphere's centre is in view space.
[[gnu::always_inline]] inline void transform(const Sphere& sphere) {
    const uint64_t words = __builtin_bit_cast(uint64_t, sphere);
    gte::write<gte::Data::vxy0>(words);
    gte::write<gte::Data::vz0>(words >> 32);
    gte::run<gte::Command::transform>();
}

[[gnu::always_inline]] inline Point transformed(const Sphere& sphere) {
    transform(sphere);
    return result();
}

/// From a distance ahead of the camera to the one at which it is sorted. All are raw values.
struct DepthMap {
    int32_t scale, offset;

    int32_t operator()(int32_t z) const { return raw::product(z, scale) + offset; }
};

/// A mesh in view. Lengths are raw metres.
struct Instance {
    const MeshComponent* component;
    const Header* mesh;
    /// Its scale along each axis, and the greatest of them.
    int32_t lengths[3], scale;
    /// Its origin in view space, and the most that it reaches from there.
    Point origin;
    int32_t radius;

    // `Viewer::orient` sets the rest.
    const Affine* to_world;
    /// -1 if it is mirrored, and otherwise 0.
    int32_t flip;
    DepthMap depths;
    /// How many bits raw metres lose on their way into the GTE.
    int coarseness;
    /// The length of 4096 of the mesh's own units, in the GTE's.
    uint32_t unit;
    gte::Matrix matrix, light_directions;

    /// A length in the mesh's units, in the world.
    int32_t scaled(int32_t units) const { return raw::product(scale, mesh->metres(units)); }
};

/// The part of view space that the frame shows, in raw metres.
struct Frustum {
    int32_t near, far;
    /// The tangents of the half angles.
    int32_t slope_x, slope_y;
    /// No less than their secants.
    int32_t margin_x, margin_y;

    explicit Frustum(const View& view)
        : near(view.near_plane.raw()), far(view.far_plane.raw()),
          slope_x(View::half_width * 4096 / view.focal_length + 1),
          slope_y(players::view_size().y / 2 * 4096 / view.focal_length + 1),
          margin_x(4096 + (slope_x * slope_x >> 13)), margin_y(4096 + (slope_y * slope_y >> 13)) {}

    /// Whether a sphere may reach inside the four sides. Any unit will do.
    [[gnu::always_inline]] bool touches(int32_t x, int32_t y, int32_t z, int32_t radius) const {
        return raw::abs(x) <= raw::product(slope_x, z) + raw::product(margin_x, radius) &&
               touches_rows(y, z, radius);
    }

    /// As `touches`, for the top and the bottom alone.
    [[gnu::always_inline]] bool touches_rows(int32_t y, int32_t z, int32_t radius) const {
        return raw::abs(y) <= raw::product(slope_y, z) + raw::product(margin_y, radius);
    }
};

/// The asset with this id. Null for 0 and, with a warning, for one that the scene lacks.
const Asset* find_asset(uint32_t id);

/// The camera and the lights of one frame. Its view space is narrowed as `aspect.hpp` says.
class Viewer {
public:
    Viewer();

    /// Goes through the components from `next` on, and makes an instance of each that may be seen,
    /// until there is no more room. Gives the end of those that it made.
    Instance* place(const MeshComponent*& next, Instance* first, Instance* end) const;

    void orient(Instance& instance);

    const View view;
    const Frustum frustum;
    /// Turns the world's directions into view space.
    gte::Matrix camera_axes;

protected:
    /// Finds the camera's axes and the lights' directions in the mesh's space.
    void turn(Instance& instance);

    Lighting lighting;
};

} // namespace epok::mesh
