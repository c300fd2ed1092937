#include "epok/drivers/graphics2d/paragraph.hpp"

#include "epok/drivers/brush.hpp"
#include "epok/drivers/graphics2d/rectangles.hpp"

namespace epok {

namespace gpu = nugget::gpu;

namespace {

/// A position in UTF-8 text, which reads each `{}` as the numeral.
struct Reader {
    const char* at;
    const char* numeral;
    /// The text after the `{}` being read.
    const char* resume = nullptr;

    /// The next character, or zero at the end.
    uint32_t next() {
        const uint32_t code = uint8_t(*at);
        if (code == 0 || code >= '{') [[unlikely]]
            return next_unusual();
        ++at;
        return code;
    }

    uint32_t next_unusual() {
        if (!*at && resume) {
            at = resume;
            resume = nullptr;
        }
        if (at[0] == '{' && at[1] == '}' && !resume) {
            resume = at + 2;
            at = numeral;
        }
        uint32_t code = uint8_t(*at);
        if (code != 0) ++at;
        if (code < 0xc0) return code;
        code &= code < 0xe0 ? 0x1f : code < 0xf0 ? 0x0f : 0x07;
        while ((*at & 0xc0) == 0x80) code = code << 6 | (*at++ & 0x3f);
        return code;
    }
};

struct Line {
    uint32_t characters = 0;
    int32_t width = 0;
    /// 1 if a space or a line end lies between this line and the next.
    uint32_t separators = 1;
    bool is_last = false;
};

/// Chinese and Japanese have no spaces, so a line may end before any kana or ideograph.
bool can_start_line(uint32_t code) { return code >= 0x3041 && code < 0xa000 && code != U'ー'; }

/// Measures one line and moves the reader to the next. A word wider than `room` is not broken.
[[gnu::flatten, gnu::noinline]] Line read_line(Reader& position, const Font& in_font,
                                               int32_t room) {
    const GlyphFinder font(in_font);
    Reader reader = position;
    uint32_t characters = 0;
    int32_t width = 0;
    Line at_break;
    for (const Glyph* previous = nullptr;; ++characters) {
        const Reader before = reader;
        const uint32_t code = reader.next();
        if (code == '\n' || code == 0) {
            position = reader;
            return {characters, width, 1, code == 0};
        }
        if (code == ' ' || can_start_line(code)) {
            // The space before an ideograph has made this break already.
            if (code == ' ' || at_break.characters + at_break.separators != characters ||
                at_break.characters == 0)
                at_break = {characters, width, code == ' '};
            position = code == ' ' ? reader : before;
        }
        const Glyph& glyph = font.glyph(code);
        width += font.kerning(previous, glyph) + glyph.advance;
        previous = &glyph;
        if (width > room && room > 0 && code != ' ' && at_break.characters != 0) return at_break;
    }
}

const TexturePlacement& page_of(const Font& font, const Glyph& glyph) {
    return assets::find(font.pages[glyph.page])->texture;
}

/// Draws glyphs at their own size, as rectangles.
class PlainPen {
public:
    static constexpr int32_t scale = 1;

    PlainPen(Frame& frame, const Font& font, const Paragraph::Style& style, int32_t)
        : run_(frame, layers::interface), font_(font),
          command_(gpu::Sprite::code | Brush::tint(style.color)), shadow_(style.shadow) {}

    void draw(const Glyph& glyph, Pixels corner) {
        // No glyph is over 256 pixels a side. Farther out, the GPU's coordinates wrap round.
        if (uint32_t(corner.x + 256) >= 256 + screen_size.x || corner.y < -256) return;
        if (glyph.page != page_) [[unlikely]] {
            const TexturePlacement& texture = page_of(font_, glyph);
            run_.use_page(texture.page);
            origin_ = gpu::uv(texture.u, texture.v, texture.palette);
            page_ = glyph.page;
        }
        // The transparent column makes the width even, as a rectangle's must be.
        const uint32_t size = gpu::xy((glyph.width + 1) & ~1, glyph.height);
        const uint32_t uv = origin_ + gpu::uv(glyph.u, glyph.v);
        if (shadow_) run_.add(gpu::Sprite::code, gpu::xy(corner.x + 1, corner.y + 1), uv, size);
        run_.add(command_, gpu::xy(corner.x, corner.y), uv, size);
    }

private:
    RectangleRun<4> run_;
    const Font& font_;
    const uint32_t command_;
    const bool shadow_;
    uint32_t page_ = ~0u, origin_ = 0;
};

/// Draws magnified glyphs, as polygons.
struct LargePen {
    Frame& frame;
    const Font& font;
    const Paragraph::Style& style;
    const int32_t scale;

    LargePen(Frame& frame, const Font& font, const Paragraph::Style& style, int32_t scale)
        : frame(frame), font(font), style(style), scale(scale) {}

    [[gnu::noinline]] void draw(const Glyph& glyph, Pixels corner) const {
        const TexturePlacement& texture = page_of(font, glyph);
        const auto stamp = [&](const Vector3& color, Pixels at) {
            Brush(frame, layers::interface, texture, color, Blend::Opaque)
                .magnify({{glyph.u, glyph.v}, {glyph.width, glyph.height}}, at, scale);
        };
        if (style.shadow) stamp({}, corner + Pixels{scale, scale});
        stamp(style.color, corner);
    }
};

/// Flattened, so that the pen lives in registers.
template <class Pen>
[[gnu::flatten, gnu::noinline]] void write_line(Frame& frame, const Font& in_font,
                                                const Paragraph::Style& style, int32_t scale,
                                                Reader reader, uint32_t characters, Pixels at) {
    const GlyphFinder font(in_font);
    Pen pen(frame, in_font, style, scale);
    for (const Glyph* previous = nullptr; characters != 0; --characters) {
        const Glyph& glyph = font.glyph(reader.next());
        at.x += font.kerning(previous, glyph) * pen.scale;
        if (glyph.width != 0)
            pen.draw(glyph, at + Pixels{glyph.left * pen.scale, glyph.top * pen.scale});
        at.x += glyph.advance * pen.scale;
        previous = &glyph;
    }
}

} // namespace

Pixels Paragraph::size(int32_t width) const {
    if (!*chars_) return {0, 0};
    Pixels size = {0, 0};
    Reader reader = {chars_, numeral_};
    for (Line line; !line.is_last; size.y += font_.line_height) {
        line = read_line(reader, font_, width / scale_);
        if (line.width > size.x) size.x = line.width;
    }
    return {size.x * scale_, size.y * scale_};
}

void Paragraph::paint(Frame& frame, const Area& area, const Style& style) const {
    const auto write = scale_ == 1 ? write_line<PlainPen> : write_line<LargePen>;
    int32_t y = area.corner.y;
    if (style.vertical_alignment != VerticalAlignment::Top)
        y += (area.size.y - size(area.size.x).y) * int32_t(style.vertical_alignment) / 2;
    Reader next_line = {chars_, numeral_};
    uint32_t left = style.visible_characters;
    for (Line line; !line.is_last && left != 0 && y < screen_size.y;
         y += font_.line_height * scale_) {
        const Reader start = next_line;
        line = read_line(next_line, font_, area.size.x / scale_);
        const int32_t indent = (area.size.x - line.width * scale_) * int32_t(style.alignment) / 2;
        write(frame, font_, style, scale_, start, line.characters < left ? line.characters : left,
              {area.corner.x + indent, y});
        const uint32_t used = line.characters + line.separators;
        left = used < left ? left - used : 0;
    }
}

} // namespace epok
