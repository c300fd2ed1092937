// Tests the large triangles of a mesh, as it is drawn, against the smaller meshes around it.
#pragma once

#include "epok/drivers/graphics3d/box.hpp"

namespace epok::mesh {

/// Meshes in view are ordered in batches of this many.
inline constexpr int max_meshes = 128;
/// A mesh with a larger radius, in raw metres, is scenery.
inline constexpr int32_t scenery_radius = Fixed(2.5).raw();

/// A mesh in view. Distances are raw metres ahead of the camera.
struct Item {
    Instance* instance;
    /// Its `near`, `far` and `rectangle` are those of the instance's sphere until it `is_measured`.
    Box box;
    /// The range in which the cooker has put its faces.
    int32_t first_key, last_key;
    /// It must be sorted between these.
    int32_t after, before;
    /// The part of `after` that is due to scenery.
    int32_t after_scenery;
    /// `before` allows for the worst that splitting can do to a face. This does not.
    int32_t before_at_most;
    /// How far another mesh may yet move it. A face of a level that is farther from it than this,
    /// in depth, is not compared with it. Negative if it is never moved.
    int32_t leeway;
    bool is_measured;
    bool is_moved;
    bool is_stout, is_slab, is_upright;
    /// Whether it is a character, a shot or the like: see `ordering.hpp`.
    bool is_busy;
    /// Whether it has been compared with the smaller meshes.
    bool is_compared;
    /// Where it is from a few planes of the mesh being drawn, each at its number modulo 8.
    alignas(4) uint8_t planes[8];
    Side sides[8];

    bool has(Header::Flag flag) const { return instance->mesh->flags & flag; }

    int32_t metres_of(int32_t bias) const {
        return raw::product(instance->scale, bias) >> instance->mesh->bias_shift;
    }

    void find_keys() {
        first_key = box.near + metres_of(instance->mesh->min_bias);
        last_key = box.far + metres_of(instance->mesh->max_bias);
    }

    /// Overwrites the GTE's transform.
    void measure(const Renderer& renderer) {
        if (is_measured) return;
        is_measured = true;
        box.measure(*instance, renderer);
        find_keys();
    }

    void keep_before(int32_t distance, int32_t at_most) {
        before = raw::min(before, distance);
        before_at_most = raw::min(before_at_most, at_most);
    }
    void keep_after(int32_t distance, const Item& hider) {
        after = raw::max(after, distance);
        if (hider.instance->radius > scenery_radius)
            after_scenery = raw::max(after_scenery, distance);
    }
};

/// The mesh being drawn, and the smaller ones that its occluders may overlap.
struct Neighbourhood {
    const Renderer* renderer;
    const Item* item;
    /// Two distances this far apart never share a depth, whatever the rounding.
    int32_t gap;
    Item* neighbours[max_meshes];
    Item** neighbours_end;

    void add(Item& neighbour) {
        __builtin_memset(__builtin_assume_aligned(neighbour.planes, 4), 0, sizeof neighbour.planes);
        *neighbours_end++ = &neighbour;
    }
};
extern Neighbourhood current;

/// The `Renderer::Observer` that narrows the neighbours' windows.
void test_occluders(const Chunk& chunk, const FaceLists& lists, const Face* const* deferred_end);

} // namespace epok::mesh
