// Levels made of tiles.
#pragma once

#include "epok/assets.hpp"
#include "epok/graphics2d/canvas.hpp"

namespace epok {

/// How a cell of a tile map stops what moves. `OneWay` stops only what comes from above.
enum class Solidity : int32_t { Open, OneWay, Solid };

/// A tile's image. The later frames of an animated tile follow it.
struct alignas(4) Tile {
    /// Its corner on its page, as the GPU takes it.
    uint16_t uv;
    uint16_t page;
    /// The tick of the animation at which the next frame takes over.
    uint16_t until;
    /// The animation's length in ticks, or zero.
    uint16_t period;
};

struct TileLayer {
    uint16_t columns, rows;
    /// From the map's corner.
    int32_t offset_x, offset_y;
    /// How far the layer scrolls for each pixel that the camera moves.
    Vector2 parallax;
    bool repeats_x, repeats_y, foreground, translucent;
    /// In rows. Each is zero, or one more than an index into the map's tiles.
    Relative<uint16_t> cells;
};
static_assert(sizeof(Tile) == 8 && sizeof(TileLayer) == 28);

/// A cooked Tiled map.
struct TileMap {
    uint16_t columns, rows;
    uint16_t tile_width, tile_height;
    uint16_t layer_count, page_count;
    Relative<TileLayer> layers;
    /// The ids of the textures that hold the tiles.
    Relative<uint32_t> pages;
    Relative<Tile> tiles;
    /// Two bits a cell.
    Relative<uint8_t> solids;
    /// Its corner from its origin, which differ only in an infinite map.
    int16_t left, top;

    /// Everything outside the map is open.
    Solidity solidity(int32_t column, int32_t row) const {
        if (uint32_t(column) >= columns || uint32_t(row) >= rows) return Solidity::Open;
        const uint32_t cell = row * columns + column;
        return Solidity(solids[cell / 4] >> cell % 4 * 2 & 3);
    }
};

/// Draws a Tiled map, with its origin at the actor's position.
class EPOK_CLASS(Owners = World2D) TileMapComponent : public ActorComponent {
public:
    /// A `.tmx`, `.tmj` or `.json` file.
    EPOK_PROPERTY(EditAnywhere) TileMapRef map;
    /// Higher layers are in front; sprites start on layer 0.
    EPOK_PROPERTY(EditAnywhere) int32_t layer = -1;
    /// Whether it is drawn.
    EPOK_PROPERTY(EditAnywhere) bool visible = true;

    /// The map's width and height in pixels.
    EPOK_FUNCTION(BlueprintPure, Since = 2) Vector2 size() const;
    /// How the cell at a point of the world stops what moves.
    EPOK_FUNCTION(BlueprintPure, Since = 2) Solidity solidity_at(Vector2 point) const;

    /// The cooked map, or null.
    const TileMap* data() const { return assets::find_data<TileMap>(map); }
    /// Where the map's top left corner is in the world.
    Vector2 corner() const;

    void on_register() override;
    void on_unregister() override { canvas::remove(drawable_); }

private:
    Drawable drawable_;
};

} // namespace epok
