// Capitals of 3 by 5 dots for messages and overlays that cannot count on a texture.
#pragma once

#include "nugget/gpu.hpp"

namespace epok::tiny_font {

inline constexpr int32_t dot_size = 2, advance = 4 * dot_size, line_height = 7 * dot_size;

/// From the space to the underscore. Each octal digit is a row, from the top.
inline constexpr uint16_t glyphs[64] = {
    000000, 022202, 055000, 057575, 036236, 051245, 025253, 022000, 012221, 042224, 052500,
    002720, 000024, 000700, 000002, 011244, 075557, 026227, 071747, 071317, 055711, 074717,
    074757, 071122, 075757, 075717, 002020, 002024, 012421, 007070, 042124, 061202, 025743,
    025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227, 011152, 055655,
    044447, 057755, 065555, 025552, 065644, 025563, 065655, 034216, 072222, 055557, 055552,
    055775, 055255, 055222, 071247, 064446, 044211, 031113, 025000, 000007,
};

/// Passes `paint` a white rectangle for each dot of a character.
template <class Paint> void draw(char character, int32_t x, int32_t y, const Paint& paint) {
    namespace gpu = nugget::gpu;
    const uint8_t code = character >= 'a' && character <= 'z' ? character - ('a' - 'A') : character;
    const uint32_t glyph = glyphs[(code >= ' ' && code <= '_' ? code : '?') - ' '];
    uint32_t place = gpu::xy(x, y);
    for (uint32_t dot = 1 << 14; dot; dot >>= 1) {
        if (glyph & dot) {
            paint(gpu::Rectangle{gpu::Rectangle::code | gpu::rgb(255, 255, 255), place,
                                 gpu::xy(dot_size, dot_size)});
        }
        const bool ends_row = dot & 011111;
        place += ends_row ? gpu::xy(0, dot_size) - 2 * dot_size : dot_size;
    }
}

/// Draws a line straight into video memory, wrapping it so that both margins are `left`. Gives the
/// top of its last row.
inline int32_t print(const char* line, int32_t left, int32_t y) {
    namespace gpu = nugget::gpu;
    for (int32_t x = left; *line; x += advance) {
        if (x >= gpu::screen_width - left) x = left, y += line_height;
        draw(*line++, x, y,
             [](const gpu::Rectangle& dot) { gpu::send(dot.color, dot.xy, dot.size); });
    }
    return y;
}

} // namespace epok::tiny_font
