// The GPU: its command words, the primitives made of them, the display and video memory.
//
// The GPU is a 2D rasteriser with 1 MiB of memory of its own, addressed as 1024x512 cells of 16
// bits. Frames, textures and palettes all share it, and the CPU reaches it only through commands.
// There is no depth buffer and no perspective: primitives are drawn in the order in which they
// arrive, usually as a linked list that DMA feeds into the GPU's queue of 16 words.
#pragma once

#include <stdint.h>

namespace nugget::gpu {

/// The size of a frame, under both video standards. A PAL screen has 288 lines, so there the frame
/// has a border above and below, and a pixel is 6/5 as wide as it is tall.
inline constexpr int32_t screen_width = 320, screen_height = 240;

/// The television standard.
enum class Video : uint32_t { ntsc, pal };

/// Bits a texel.
enum class Depth : uint32_t { bits4, bits8, bits16 };

/// How a semi-transparent primitive is mixed with what is behind it.
enum class Blend : uint32_t { average, add, subtract, add_quarter };

/// A colour word. On a textured primitive 128 leaves the texel as it is, and 255 doubles it.
constexpr uint32_t rgb(uint32_t r, uint32_t g, uint32_t b) { return r | g << 8 | b << 16; }

/// A colour word as the 15 bits of a cell of video memory.
constexpr uint32_t cell(uint32_t color) {
    return (color >> 3 & 0x1f) | (color >> 6 & 0x3e0) | (color >> 9 & 0x7c00);
}

/// A position or size word.
constexpr uint32_t xy(int32_t x, int32_t y) { return (uint32_t(x) & 0xffff) | uint32_t(y) << 16; }

/// A texture coordinate word. The first of a primitive carries its `palette` as `attribute`, and
/// the second of a polygon its `page`.
constexpr uint32_t uv(uint32_t u, uint32_t v, uint32_t attribute = 0) {
    return u | v << 8 | attribute << 16;
}

/// Names the palette at a place in video memory; `x` is a multiple of 16.
constexpr uint32_t palette(uint32_t x, uint32_t y) { return x / 16 | y << 6; }

/// The bits of a `page` that choose its blending.
constexpr uint32_t blending(Blend blend) { return uint32_t(blend) << 5; }

/// Names the texture page at a place in video memory; `x` is a multiple of 64 and `y` of 256.
constexpr uint32_t page(uint32_t x, uint32_t y, Depth depth, Blend blend = Blend::average) {
    return x / 64 | y / 256 << 4 | blending(blend) | uint32_t(depth) << 7;
}

/// Sets the page and blending of rectangles and untextured polygons, until the next textured
/// polygon sets its own. Dithering applies to shaded and lit polygons only.
constexpr uint32_t draw_mode(uint32_t page, bool dither = true) {
    return 0xe1000400 | page | uint32_t(dither) << 9;
}

/// Sets the top left corner of the area that may be drawn on.
constexpr uint32_t clip_from(uint32_t x, uint32_t y) { return 0xe3000000 | x | y << 10; }

/// Sets the bottom right corner, inclusive, of the area that may be drawn on.
constexpr uint32_t clip_to(uint32_t x, uint32_t y) { return 0xe4000000 | x | y << 10; }

/// Sets what is added to every position.
constexpr uint32_t draw_offset(uint32_t x, uint32_t y) { return 0xe5000000 | x | y << 11; }

/// Added to a primitive's `code`: blends it. Texels blend only if their top bit is set.
inline constexpr uint32_t semi_transparent = 0x02000000;

/// Added to a textured primitive's `code`: ignores its colour.
inline constexpr uint32_t raw_texture = 0x01000000;

// Primitives. The first word of each is `code | rgb(...)`. The corners of a quad go in Z order.
// The GPU skips a polygon that is wider than 1023 pixels or taller than 511.

/// A polygon of one colour.
template <int Corners> struct FlatPolygon {
    static constexpr uint32_t code = Corners == 4 ? 0x28000000 : 0x20000000;
    uint32_t color;
    uint32_t xy[Corners];
};

/// A polygon with a colour at each corner.
template <int Corners> struct ShadedPolygon {
    static constexpr uint32_t code = FlatPolygon<Corners>::code | 0x10000000;
    struct {
        uint32_t color, xy;
    } corners[Corners];
};

/// A textured polygon of one colour.
template <int Corners> struct TexturedPolygon {
    static constexpr uint32_t code = FlatPolygon<Corners>::code | 0x04000000;
    uint32_t color;
    struct {
        uint32_t xy, uv;
    } corners[Corners];
};

/// A textured polygon with a colour at each corner.
template <int Corners> struct ShadedTexturedPolygon {
    static constexpr uint32_t code = FlatPolygon<Corners>::code | 0x14000000;
    struct {
        uint32_t color, xy, uv;
    } corners[Corners];
};

/// A line of one colour.
struct Line {
    static constexpr uint32_t code = 0x40000000;
    uint32_t color, from, to;
};

/// An upright rectangle of one colour.
struct Rectangle {
    static constexpr uint32_t code = 0x60000000;
    uint32_t color, xy, size;
};

/// An upright rectangle of unscaled texels, from the page of the last `draw_mode`.
struct Sprite {
    static constexpr uint32_t code = 0x64000000;
    uint32_t color, xy, uv, size;
};

/// Clears video memory quickly, ignoring the clip and the offset. x and width are multiples of 16.
struct Fill {
    static constexpr uint32_t code = 0x02000000;
    uint32_t color, xy, size;
};

static_assert(sizeof(ShadedTexturedPolygon<3>) == 36 && sizeof(TexturedPolygon<4>) == 36);

/// Resets the GPU and its DMA channels and sets the video mode. The screen stays black until
/// `show`.
void start(Video video);

/// Displays the frame whose top left corner is at this place in video memory.
void show(uint32_t x, uint32_t y);

/// Starts drawing a linked list of packets, once earlier work is done.
void draw(const void* first_packet);

/// Sends three command words without DMA, once earlier work is done. A zero word does nothing.
void send(uint32_t first, uint32_t second, uint32_t third);

/// Whether the GPU still has work.
bool busy();

/// Returns when the GPU has finished all that it was given.
void wait();

/// Copies 16-bit cells to a rectangle of video memory, after earlier work, and returns when they
/// are there. `cells` is aligned to a word and padded to a whole one.
void upload(uint32_t x, uint32_t y, uint32_t width, uint32_t height, const void* cells);

} // namespace nugget::gpu
