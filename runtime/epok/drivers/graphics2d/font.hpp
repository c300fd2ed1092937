// A cooked font.
#pragma once

#include "epok/assets.hpp"

namespace epok {

/// The texels round a glyph are transparent, and it starts on an even column of its page.
struct Glyph {
    struct Pair {
        /// The index of the glyph that follows.
        uint16_t second;
        int16_t pixels;
    };

    uint32_t code;
    uint8_t u, v, width, height;
    int8_t left, top;
    uint8_t advance, page;
    /// Sorted, and ended by a `second` of 0xffff.
    Relative<Pair> kerning;
};

/// Its glyphs follow, sorted by code.
struct Font {
    uint16_t line_height, glyph_count;
    /// The glyph shown for a character that the font lacks.
    uint16_t substitute;
    uint8_t page_count;
    bool has_kerning;
    /// The ids of the textures.
    Relative<uint32_t> pages;

    const Glyph* glyphs() const { return reinterpret_cast<const Glyph*>(this + 1); }

    const Glyph& glyph(uint32_t code) const {
        const Glyph* all = glyphs();
        for (uint32_t low = 0, high = glyph_count; low < high;) {
            const uint32_t middle = (low + high) / 2;
            if (all[middle].code == code) return all[middle];
            if (all[middle].code < code)
                low = middle + 1;
            else
                high = middle;
        }
        return all[substitute];
    }

    /// The pixels to add between two glyphs. `first` is null at the start of a line.
    int32_t kerning(const Glyph* first, const Glyph& second) const {
        if (!first) return 0;
        const uint32_t index = &second - glyphs();
        const Glyph::Pair* pair = first->kerning.get();
        while (pair->second < index) ++pair;
        return pair->second == index ? pair->pixels : 0;
    }
};
static_assert(sizeof(Glyph) == 16 && sizeof(Font) == 12);

/// A font as inner loops use it, in registers. ASCII needs no search in most fonts.
class GlyphFinder {
public:
    explicit GlyphFinder(const Font& font) : font_(font), has_kerning_(font.has_kerning) {
        constexpr uint32_t last = '~' - ' ';
        const Glyph* all = font.glyphs();
        if (font.glyph_count > last && all[0].code == ' ' && all[last].code == '~')
            ascii_count_ = last + 1;
    }

    const Glyph& glyph(uint32_t code) const {
        if (code - ' ' < ascii_count_) [[likely]]
            return font_.glyphs()[code - ' '];
        return font_.glyph(code);
    }

    int32_t kerning(const Glyph* first, const Glyph& second) const {
        return has_kerning_ ? font_.kerning(first, second) : 0;
    }

private:
    const Font& font_;
    const bool has_kerning_;
    uint32_t ascii_count_ = 0;
};

} // namespace epok
