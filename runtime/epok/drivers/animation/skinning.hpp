// Poses a mesh just before it is drawn.
//
// The posed vertices overwrite the mesh's own, so the renderer needs to know nothing of bones, and
// instances need no memory of their own. The rig keeps each vertex in its bone's space, sorted by
// bone, so that a matrix is given to the GTE once for many vertices.
#pragma once

namespace epok {

class MeshComponent;
namespace mesh {
struct Header;
}

namespace animation {

/// Overwrites the scratchpad, and the GTE's transform and light directions.
void pose_mesh(const MeshComponent& component, const mesh::Header& mesh);

} // namespace animation
} // namespace epok
