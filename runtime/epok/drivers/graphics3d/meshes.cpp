#include "epok/drivers/graphics3d/meshes.hpp"

#include "epok/drivers/graphics3d/renderer.hpp"

namespace epok {
namespace {

static_assert(View::depth_count == Frame::depth_count);

uint32_t color_word(const Vector3& color) {
    const auto byte = [](Fixed part) { return raw::clamp(part.raw(), 0, 4095) >> 4; };
    return nugget::gpu::rgb(byte(color.x), byte(color.y), byte(color.z));
}

void draw_all(Frame& frame) {
    const FogComponent* fog = scene3d.fog();
    const CameraComponent* camera = scene3d.camera();
    if (fog || camera) frame.background = color_word(fog ? fog->color : camera->background);

    mesh::Renderer renderer(frame, camera, fog);
    generated::draw_meshes(renderer);
}

} // namespace

void mesh::draw_singly(Renderer& renderer) {
    Instance instance;
    const MeshComponent* next = scene3d.meshes.first();
    while (next && renderer.place(next, &instance, &instance + 1) != &instance) {
        renderer.orient(instance);
        renderer.draw(instance, nullptr);
    }
}

constinit const Driver mesh_driver{.draw = draw_all};

} // namespace epok
