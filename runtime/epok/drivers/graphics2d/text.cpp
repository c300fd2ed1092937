#include "epok/drivers/graphics2d/text.hpp"

#include "epok/drivers/brush.hpp"
#include "epok/drivers/graphics2d/font.hpp"
#include "epok/graphics2d/text.hpp"

namespace epok {

namespace {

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
    const Glyph* previous = nullptr;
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
        const Glyph& glyph = font.glyph(code);
        line.width += font.kerning(previous, glyph) + glyph.advance;
        previous = &glyph;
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

    /// Draws the glyphs that are on one page. They overlap too little for their order to matter.
    void write(const Brush& brush, uint32_t page, Pixels corner) const {
        Reader reader = {text_.chars(), numeral_.chars()};
        if (text_.vertical_alignment != VerticalAlignment::Top)
            corner.y += (size_.y - height(reader)) * int32_t(text_.vertical_alignment) / 2;
        for (Line line; !line.is_last && corner.y < screen_size.y;
             corner.y += font_.line_height * scale_) {
            const Reader start = reader;
            line = read_line(reader, font_, size_.x / scale_);
            const int32_t indent = (size_.x - line.width * scale_) * int32_t(text_.alignment) / 2;
            write_line(brush, page, start, line.characters, {corner.x + indent, corner.y});
        }
    }

private:
    int32_t height(Reader reader) const {
        int32_t lines = 1;
        while (!read_line(reader, font_, size_.x / scale_).is_last) ++lines;
        return lines * font_.line_height * scale_;
    }

    void write_line(const Brush& brush, uint32_t page, Reader reader, uint32_t characters,
                    Pixels pen) const {
        for (const Glyph* previous = nullptr; characters != 0; --characters) {
            const Glyph& glyph = font_.glyph(reader.next());
            pen.x += font_.kerning(previous, glyph) * scale_;
            if (glyph.page == page && glyph.width != 0) draw(brush, glyph, pen);
            pen.x += glyph.advance * scale_;
            previous = &glyph;
        }
    }

    void draw(const Brush& brush, const Glyph& glyph, Pixels pen) const {
        const Pixels texel = {glyph.u, glyph.v}, offset = {glyph.left, glyph.top};
        // The transparent column makes the width even, so that the glyph can be a rectangle.
        if (scale_ == 1)
            return brush.stamp({texel, {(glyph.width + 1) & ~1, glyph.height}}, pen + offset);
        brush.magnify({texel, {glyph.width, glyph.height}},
                      pen + Pixels{offset.x * scale_, offset.y * scale_}, scale_);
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

    const Pixels corner =
        Pixels::nearest(canvas::screen_position(static_cast<const UIActor&>(text.owner())));
    const Writer writer(text, *font);
    const auto write = [&](const Vector3& color, int32_t offset) {
        for (uint32_t page = 0; page < font->page_count; ++page) {
            const TexturePlacement& texture = assets::find(font->pages[page])->texture;
            writer.write({frame, layers::interface, texture, color, Blend::Opaque}, page,
                         corner + Pixels{offset, offset});
        }
    };
    if (text.shadow) write({}, writer.scale());
    write(text.color, 0);
}

} // namespace epok
