// Culls a mesh and then each of its chunks, and sets up the GTE for those that are left.
//
// The GTE multiplies vectors of 16 bits by a matrix of 16 bits, and divides by the distance. A
// level and a coin cannot share a unit in so few bits, so each mesh has a unit of view space of its
// own.
#pragma once

#include "epok/assets.hpp"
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
    Affine to_world;
    /// Its scale along each axis, and the greatest of them.
    int32_t lengths[3], scale;
    /// Its origin in view space, and the most that it reaches from there.
    Point origin;
    int32_t radius;
    /// -1 if it is mirrored, and otherwise 0.
    int32_t flip;
    DepthMap depths;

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
          slope_y(View::half_height * 4096 / view.focal_length + 1),
          margin_x(4096 + (slope_x * slope_x >> 13)), margin_y(4096 + (slope_y * slope_y >> 13)) {}

    /// Whether a sphere may reach inside the four sides. Any unit will do.
    bool touches(int32_t x, int32_t y, int32_t z, int32_t radius) const;
};

/// Draws the meshes of one frame. Its view space is narrowed as `aspect.hpp` says.
class Renderer {
public:
    /// Is called after each chunk that has occluders, while its vertices are still projected. It
    /// must leave the GTE's transform as it was.
    using Observer = void (*)(const Chunk& chunk);

    Renderer(Frame& frame, const CameraComponent* camera, const FogComponent* fog);

    /// Finds where a component's mesh is, and says whether any of it may be seen.
    bool place(const MeshComponent& component, Instance& instance) const;

    void draw(const Instance& instance, Observer observer);

    /// Gives the GTE the transform of the mesh being drawn.
    void load_transform() const;

    const View view;
    /// Turns the world's directions into view space.
    gte::Matrix camera_axes{};
    Pass pass;
    /// How many bits raw metres lose on their way into the GTE, for the mesh being drawn.
    int coarseness;

private:
    Point to_view_space(const Vector3& world) const;
    void choose_units(const Instance& instance);
    void turn(const Instance& instance);
    const Chunk* first_visible(const Chunk* chunk, const Chunk* end) const;
    void face_screen(const Instance& instance, const Sphere& pivot) const;
    void use(const MeshComponent& component, const Material& material);

    const Frustum frustum;
    Lighting lighting;
    const FogComponent* const fog;
    const int32_t max_warp;

    // The mesh being drawn, in the GTE's units.
    gte::Matrix matrix;
    Point origin;
    /// The length of 4096 of its own units, and the radius of its largest chunk.
    uint32_t unit;
    int32_t largest_chunk;
};

} // namespace epok::mesh
