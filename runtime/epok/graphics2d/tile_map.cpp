#include "epok/graphics2d/tile_map.hpp"

#include "epok/core/space.hpp"
#include "epok/drivers/graphics2d/tile_map.hpp"

namespace epok {

void TileMapComponent::on_register() {
    canvas::add(drawable_, *this, layer, EPOK_DRIVER(paint_tile_map));
}

Vector2 TileMapComponent::corner() const {
    const Vector3 position = world_position(owner());
    const TileMap* tiles = data();
    return {position.x + (tiles ? tiles->left : 0), position.y + (tiles ? tiles->top : 0)};
}

Vector2 TileMapComponent::size() const {
    const TileMap* tiles = data();
    if (!tiles) return {};
    return {tiles->columns * tiles->tile_width, tiles->rows * tiles->tile_height};
}

Solidity TileMapComponent::solidity_at(Vector2 point) const {
    const TileMap* tiles = data();
    const Vector2 inside = point - corner();
    if (!tiles || inside.x < 0 || inside.y < 0) return Solidity::Open;
    return tiles->solidity(inside.x.integer() / tiles->tile_width,
                           inside.y.integer() / tiles->tile_height);
}

} // namespace epok
