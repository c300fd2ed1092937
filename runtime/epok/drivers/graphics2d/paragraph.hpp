// Breaks text into lines, and draws it.
#pragma once

#include "epok/drivers/graphics2d/font.hpp"
#include "epok/graphics2d/text.hpp"

namespace epok {

/// UTF-8 text in a font.
class Paragraph {
public:
    struct Style {
        Vector3 color;
        bool shadow = false;
        TextAlignment alignment = TextAlignment::Left;
        VerticalAlignment vertical_alignment = VerticalAlignment::Top;
        /// The characters after these keep their places, but are not drawn.
        uint32_t visible_characters = UINT32_MAX;
    };

    /// The nearest scale that a text can have.
    static int32_t usable(int32_t scale) { return scale < 1 ? 1 : scale > 16 ? 16 : scale; }

    /// `numeral` is written in place of each `{}`.
    Paragraph(const Font& font, int32_t scale, const char* chars, const char* numeral = "{}")
        : font_(font), scale_(usable(scale)), chars_(chars), numeral_(numeral) {}

    /// The room that it takes when its lines wrap at `width`, or with zero do not wrap.
    Pixels size(int32_t width) const;

    void paint(Frame& frame, const Area& area, const Style& style) const;

private:
    const Font& font_;
    int32_t scale_;
    const char *chars_, *numeral_;
};

} // namespace epok
