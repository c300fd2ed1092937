#include "epok/drivers/split_screen.hpp"

#include "epok/core/system.hpp"
#include "epok/drivers/brush.hpp"
#include "epok/drivers/graphics2d/canvas.hpp"
#include "epok/drivers/probes.hpp"
#include "epok/graphics2d/camera.hpp"
#include "epok/graphics3d/components.hpp"

namespace epok {

void Frame::begin_half(Frame& half, uint32_t index) {
    // Each half has half of the scene's words, and a third of the layers'.
    const uint32_t for_layers = generated::layer_words / 3;
    half.clear(next);
    half.scene_end = index == 0 ? scene_end - generated::scene_words / 2 : scene_end + for_layers;
    half.layers_end = half.scene_end + for_layers;
    half.dropped = 0;
}

void Frame::end_half(Frame& half) {
    constexpr uint32_t address_bits = 0xffffff;
    uint32_t &before = *last_in_layer[backdrop], &last = *half.last_in_layer[layer_count - 1];
    last = (last & ~address_bits) | (before & address_bits);
    before = (before & ~address_bits) | address_of(&half.table[layer_count + depth_count]);
    last_in_layer[backdrop] = &last;
    next = half.next;
    dropped += half.dropped;
}

} // namespace epok

namespace epok::players {
namespace {

namespace gpu = nugget::gpu;
using enum Viewpoint::Part;

constexpr uint32_t half_height = gpu::screen_height / 2;

/// Aims the GPU at some rows of video memory.
struct Aim {
    uint32_t clip_from, clip_to, offset;

    Aim(uint32_t top, uint32_t height, int32_t origin)
        : clip_from(gpu::clip_from(0, top)),
          clip_to(gpu::clip_to(gpu::screen_width - 1, top + height - 1)),
          // An offset is a signed number of 11 bits.
          offset(gpu::draw_offset(0, origin & 0x7ff)) {}
};

/// For each frame buffer, and each player.
Frame halves[2][2];

bool draws_in(const System& system, Viewpoint::Part part) {
    if (part == Whole || system.driver == &canvas_driver) return true;
    const bool is_of_world = system.stage > Stage::Input && system.stage < Stage::Interface;
    return is_of_world == (part == Half);
}

void draw_from(Viewpoint chosen, Frame& frame) {
    const ViewpointScope scope(chosen);
    for (System* system = System::first; system; system = system->next) {
        if (!system->started || !system->driver->draw || !draws_in(*system, chosen.part)) continue;
        EPOK_PROFILE_SCOPE(system->name);
        system->driver->draw(frame);
    }
}

bool has_own_camera(uint32_t port) {
    const ViewpointScope scope({port});
    const auto is_own = [port](const ActorComponent* camera) {
        return camera && port_of(camera->owner()) == port;
    };
    return is_own(scene3d.camera()) || is_own(camera_among(Camera2DComponent::all()));
}

void draw_half(uint32_t port, Frame& frame) {
    const uint32_t buffer_top = Display::drawn_top(), top = buffer_top + port * half_height;
    Frame& half = halves[buffer_top != 0][port];
    frame.add_to_layer<Aim>(Frame::backdrop) = Aim(top, half_height, top - half_height / 2);
    auto& fill = frame.add_to_layer<gpu::Fill>(Frame::backdrop);
    frame.begin_half(half, port);
    // The player's interface counts from the top of the half.
    half.add_to_layer<uint32_t>(layers::interface) = gpu::draw_offset(0, top);
    draw_from({port, Half}, half);
    fill = {gpu::Fill::code | half.background, gpu::xy(0, top),
            gpu::xy(gpu::screen_width, half_height)};
    frame.end_half(half);
}

} // namespace

void draw(Frame& frame) {
    if (local_port != no_port || !has_own_camera(0) || !has_own_camera(1))
        return draw_from({local_port}, frame);
    draw_half(0, frame);
    draw_half(1, frame);
    const uint32_t top = Display::drawn_top();
    frame.add_to_layer<Aim>(Frame::backdrop) = Aim(top, gpu::screen_height, top);
    frame.add_to_layer<gpu::Rectangle>(Frame::backdrop) = {
        gpu::Rectangle::code, gpu::xy(0, half_height - 1), gpu::xy(gpu::screen_width, 2)};
    draw_from({no_port, Shared}, frame);
}

} // namespace epok::players
