#include "epok/drivers/graphics2d/tile_map.hpp"

#include "epok/drivers/brush.hpp"
#include "epok/drivers/graphics2d/rectangles.hpp"
#include "epok/graphics2d/tile_map.hpp"

namespace epok {

namespace gpu = nugget::gpu;

namespace {

/// The cells of a layer that reach the screen along one axis.
struct Range {
    /// The first cell, and where on the screen it starts.
    int32_t first, position;
    int32_t count;

    Range(int32_t start, int32_t tile, int32_t cells, bool repeats, int32_t screen) {
        if (repeats && start > 0) start = start % (cells * tile) - cells * tile;
        const int32_t skipped = start < 0 ? -start / tile : 0;
        first = skipped % cells;
        position = start + skipped * tile;
        count = (screen - position + tile - 1) / tile;
        if (!repeats && count > cells - skipped) count = cells - skipped;
    }
};

/// The commands for rectangles of 8x8 and 16x16, which need no word for their size.
constexpr uint32_t sprite_8x8 = 0x74000000, sprite_16x16 = 0x7c000000;

/// Adds a layer's tiles, each of `words` words, and changes the draw mode only where the page does.
template <uint32_t words> class TileWriter {
public:
    TileWriter(Frame& frame, const TileMap& map, const TileLayer& layer)
        : run_(frame, layer.foreground ? layers::foreground : layers::world), map_(map),
          color_(code(map) | gpu::raw_texture | (layer.translucent ? gpu::semi_transparent : 0)),
          // A tile of odd width is stored with a transparent column, which makes it even.
          size_(gpu::xy((map.tile_width + 1) & ~1, map.tile_height)) {}

    void add(const Tile* tile, uint32_t xy) {
        // Each read of RAM is slow, so a tile is read as two words. Most keep still, on this page.
        const uint64_t halves = __builtin_bit_cast(uint64_t, *tile);
        uint32_t uv = uint32_t(halves) - page_;
        if ((uv | uint32_t(halves >> 32)) >> 16) [[unlikely]] {
            tile = current_frame(tile);
            if (uint32_t(tile->page) << 16 != page_) use_page(tile->page);
            uv = tile->uv;
        }
        run_.add(color_, xy, origin_ + uv, size_);
    }

private:
    static uint32_t code(const TileMap& map) {
        return words == 4 ? gpu::Sprite::code : map.tile_width == 8 ? sprite_8x8 : sprite_16x16;
    }

    static const Tile* current_frame(const Tile* tile) {
        if (tile->period != 0)
            for (const uint32_t time = canvas::clock % tile->period; time >= tile->until;) ++tile;
        return tile;
    }

    void use_page(uint32_t page) {
        const TexturePlacement& texture = assets::find(map_.pages[page])->texture;
        run_.use_page(texture.page);
        origin_ = gpu::uv(texture.u, texture.v, texture.palette);
        page_ = page << 16;
    }

    RectangleRun<words> run_;
    const TileMap& map_;
    const uint32_t color_, size_;
    /// In the top half.
    uint32_t page_ = 0xffff0000;
    uint32_t origin_ = 0;
};

/// Flattened, so that the writer lives in registers.
template <uint32_t words>
[[gnu::flatten, gnu::noinline]] void paint_layer(Frame& frame, const TileMap& map,
                                                 const TileLayer& layer, Pixels map_corner) {
    const auto scrolled = [](int32_t pixels, Fixed parallax) {
        return int32_t(int64_t(pixels) * parallax.raw() >> 12);
    };
    const Pixels view = Brush::view_corner - map_corner;
    const Range columns(layer.offset_x - scrolled(view.x, layer.parallax.x), map.tile_width,
                        layer.columns, layer.repeats_x, screen_size.x);
    const Range rows(layer.offset_y - scrolled(view.y, layer.parallax.y), map.tile_height,
                     layer.rows, layer.repeats_y, screen_size.y);

    TileWriter<words> writer(frame, map, layer);
    const Tile* tiles = map.tiles.get();
    const int32_t width = map.tile_width, row_size = layer.columns;
    const uint16_t *const first_row = layer.cells.get(), *const rows_end =
                                                             first_row + layer.rows * row_size;
    const uint16_t* cells = first_row + rows.first * row_size;
    for (int32_t row = 0; row < rows.count; ++row) {
        const uint32_t y = gpu::xy(0, rows.position + row * map.tile_height);
        int32_t x = columns.position;
        // A repeating layer takes a run for each copy.
        for (int32_t left = columns.count, first = columns.first; left > 0; first = 0) {
            const int32_t run = left < row_size - first ? left : row_size - first;
            for (const uint16_t *cell = cells + first, *end = cell + run; cell != end; ++cell) {
                if (*cell != 0) writer.add(&tiles[*cell - 1], y | gpu::xy(x, 0));
                x += width;
            }
            left -= run;
        }
        if ((cells += row_size) == rows_end) cells = first_row;
    }
}

} // namespace

void paint_tile_map(const ActorComponent& component, Frame& frame) {
    const auto& tile_map = static_cast<const TileMapComponent&>(component);
    const TileMap* map = tile_map.visible ? tile_map.data() : nullptr;
    if (!map) return;
    const Pixels corner = Pixels::nearest(tile_map.corner());
    const uint32_t side = map->tile_width;
    const bool has_own_command = side == map->tile_height && (side == 8 || side == 16);
    for (uint32_t index = 0; index < map->layer_count; ++index)
        (has_own_command ? paint_layer<3> : paint_layer<4>)(frame, *map, map->layers[index],
                                                            corner);
}

} // namespace epok
