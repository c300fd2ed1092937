// Draws the scene's meshes.
//
// The GPU knows nothing of 3D. It fills flat triangles at whole pixels, in the order of a list,
// with no depth buffer and no perspective, and it drops any that is over 1023 pixels wide or 511
// tall. The GTE, a coprocessor, projects and lights one vertex at a time. The rest is left to this
// driver:
//
// - `viewer.hpp`: culls meshes, and works out their matrices.
// - `scenery.hpp`, `cells.hpp`: cull the chunks of a large mesh, and what its walls hide.
// - `ordering.hpp`, `occluders.hpp`, `cast.hpp`: put meshes in order against each other.
// - `renderer.hpp`: sets up the GTE for each mesh and material.
// - `loops.hpp`: projects vertices, and links triangles into the list by their depth.
// - `clipping.hpp`, `subdivision.hpp`: take the few triangles that are too near or too large.
#pragma once

#include "epok/core/system.hpp"

namespace epok {

class MeshComponent;

extern const Driver mesh_driver;

namespace mesh {

class Renderer;
struct Instance;
struct Pass;
struct Vertex;
using VertexLoop = void(const Pass& pass, const Vertex* first, const Vertex* end);

/// Draws the scene's meshes with no regard to each other, which is enough for a game that has one.
void draw_singly(Renderer& renderer);

struct SceneryDriver {
    /// Draws those chunks of the renderer's current instance that may be seen.
    void (*draw)(Renderer& renderer, const Instance& instance);
    /// Removes the instances that another's walls hide, and gives the end of the rest.
    Instance* (*remove_hidden)(Renderer& renderer, Instance* first, Instance* end);
    /// The quickest loop for an unlit, textured material, as baked light makes.
    VertexLoop* (*unlit_loop)(const MeshComponent& component, const Pass& pass);
};

} // namespace mesh

/// The build chooses these, so that a game links only what it can need.
namespace generated {
/// `mesh::draw_singly` or `mesh::draw_in_order`.
extern void (*const draw_meshes)(mesh::Renderer&);
/// Null in a game whose meshes are all built in.
extern const mesh::SceneryDriver* const scenery_driver;
} // namespace generated

} // namespace epok
