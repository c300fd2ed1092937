// Turns light components into the light on each mesh. Only games that have one link this.
#pragma once

namespace epok {

struct Affine;
namespace mesh {
struct Header;
struct Lighting;
} // namespace mesh

/// What the mesh driver calls in a scene that has lights.
struct LightDriver {
    /// Once a frame. Sets the light, as far as it is the same everywhere.
    void (*gather)(mesh::Lighting& lighting);
    /// Sets the beams to the three that are strongest at a mesh's centre.
    void (*choose)(const mesh::Header& mesh, const Affine& to_world, mesh::Lighting& lighting);
};

extern const LightDriver light_driver;

} // namespace epok
