// Level geometry as an obstacle.
#pragma once

#include "epok/core/space.hpp"
#include "epok/physics/collider.hpp"

namespace epok {

struct CollisionMesh;

/// The triangles of a mesh, as solid ground and walls. Only their fronts block. It follows its
/// actor's whole transform, and costs least when that is neither turned nor scaled.
class EPOK_CLASS(Owners = World3D) MeshCollider : public Collider {
public:
    /// A glTF, GLB, FBX or OBJ file, or a built-in: the one that is drawn, or a simpler one.
    EPOK_PROPERTY(EditAnywhere) CollisionMeshRef mesh;

    MeshCollider() : Collider(false, true) {}

    void place() override;
    void obstruct(physics::Sweep& sweep) override;
    void support(physics::Footing& footing) override;
#if EPOK_DEVELOPMENT
    void outline(physics::Outline& outline) override;
#endif

private:
    class Nearby;

    void obstruct_shape(physics::Sweep& sweep);
    physics::Triangle* turn(physics::Triangle* first, physics::Triangle* end,
                            const physics::Vec& from) const;

    const CollisionMesh* data_ = nullptr;
    Affine to_world_{}, to_mesh_{};
    /// Of the transform that those were made from.
    uint32_t revision_ = 0;
    bool is_only_moved_ = true;
};

} // namespace epok
