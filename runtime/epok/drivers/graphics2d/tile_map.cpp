#include "epok/drivers/graphics2d/tile_map.hpp"

#include "epok/drivers/brush.hpp"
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

/// Adds a layer's tiles, four to a packet, and changes the draw mode only where the sheet changes.
class TileWriter {
public:
    TileWriter(Frame& frame, const TileMap& map, const TileLayer& layer)
        : frame_(frame), map_(map), layer_(layer.foreground ? layers::foreground : layers::world),
          color_(gpu::Sprite::code | gpu::raw_texture |
                 (layer.translucent ? gpu::semi_transparent : 0)),
          size_(gpu::xy(map.tile_width, map.tile_height)) {}

    /// The GPU passes over words of zero.
    ~TileWriter() {
        while (free_ != end_) *free_++ = {0, 0, 0, 0};
    }

    void add(const Tile* tile, uint32_t xy) {
        if (tile->period != 0) [[unlikely]]
            for (const uint32_t time = canvas::clock % tile->period; time >= tile->until;) ++tile;
        if (tile->sheet != sheet_) [[unlikely]]
            use_sheet(tile->sheet);
        next_slot() = {color_, xy, origin_ + tile->uv, size_};
    }

private:
    struct Packet {
        gpu::Sprite slots[4];
    };

    gpu::Sprite& next_slot() {
        if (free_ == end_) {
            free_ = frame_.add_to_layer<Packet>(layer_).slots;
            end_ = free_ + 4;
        }
        return *free_++;
    }

    void use_sheet(uint32_t sheet) {
        const TexturePlacement& texture = assets::find(map_.sheets[sheet])->texture;
        next_slot() = {gpu::draw_mode(texture.page), 0, 0, 0};
        origin_ = gpu::uv(texture.u, texture.v, texture.palette);
        sheet_ = sheet;
    }

    Frame& frame_;
    const TileMap& map_;
    const uint32_t layer_, color_, size_;
    gpu::Sprite *free_ = nullptr, *end_ = nullptr;
    uint32_t sheet_ = ~0u;
    uint32_t origin_ = 0;
};

/// Flattened, so that the writer lives in registers.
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

    TileWriter writer(frame, map, layer);
    const Tile* tiles = map.tiles.get();
    const int32_t width = map.tile_width;
    for (int32_t row = 0; row < rows.count; ++row) {
        const uint16_t* cells = &layer.cells[(rows.first + row) % layer.rows * layer.columns];
        const uint32_t y = gpu::xy(0, rows.position + row * map.tile_height);
        int32_t x = columns.position;
        // A repeating layer takes a run for each copy.
        for (int32_t left = columns.count, first = columns.first; left > 0; first = 0) {
            const int32_t run = left < layer.columns - first ? left : layer.columns - first;
            for (const uint16_t *cell = cells + first, *end = cell + run; cell != end; ++cell) {
                if (*cell != 0) writer.add(&tiles[*cell - 1], y | gpu::xy(x, 0));
                x += width;
            }
            left -= run;
        }
    }
}

} // namespace

void paint_tile_map(const ActorComponent& component, Frame& frame) {
    const auto& tile_map = static_cast<const TileMapComponent&>(component);
    const TileMap* map = tile_map.visible ? tile_map.data() : nullptr;
    if (!map) return;
    const Pixels corner = Pixels::nearest(tile_map.corner());
    for (uint32_t index = 0; index < map->layer_count; ++index)
        paint_layer(frame, *map, map->layers[index], corner);
}

} // namespace epok
