#include "epok/drivers/storage/loading_screen.hpp"

#include "epok/core/world.hpp"
#include "epok/drivers/frame.hpp"
#include "nugget/clock.hpp"
#include "nugget/spu.hpp"

namespace epok::loading_screen {
namespace {

namespace gpu = nugget::gpu;

// The darkness that a step adds is a multiple of 8, the least that video memory can show.
constexpr uint32_t fade_steps = 16;
constexpr uint32_t grey_step = gpu::rgb(16, 16, 16);
constexpr uint32_t steps_before_bar = 45;
constexpr int32_t bar_left = 96, bar_top = 200, bar_width = 128, bar_height = 2;
constexpr uint32_t subtracting = gpu::draw_mode(gpu::blending(gpu::Blend::subtract), false);
constexpr uint32_t shade = gpu::Rectangle::code | gpu::semi_transparent;

// The scene that was on the screen is gone, so this draws straight on both finished pictures.
struct Packet {
    uint32_t tag;
    uint32_t mode, clip_from, clip_to, offset;
    gpu::Rectangle rectangles[2];
};

Packet packet;
uint32_t total_sectors, steps, last_vblank, tick_of_load;

void draw_on_both(uint32_t color, int32_t x, int32_t y, int32_t width, int32_t height) {
    const uint32_t size = gpu::xy(width, height);
    gpu::wait();
    packet = {
        .tag = 0xffffff | (sizeof(Packet) / 4 - 1) << 24,
        .mode = subtracting,
        .clip_from = gpu::clip_from(0, 0),
        .clip_to = gpu::clip_to(gpu::screen_width - 1, 2 * gpu::screen_height - 1),
        .offset = gpu::draw_offset(0, 0),
        .rectangles = {{color, gpu::xy(x, y), size},
                       {color, gpu::xy(x, y + gpu::screen_height), size}},
    };
    gpu::draw(&packet);
}

void fade_in(Frame& frame) {
    const uint32_t ticks = world::state.ticks - tick_of_load;
    if (ticks >= fade_steps) return;
    struct Veil {
        uint32_t mode;
        gpu::Rectangle rectangle;
    };
    frame.add_to_layer<Veil>(Frame::layer_count -
                             1) = {subtracting,
                                   {shade | (fade_steps - 1 - ticks) * grey_step, 0,
                                    gpu::xy(gpu::screen_width, gpu::screen_height)}};
}

constinit const Driver driver{.draw = fade_in};
constinit System system{.name = "fade", .stage = Stage::Interface, .driver = &driver};

} // namespace

void begin(uint32_t sectors) {
    total_sectors = sectors;
    steps = 0;
}

void update(uint32_t sectors) {
    if (last_vblank == nugget::vblanks() || gpu::busy()) return;
    last_vblank = nugget::vblanks();
    if (++steps <= fade_steps) {
        draw_on_both(shade | grey_step, 0, 0, gpu::screen_width, gpu::screen_height);
        // No driver runs until the next scene is in, and a loop should not outlast its picture.
        if (steps == fade_steps) nugget::spu::key_off(nugget::spu::all_voices);
    } else if (steps > steps_before_bar) {
        draw_on_both(gpu::Rectangle::code | 12 * grey_step, bar_left, bar_top,
                     bar_width * sectors / total_sectors, bar_height);
    }
}

void end() {
    for (; steps < fade_steps; nugget::wait_vblank()) update(total_sectors);
    draw_on_both(gpu::Rectangle::code, bar_left, bar_top, bar_width, bar_height);
    tick_of_load = world::state.ticks;
    system.enable();
}

} // namespace epok::loading_screen
