#include "epok/drivers/graphics2d/text.hpp"

#include "epok/drivers/brush.hpp"
#include "epok/graphics2d/text.hpp"

namespace epok {

namespace {

struct Glyph {
    uint32_t code;
    uint8_t u, v, width, height;
    int8_t left, top;
    uint8_t advance;
    /// Whether the texels round it are transparent.
    bool stands_clear;
};
static_assert(sizeof(Glyph) == 12);

/// A cooked font. Its glyphs follow, sorted by code.
struct Font {
    uint32_t texture;
    uint16_t line_height, glyph_count;
    /// The glyph shown for a character that the font lacks.
    uint32_t substitute;

    const Glyph& glyph(uint32_t code) const {
        const auto* glyphs = reinterpret_cast<const Glyph*>(this + 1);
        // Most fonts start with an unbroken run of ASCII.
        const uint32_t guess = code - glyphs[0].code;
        if (guess < glyph_count && glyphs[guess].code == code) return glyphs[guess];
        for (uint32_t low = 0, high = glyph_count; low < high;) {
            const uint32_t middle = (low + high) / 2;
            if (glyphs[middle].code == code) return glyphs[middle];
            if (glyphs[middle].code < code)
                low = middle + 1;
            else
                high = middle;
        }
        return glyphs[substitute];
    }
};

/// A number's sign and digits.
class Numeral {
public:
    Numeral(int32_t value, int32_t digits) {
        uint32_t rest = value < 0 ? 0u - value : value;
        for (int32_t count = 0; count == 0 || rest != 0 || (count < digits && count < 10);
             ++count) {
            chars_[--start_] = char('0' + rest % 10);
            rest /= 10;
        }
        if (value < 0) chars_[--start_] = '-';
    }

    const char* chars() const { return chars_ + start_; }

private:
    char chars_[12] = {};
    uint32_t start_ = 11;
};

/// A position in UTF-8 text, which reads each `{}` as the numeral.
struct Reader {
    const char* at;
    const char* numeral;
    /// The text after the `{}` being read.
    const char* resume = nullptr;

    /// The next character, or zero at the end.
    uint32_t next() {
        if (!*at && resume) {
            at = resume;
            resume = nullptr;
        }
        if (at[0] == '{' && at[1] == '}') {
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
    bool is_last = false;
};

/// Measures one line and moves the reader to the next. A word wider than `room` is not broken.
Line read_line(Reader& reader, const Font& font, int32_t room) {
    Line line, before_space;
    Reader after_space = reader;
    for (uint32_t code; (code = reader.next()) != '\n';) {
        if (code == 0) {
            line.is_last = true;
            break;
        }
        if (code == ' ') {
            before_space = line;
            after_space = reader;
        }
        ++line.characters;
        line.width += font.glyph(code).advance;
        if (code != ' ' && room > 0 && line.width > room && before_space.characters != 0) {
            reader = after_space;
            return before_space;
        }
    }
    return line;
}

/// Lays out and draws one component.
class Writer {
public:
    Writer(const TextComponent& text, const Font& font)
        : text_(text), font_(font), numeral_(text.number, text.digits),
          scale_(text.scale < 1    ? 1
                 : text.scale > 16 ? 16
                                   : text.scale),
          size_(Pixels::nearest(static_cast<const UIActor&>(text.owner()).rect_size)) {}

    int32_t scale() const { return scale_; }

    void write(const Brush& brush, Pixels corner) const {
        Reader reader = {text_.chars(), numeral_.chars()};
        if (text_.vertical_alignment != VerticalAlignment::Top)
            corner.y += (size_.y - height(reader)) * int32_t(text_.vertical_alignment) / 2;
        for (Line line; !line.is_last && corner.y < screen_size.y;
             corner.y += font_.line_height * scale_) {
            const Reader start = reader;
            line = read_line(reader, font_, size_.x / scale_);
            const int32_t indent = (size_.x - line.width * scale_) * int32_t(text_.alignment) / 2;
            write_line(brush, start, line.characters, {corner.x + indent, corner.y});
        }
    }

private:
    int32_t height(Reader reader) const {
        int32_t lines = 1;
        while (!read_line(reader, font_, size_.x / scale_).is_last) ++lines;
        return lines * font_.line_height * scale_;
    }

    void write_line(const Brush& brush, Reader reader, uint32_t characters, Pixels pen) const {
        for (; characters != 0; --characters) {
            const Glyph& glyph = font_.glyph(reader.next());
            const Area texels = {{glyph.u, glyph.v}, {glyph.width, glyph.height}};
            const Pixels corner = pen + Pixels{glyph.left * scale_, glyph.top * scale_};
            if (scale_ == 1)
                brush.stamp(texels, corner);
            else if (glyph.stands_clear)
                brush.magnify(texels, corner, scale_);
            else
                brush.stretch(texels, {corner, {glyph.width * scale_, glyph.height * scale_}});
            pen.x += glyph.advance * scale_;
        }
    }

    const TextComponent& text_;
    const Font& font_;
    Numeral numeral_;
    int32_t scale_;
    Pixels size_;
};

} // namespace

void paint_text(const ActorComponent& component, Frame& frame) {
    const auto& text = static_cast<const TextComponent&>(component);
    const Font* font = text.visible ? assets::find_data<Font>(text.font) : nullptr;
    if (!font) return;

    const TexturePlacement& sheet = assets::find(font->texture)->texture;
    const Pixels corner =
        Pixels::nearest(canvas::screen_position(static_cast<const UIActor&>(text.owner())));
    const Writer writer(text, *font);
    if (text.shadow)
        writer.write({frame, layers::interface, sheet, {}, Blend::Opaque},
                     corner + Pixels{writer.scale(), writer.scale()});
    writer.write({frame, layers::interface, sheet, text.color, Blend::Opaque}, corner);
}

} // namespace epok
