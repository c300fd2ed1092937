// Fog on meshes. Only games that have a fog component link this.
#pragma once

#include <stdint.h>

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
    /// Sets the pass's distances, for meshes in which raw metres lose `coarseness` bits.
    void (*measure)(mesh::Pass& pass, const FogComponent& fog, int coarseness);
    /// Sets up the pass and the GTE for a material.
    void (*prepare)(mesh::Pass& pass, Blend blend, const Asset* texture);
    /// Gives a vertex back the colour that it has without fog. Fog does not change evenly along an
    /// edge, so a triangle is split without it.
    void (*remove)(const mesh::Pass& pass, const mesh::Vertex& vertex, mesh::Projected& point);
    /// As `mesh::write_triangle`, but fogs the corners as the inner loop fogs vertices.
    uint32_t* (*write_triangle)(uint32_t* tag, uint32_t& entry, const mesh::Pass& pass,
                                const mesh::Projected& a, const mesh::Projected& b,
                                const mesh::Projected& c);
};

extern const FogDriver fog_driver;

} // namespace epok
