#include "epok/graphics3d/components.hpp"

#include "epok/core/system.hpp"
#include "epok/core/viewpoint.hpp"
#include "epok/drivers/graphics3d/fog.hpp"
#include "epok/drivers/graphics3d/light_components.hpp"
#include "epok/drivers/graphics3d/meshes.hpp"

namespace epok {
namespace {

constinit System graphics3d{
    .name = "meshes", .stage = Stage::Graphics3D, .driver = EPOK_DRIVER(mesh_driver)};

template <class Components> auto first_enabled(const Components& components) {
    auto* component = components.first();
    while (component && !component->is_enabled()) component = component->link.next;
    return component;
}

} // namespace

constinit Scene3D scene3d;

const CameraComponent* Scene3D::camera() const {
    const CameraComponent* chosen = chosen_camera.get();
    if (chosen && chosen->is_enabled() && players::may_use(*chosen)) return chosen;
    const CameraComponent* own = players::camera_among(cameras);
    return own ? own : first_enabled(cameras);
}

const FogComponent* Scene3D::fog() const { return first_enabled(fogs); }

void MeshComponent::on_register() {
    graphics3d.enable();
    scene3d.meshes.append(*this);
}

void MeshComponent::on_unregister() { scene3d.meshes.remove(*this); }

void CameraComponent::on_register() {
    graphics3d.enable();
    scene3d.cameras.append(*this);
}

void CameraComponent::on_unregister() { scene3d.cameras.remove(*this); }

void LightComponent::on_register() {
    scene3d.light_driver = EPOK_DRIVER(light_driver);
    scene3d.lights.append(*this);
}

void LightComponent::on_unregister() { scene3d.lights.remove(*this); }

void FogComponent::on_register() {
    scene3d.fog_driver = EPOK_DRIVER(fog_driver);
    scene3d.fogs.append(*this);
}

void FogComponent::on_unregister() { scene3d.fogs.remove(*this); }

} // namespace epok
