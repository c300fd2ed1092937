// The level that agents walk on.
#pragma once

#include "epok/core/actor.hpp"
#include "epok/navigation/mesh.hpp"

namespace epok {

/// Gives agents the walkable ground of a level, which the build bakes. It is at its actor's
/// position, and is neither turned nor scaled. The first active one is used.
class EPOK_CLASS(Owners = World3D) NavigationSurface : public ActorComponent {
public:
    /// A glTF, GLB, FBX or OBJ file: usually that of the level's `MeshCollider`.
    EPOK_PROPERTY(EditAnywhere) NavigationMeshRef mesh;

    void on_register() override;
    void on_unregister() override;

    Link<NavigationSurface> link;
};

namespace navigation {

/// The surface in use.
struct Level {
    /// Null if there is none.
    const Mesh* mesh = nullptr;
    /// Where the mesh's space is in the world.
    Vec offset{};

    static Level current();
    bool operator==(const Level&) const = default;
};

/// The nearest point at which an agent can stand, or `point` itself if there is no surface.
EPOK_FUNCTION(BlueprintPure, Since = 2) Vector3 nearest_point(Vector3 point);

/// Whether an agent could walk from one point to the other. It takes no search.
EPOK_FUNCTION(BlueprintPure, Since = 2) bool is_reachable(Vector3 from, Vector3 to);

} // namespace navigation
} // namespace epok
