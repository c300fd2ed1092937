// The baselines are the usual loops for this hardware. Each has its data ready in plain arrays, and
// writes one packet for each rectangle, with one texture. They know no layers, tint, pivot, scale,
// animated tiles, kerning, word wrap or UTF-8.
#include "Meter.hpp"

#include "epok/drivers/brush.hpp"
#include "epok/drivers/debug/mailbox.hpp"
#include "epok/drivers/graphics2d/font.hpp"
#include "nugget/clock.hpp"

/// The host reads these words in this order.
struct Readings {
    uint32_t frames, cycles, dropped_frames, dropped_primitives, baseline_cycles, baseline_packets;
};
extern "C" {
Readings readings;
}

namespace {

using namespace epok;
namespace gpu = nugget::gpu;

uint32_t packets[2048 * 5];

/// Chains packets in the order in which they are added.
struct Chain {
    uint32_t* tag = packets;

    template <class... Words> void add(Words... words) {
        uint32_t* next = tag + 1;
        ((*next++ = words), ...);
        *tag = (reinterpret_cast<uintptr_t>(next) & 0xffffff) | sizeof...(words) << 24;
        tag = next;
    }
};

constexpr uint32_t sprite_16x16 = 0x7c808080, sprite_8x8 = 0x74808080;

struct PlainSprite {
    int32_t x, y, frame;
};
PlainSprite sprites[2000];

[[gnu::noinline]] uint32_t draw_sprites(const PlainSprite* end, Pixels view) {
    Chain chain;
    for (const PlainSprite* sprite = sprites; sprite != end; ++sprite) {
        const int32_t x = (sprite->x >> 12) - view.x - 8, y = (sprite->y >> 12) - view.y - 8;
        if (uint32_t(x + 15) >= screen_size.x + 15 || uint32_t(y + 15) >= screen_size.y + 15)
            continue;
        chain.add(sprite_16x16, gpu::xy(x, y), gpu::uv(sprite->frame * 16, 0, 1));
    }
    return (chain.tag - packets) / 4;
}

/// The view is half a tile in, as it is on average while it scrolls.
[[gnu::noinline]] uint32_t draw_tiles(const TileMap& map) {
    Chain chain;
    const int32_t side = map.tile_width, columns = screen_size.x / side + 1;
    const uint32_t command = side == 8 ? sprite_8x8 : sprite_16x16;
    for (uint32_t index = 0; index < map.layer_count; ++index) {
        const TileLayer& layer = map.layers[index];
        for (int32_t row = 0; row < screen_size.y / side; ++row) {
            const uint16_t* cell = &layer.cells[row * layer.columns];
            uint32_t xy = gpu::xy(0, row * side) - side / 2;
            for (const uint16_t* end = cell + columns; cell != end; ++cell, xy += side)
                if (const uint32_t tile = *cell)
                    chain.add(command, xy, gpu::uv(tile % 8 * side, tile / 8 * side, 1));
        }
    }
    return (chain.tag - packets) / 4;
}

[[gnu::noinline]] uint32_t draw_text(const char* chars, const Glyph* ascii) {
    Chain chain;
    for (int32_t x = 0, y = 0; *chars; ++chars) {
        const Glyph& glyph = ascii[*chars - ' '];
        if (x + glyph.advance > screen_size.x) x = 0, y += 10;
        if (glyph.width != 0)
            chain.add(gpu::Sprite::code | 0x808080, gpu::xy(x + glyph.left, y + glyph.top),
                      gpu::uv(glyph.u, glyph.v, 1), gpu::xy(glyph.width, glyph.height));
        x += glyph.advance;
    }
    return (chain.tag - packets) / 5;
}

/// The best of several runs, since an interrupt may fall in one.
template <class Draw> void time_baseline(const Draw& draw) {
    readings.baseline_cycles = UINT32_MAX;
    for (uint32_t run = 0; run < 4; ++run) {
        const uint32_t start = nugget::cycles();
        readings.baseline_packets = draw();
        const uint32_t cycles = nugget::cycles() - start;
        if (cycles < readings.baseline_cycles) readings.baseline_cycles = cycles;
    }
}

void measure_baselines() {
    PlainSprite* end = sprites;
    for (const Actor* actor = world::first_actor(); actor; actor = actor->next_actor()) {
        const Vector3& at = actor->transform.position;
        if (actor->component<SpriteComponent>()) *end++ = {at.x.raw(), at.y.raw(), 0};
        if (const auto* map = actor->component<TileMapComponent>())
            time_baseline([data = map->data()] { return draw_tiles(*data); });
        if (const auto* text = actor->component<TextComponent>()) {
            const Glyph* glyphs = assets::find_data<Font>(text->font)->glyphs();
            time_baseline([=, chars = text->chars()] { return draw_text(chars, glyphs); });
        }
    }
    if (end != sprites) time_baseline([=] { return draw_sprites(end, Brush::view_corner); });
}

uint32_t started;

void before_canvas(Frame&) { started = nugget::cycles(); }

void after_canvas(Frame&) {
    readings.cycles += nugget::cycles() - started;
    readings.frames += 1;
    readings.dropped_frames = epok_mailbox.dropped_frames;
    readings.dropped_primitives = epok_mailbox.dropped_primitives;
}

constexpr Driver before_driver{.draw = before_canvas}, after_driver{.draw = after_canvas};
constinit System before{.name = "before 2D", .stage = Stage::Graphics3D, .driver = &before_driver};
constinit System after{.name = "after 2D", .stage = Stage::Interface, .driver = &after_driver};

} // namespace

void Meter::begin_play() {
    measure_baselines();
    before.enable();
    after.enable();
}
