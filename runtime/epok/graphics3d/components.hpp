// The components of a 3D scene. Colours are red, green and blue, from 0 to 1.
#pragma once

#include "epok/graphics3d/blend.hpp"
#include "epok/textured.hpp"

namespace epok {

/// Draws a mesh at its actor. A `texture` replaces those of the mesh's own materials.
class EPOK_CLASS(Blueprintable, Owners = World3D, Cardinality = Multiple) MeshComponent
    : public TexturedComponent {
public:
    /// A glTF, GLB, FBX or OBJ file, or `cube`, `plane` or `sphere`.
    EPOK_PROPERTY(EditAnywhere) MeshRef mesh = "cube";
    /// Multiplies the mesh's own colours.
    EPOK_PROPERTY(EditAnywhere) Vector3 color = {1, 1, 1};
    /// Whether the mesh is drawn.
    EPOK_PROPERTY(EditAnywhere) bool visible = true;
    /// Ignores the lights.
    EPOK_PROPERTY(EditAnywhere) bool unlit = false;
    /// Turns the mesh's +Z side, or the top of a flat mesh, to the screen.
    EPOK_PROPERTY(EditAnywhere) bool billboard = false;
    /// Draws the backs of triangles too.
    EPOK_PROPERTY(EditAnywhere) bool two_sided = false;
    /// Whether fog covers the mesh. Switch it off for a sky.
    EPOK_PROPERTY(EditAnywhere) bool fogged = true;
    /// Unless `Opaque`, makes the whole mesh semi-transparent.
    EPOK_PROPERTY(EditAnywhere) Blend blend = Blend::Opaque;
    /// Sorts the mesh as if it were this many metres nearer.
    EPOK_PROPERTY(EditAnywhere) Fixed depth_bias;

    void on_register() override;
    void on_unregister() override;

    Link<MeshComponent> link;
};

/// Shows the scene from its actor, looking along -Z. The first active camera is used, until
/// `epok.camera.use` chooses another. With none, the view is from the origin.
class EPOK_CLASS(Blueprintable, Owners = World3D) CameraComponent : public ActorComponent {
public:
    /// Degrees from the top of the screen to the bottom, from 10 to 120.
    EPOK_PROPERTY(EditAnywhere) Fixed field_of_view = 60;
    /// What is nearer than this many metres is cut away.
    EPOK_PROPERTY(EditAnywhere) Fixed near_plane = 0.1;
    /// What is farther than this many metres, at most 1000, is not drawn.
    EPOK_PROPERTY(EditAnywhere) Fixed far_plane = 64;
    /// The colour behind everything, unless there is fog.
    EPOK_PROPERTY(EditAnywhere) Vector3 background;
    /// The pixels, from 1 to 64, by which textures may drift from true perspective. More is
    /// faster.
    EPOK_PROPERTY(EditAnywhere) int32_t max_warp = 4;

    void on_register() override;
    void on_unregister() override;

    Link<CameraComponent> link;
};

/// Where a light comes from: one direction, one point, or everywhere.
enum class LightKind : int32_t { Directional, Point, Ambient };

/// Lights meshes. A directional light shines along its actor's -Z. Each mesh takes all ambient
/// lights and the three others that are strongest at its centre.
class EPOK_CLASS(Blueprintable, Owners = World3D, Cardinality = Multiple) LightComponent
    : public ActorComponent {
public:
    /// Where the light comes from.
    EPOK_PROPERTY(EditAnywhere) LightKind kind = LightKind::Directional;
    /// The light's colour.
    EPOK_PROPERTY(EditAnywhere) Vector3 color = {1, 1, 1};
    /// Multiplies the colour.
    EPOK_PROPERTY(EditAnywhere) Fixed intensity = 1;
    /// The metres over which a point light fades to nothing.
    EPOK_PROPERTY(EditAnywhere) Fixed range = 10;

    void on_register() override;
    void on_unregister() override;

    Link<LightComponent> link;
};

/// Fades meshes with their distance ahead of the camera. The first active fog is used.
class EPOK_CLASS(Blueprintable, Owners = World3D | None) FogComponent : public ActorComponent {
public:
    /// What meshes fade to, and the colour behind them.
    EPOK_PROPERTY(EditAnywhere) Vector3 color = {0.5, 0.5, 0.5};
    /// The metres at which the fog begins.
    EPOK_PROPERTY(EditAnywhere) Fixed start_distance = 10;
    /// The metres at which it hides everything.
    EPOK_PROPERTY(EditAnywhere) Fixed end_distance = 40;

    void on_register() override;
    void on_unregister() override;

    Link<FogComponent> link;
};

struct FogDriver;
struct LightDriver;
namespace mesh {
struct Header;
}

/// The 3D components in play.
struct Scene3D {
    List<MeshComponent, &MeshComponent::link> meshes;
    List<CameraComponent, &CameraComponent::link> cameras;
    List<LightComponent, &LightComponent::link> lights;
    List<FogComponent, &FogComponent::link> fogs;
    Ref<CameraComponent> chosen_camera;
    /// Set by the first light and the first fog, so that a game with none does not link them.
    const LightDriver* light_driver = nullptr;
    const FogDriver* fog_driver = nullptr;
    /// Set by the first animator. Moves a rigged mesh's vertices to a component's pose.
    void (*pose)(const MeshComponent&, const mesh::Header&) = nullptr;

    /// The camera in use, or null.
    const CameraComponent* camera() const;
    /// The fog in use, or null.
    const FogComponent* fog() const;
};

extern constinit Scene3D scene3d;

} // namespace epok
