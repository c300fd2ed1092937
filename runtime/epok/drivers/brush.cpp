#include "epok/drivers/brush.hpp"

namespace epok {

namespace gpu = nugget::gpu;

namespace {

/// The GPU skips polygons taller than 511 pixels, so those that reach this far past the screen are
/// cut.
constexpr int32_t margin = 128;

/// A stretch of one screen axis, with the texel coordinate at each end.
struct Span {
    int32_t from, to;
    int32_t first, last;
};

/// The pixels that a polygon leaves out of its first texel and of its last, at this many pixels a
/// texel. An even scale gains a pixel in all, so that none falls halfway between two texels, where
/// GPUs round differently.
constexpr int32_t head(int32_t scale) { return (scale - 1) / 2; }
constexpr int32_t tail(int32_t scale) { return (scale + 1) / 2; }

/// How one axis of a stretched image is drawn. The GPU rounds texel coordinates to the nearest,
/// so a polygon runs from the middle of its first texel to the middle of its last. The outer
/// halves of those two are spans of their own; otherwise neighbouring texels would bleed in.
class Spans {
public:
    Spans(int32_t start, int32_t length, int32_t texel, int32_t texels, bool flip, int32_t screen) {
        const int32_t first = flip ? texel + texels - 1 : texel;
        const int32_t last = flip ? texel : texel + texels - 1;
        const int32_t scale = length / texels, end = start + length;
        // At one pixel a texel the far edge is never sampled, so it may lie on the neighbour.
        const int32_t beyond = flip ? last - 1 : last + 1;
        if (length == texels && beyond >= 0 && beyond <= 255) {
            add({start, end, first, beyond}, screen);
            return;
        }
        const int32_t inner_start = start + head(scale), inner_end = end - tail(scale);
        add({start, inner_start, first, first}, screen);
        if (scale * texels == length &&
            (scale % 2 == 0 || start < -margin || end > screen + margin))
            add_in_pieces({inner_start, inner_end, first, last}, scale, screen);
        else
            add({inner_start, inner_end, first, last}, screen);
        add({inner_end, end, last, last}, screen);
    }

    const Span* begin() const { return spans_; }
    const Span* end() const { return spans_ + count_; }

private:
    /// Over a longer way, the GPU's twelve-bit steps lose the pixel that an even scale gains.
    static constexpr int32_t longest_piece = 32;

    /// For a whole scale. The pieces gain and lose that pixel in turn, and only those off the
    /// screen are left out, so every texel keeps its exact place.
    void add_in_pieces(const Span& whole, int32_t scale, int32_t screen) {
        const int32_t direction = whole.last < whole.first ? -1 : 1;
        const int32_t step = scale < longest_piece ? longest_piece / scale : 1;
        Span piece = {whole.from, whole.from, whole.first, whole.first};
        for (int32_t gain = 1 - scale % 2; piece.last != whole.last; gain = -gain) {
            const int32_t left = (whole.last - piece.last) * direction;
            const int32_t texels = left < step ? left : step;
            piece = {piece.to, piece.to + texels * scale + gain, piece.last,
                     piece.last + texels * direction};
            add(piece, screen);
        }
        add({piece.to, whole.to, whole.last, whole.last}, screen);
    }

    void add(const Span& span, int32_t screen) {
        if (span.to <= 0 || span.from >= screen) return;
        const int32_t from = span.from < -margin ? 0 : span.from;
        const int32_t to = span.to > screen + margin ? screen : span.to;
        if (from >= to) return;
        const auto texel_at = [&](int32_t position) {
            return span.first +
                   (span.last - span.first) * (position - span.from) / (span.to - span.from);
        };
        const bool whole = from == span.from && to == span.to;
        spans_[count_++] = whole ? span : Span{from, to, texel_at(from), texel_at(to)};
    }

