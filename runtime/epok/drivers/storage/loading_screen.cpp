#include "epok/drivers/storage/loading_screen.hpp"

#include "epok/core/world.hpp"
#include "epok/drivers/debug/tiny_font.hpp"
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
constexpr int32_t notice_top = 114;
constexpr uint32_t subtracting = gpu::draw_mode(gpu::blending(gpu::Blend::subtract), false);
constexpr uint32_t shade = gpu::Rectangle::code | gpu::semi_transparent;

// The scene that was on the screen is gone, so this draws straight on both frame buffers.
struct Packet {
    uint32_t tag;
    uint32_t mode, clip_from, clip_to, offset;
    gpu::Rectangle rectangles[2];
};

Packet packet;
uint32_t total_sectors, steps, last_vblank, tick_of_load;
bool has_notice;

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
    constexpr uint32_t top_layer = Frame::layer_count - 1;
    frame.add_to_layer<Veil>(top_layer) = {subtracting,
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
    if (has_notice || last_vblank == nugget::vblanks() || gpu::busy()) return;
    last_vblank = nugget::vblanks();
    if (++steps <= fade_steps) {
        draw_on_both(shade | grey_step, 0, 0, gpu::screen_width, gpu::screen_height);
        // No driver runs until the next scene is in, and a loop should not outlast its scene.
        if (steps == fade_steps) nugget::spu::key_off(nugget::spu::all_voices);
    } else if (steps > steps_before_bar) {
        draw_on_both(gpu::Rectangle::code | 12 * grey_step, bar_left, bar_top,
                     bar_width * sectors / total_sectors, bar_height);
    }
}

void show_notice(const char* line) {
    hide_notice();
    nugget::spu::key_off(nugget::spu::all_voices);
    steps = fade_steps;
    has_notice = true;
    int32_t width = 0;
    for (const char* letter = line; *letter; ++letter) width += tiny_font::advance;
    for (int32_t top = 0; top <= gpu::screen_height; top += gpu::screen_height)
        tiny_font::print(line, (gpu::screen_width - width) / 2, top + notice_top);
    // Before the first frame, nothing is on display yet.
    gpu::show(0, 0);
}

void hide_notice() {
    has_notice = false;
    draw_on_both(gpu::Rectangle::code, 0, 0, gpu::screen_width, gpu::screen_height);
}

void end() {
    for (; steps < fade_steps; nugget::wait_vblank()) update(total_sectors);
    draw_on_both(gpu::Rectangle::code, bar_left, bar_top, bar_width, bar_height);
    tick_of_load = world::state.ticks;
    system.enable();
}

} // namespace epok::loading_screen
