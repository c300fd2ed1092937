// Fog on meshes. Only games that have a fog component link this.
#pragma once

#include "epok/graphics3d/blend.hpp"

namespace epok {

struct Asset;
class FogComponent;
namespace mesh {
struct Pass;
struct Projected;
struct Vertex;
} // namespace mesh

/// What the mesh driver calls for a mesh that is fogged.
struct FogDriver {
    /// Sets up the pass and the GTE for a material. Raw metres lose `coarseness` bits in the GTE.
    void (*prepare)(mesh::Pass& pass, const FogComponent& fog, int coarseness, Blend blend,
                    const Asset* texture);
    /// Gives a vertex back the colour that it has without fog. Fog does not change evenly along an
    /// edge, so a triangle is split without it.
    void (*remove)(const mesh::Pass& pass, const mesh::Vertex& vertex, mesh::Projected& point);
    /// Fogs copies of points, as the inner loop fogs vertices.
    void (*add)(const mesh::Pass& pass, const mesh::Projected* first, const mesh::Projected* end,
                mesh::Projected* out);
};

extern const FogDriver fog_driver;

} // namespace epok