    /// Whole pieces are over half the longest, and there are five others at most.
    Span spans_[screen_size.x / (longest_piece / 2) + 5];
    uint32_t count_ = 0;
};

int32_t distance(int32_t a, int32_t b) { return a < b ? b - a : a - b; }

/// Whether an edge gives each of its texels about two pixels or more.
bool is_magnified(Pixels from, Pixels to, int32_t texels) {
    const Pixels edge = to - from;
    return edge.x * edge.x + edge.y * edge.y >= 3 * texels * texels;
}

} // namespace

void Brush::stamp(const Area& texels, Pixels corner) const {
    if (!Area{corner, texels.size}.is_on_screen()) return;
    const Pixels first = Pixels{texture_.u, texture_.v} + texels.corner;
    if ((first.x | texels.size.x) % 2 != 0) [[unlikely]] {
        const Pixels beyond = first + texels.size, far = corner + texels.size;
        if (beyond.x > 255 || beyond.y > 255)
            return stretch_polygons(texels, {corner, texels.size}, {}, false);
        return quad({corner, {far.x, corner.y}, {corner.x, far.y}, far}, first, beyond);
    }
    frame_.add_to_layer<WithMode<gpu::Sprite>>(layer_) = {
        gpu::draw_mode(page_),
        {gpu::Sprite::code | color_, gpu::xy(corner.x, corner.y),
         gpu::uv(first.x, first.y, texture_.palette), gpu::xy(texels.size.x, texels.size.y)},
    };
}

void Brush::stretch(const Area& texels, const Area& area, Flip flip) const {
    if (!flip.x && !flip.y && area.size.x == texels.size.x && area.size.y == texels.size.y)
        return stamp(texels, area.corner);
    stretch_polygons(texels, area, flip, false);
}

void Brush::stretch_polygons(const Area& texels, const Area& area, Flip flip,
                             bool transposed) const {
    if (!area.is_on_screen() || texels.size.x == 0 || texels.size.y == 0) return;
    const auto oriented = [=](Pixels pair) { return transposed ? Pixels{pair.y, pair.x} : pair; };
    const Pixels origin = oriented(Pixels{texture_.u, texture_.v} + texels.corner);
    const Pixels size = oriented(texels.size);
    const Spans columns(area.corner.x, area.size.x, origin.x, size.x, flip.x, screen_size.x);
    const Spans rows(area.corner.y, area.size.y, origin.y, size.y, flip.y, screen_size.y);
    for (const Span& y : rows) {
        for (const Span& x : columns) {
            const Pixels right = {x.to, y.from}, below = {x.from, y.to};
            quad({{x.from, y.from},
                  transposed ? below : right,
                  transposed ? right : below,
                  {x.to, y.to}},
                 oriented({x.first, y.first}), oriented({x.last, y.last}));
        }
    }
}

void Brush::magnify(const Area& texels, Pixels corner, int32_t scale) const {
    const Area area = {corner, {texels.size.x * scale, texels.size.y * scale}};
    if (area.size.x > screen_size.x || area.size.y > screen_size.y) return stretch(texels, area);
    if (!area.is_on_screen()) return;

    const int32_t before = scale - head(scale), after = scale - tail(scale);
    const Pixels from = corner - Pixels{before, before};
    const Pixels to = corner + area.size + Pixels{after, after};
    const Pixels first = Pixels{texture_.u, texture_.v} + texels.corner;
    quad({from, {to.x, from.y}, {from.x, to.y}, to}, first - Pixels{1, 1}, first + texels.size);
}

void Brush::warp(const Area& texels, const Pixels (&corners)[4]) const {
    const auto& [origin, along, across, far] = corners;
    if (origin.x == along.x && origin.y == across.y && far.x == across.x && far.y == along.y) {
        // A quarter turn.
        const Flip flip = {far.x < origin.x, far.y < origin.y};
        const Area area = {{flip.x ? far.x : origin.x, flip.y ? far.y : origin.y},
                           {distance(origin.x, far.x), distance(origin.y, far.y)}};
        return stretch_polygons(texels, area, flip, true);
    }
    if (!can_reach(corners)) return;
    if (is_magnified(origin, along, texels.size.x) || is_magnified(origin, across, texels.size.y))
        return warp_magnified(texels, corners);
    const Pixels first = Pixels{texture_.u, texture_.v} + texels.corner;
    quad(corners, first, first + texels.size - Pixels{1, 1});
}

/// As in `Spans`, the outer halves of the edge texels are polygons of their own.
void Brush::warp_magnified(const Area& texels, const Pixels (&corners)[4]) const {
    const Pixels halves = texels.size + texels.size;
    const auto edge = [](int32_t index, int32_t length) {
        return index < 2 ? index : length - 3 + index;
    };
    Pixels grid[4][4];
    for (int32_t row = 0; row < 4; ++row)
        for (int32_t column = 0; column < 4; ++column)
            grid[row][column] =
                point_within(corners, {edge(column, halves.x), edge(row, halves.y)}, halves);

    const Pixels first = Pixels{texture_.u, texture_.v} + texels.corner;
    const Pixels last = first + texels.size - Pixels{1, 1};
    const auto texel = [&](int32_t column, int32_t row) {
        return Pixels{column < 2 ? first.x : last.x, row < 2 ? first.y : last.y};
    };
    for (int32_t y = 0; y < 3; ++y)
        for (int32_t x = 0; x < 3; ++x)
            quad({grid[y][x], grid[y][x + 1], grid[y + 1][x], grid[y + 1][x + 1]}, texel(x, y),
                 texel(x + 1, y + 1));
}

bool Brush::can_reach(const Pixels (&corners)[4]) {
    for (const Pixels& corner : corners)
        if (uint32_t(corner.x + 1024) >= 2048 || uint32_t(corner.y + 1024) >= 2048) return false;
    return true;
}

Pixels Brush::point_within(const Pixels (&corners)[4], Pixels point, Pixels size) {
    // In 256ths of a pixel, so that only the result is rounded.
    const auto blend = [&](int32_t Pixels::*axis) {
        const auto along = [&](const Pixels& from, const Pixels& to) {
            return from.*axis * 256 + (to.*axis - from.*axis) * 256 * point.x / size.x;
        };
        const int32_t top = along(corners[0], corners[1]), bottom = along(corners[2], corners[3]);
        return (top + (bottom - top) * point.y / size.y + 128) >> 8;
    };
    return {blend(&Pixels::x), blend(&Pixels::y)};
}

void Brush::quad(const Pixels (&corners)[4], Pixels first, Pixels last) const {
    using Quad = gpu::TexturedPolygon<4>;
    frame_.add_to_layer<WithMode<Quad>>(layer_) = {
        gpu::draw_mode(page_, false),
        {Quad::code | color_,
         {{gpu::xy(corners[0].x, corners[0].y), gpu::uv(first.x, first.y, texture_.palette)},
          {gpu::xy(corners[1].x, corners[1].y), gpu::uv(last.x, first.y, page_)},
          {gpu::xy(corners[2].x, corners[2].y), gpu::uv(first.x, last.y)},
          {gpu::xy(corners[3].x, corners[3].y), gpu::uv(last.x, last.y)}}},
    };
}

void Brush::fill(Frame& frame, uint32_t layer, const Area& area, const Vector3& color,
                 Blend blend) {
    if (!area.is_on_screen()) return;
    const Pixels from = Pixels::max(area.corner, {0, 0});
    const Pixels size = Pixels::min(area.corner + area.size, screen_size) - from;
    frame.add_to_layer<WithMode<gpu::Rectangle>>(layer) = {
        gpu::draw_mode(page_bits(blend)),
        {gpu::Rectangle::code | flat_color(color) | code_bits(blend), gpu::xy(from.x, from.y),
         gpu::xy(size.x, size.y)},
    };
}

void Brush::shade(Frame& frame, uint32_t layer, const Area& area, const Vector3& top,
                  const Vector3& bottom, Blend blend) {
    if (!area.is_on_screen()) return;
    using Quad = gpu::ShadedPolygon<4>;
    const Pixels reach = {margin, margin};
    const Pixels from = Pixels::max(area.corner, Pixels{0, 0} - reach);
    const Pixels to = Pixels::min(area.corner + area.size, screen_size + reach);
    const uint32_t upper = flat_color(top), lower = flat_color(bottom);
    frame.add_to_layer<WithMode<Quad>>(layer) = {
        gpu::draw_mode(page_bits(blend)),
        {{{Quad::code | upper | code_bits(blend), gpu::xy(from.x, from.y)},
          {upper, gpu::xy(to.x, from.y)},
          {lower, gpu::xy(from.x, to.y)},
          {lower, gpu::xy(to.x, to.y)}}},
    };
}

uint32_t Brush::color_word(const Vector3& color, int32_t one) {
    const auto channel = [one](Fixed value) -> uint32_t {
        if (value <= 0) return 0;
        const int32_t scaled = value >= 2 ? 255 : (value.raw() * one + 2048) >> 12;
        return scaled > 255 ? 255 : scaled;
    };
    return gpu::rgb(channel(color.x), channel(color.y), channel(color.z));
}

} // namespace epok
