#include "epok/physics/tile_collider.hpp"

#include "epok/graphics2d/tile_map.hpp"

namespace epok {

using namespace physics;

void TileCollider::place() {
    const TileMapComponent* tiles = owner().component<TileMapComponent>();
    const TileMap* const before = map_;
    map_ = tiles ? tiles->data() : nullptr;
    if (map_ != before) ++placed.changes;
    if (!map_) return place_terrain({}, {});
    const Vec corner = Vec::of(tiles->corner()), size = Vec::of(tiles->size());
    if (corner != placed.center) ++placed.changes;
    place_terrain(corner, Bounds::swept(corner, corner + size, {0, 0, depth_2d}));
}

/// Visits the solid tiles in a box, and the one-way tiles that are not above `feet`.
template <class Visit>
void TileCollider::each_tile(const Bounds& box, int32_t feet, const Visit& visit) const {
    const int32_t width = map_->tile_width * q12::one, height = map_->tile_height * q12::one;
    const Shape tile = {{width / 2, height / 2, depth_2d}, 0};
    const Vec corner = placed.center;
    const Vec low = greater(box.min, corner) - corner;
    const Vec high = lesser(box.max, placed.bounds.max) - corner;
    const int32_t first_column = low.x / width;
    for (int32_t row = low.y / height; row * height < high.y; ++row) {
        const int32_t top = corner.y + row * height;
        const Solidity least = feet <= top ? Solidity::OneWay : Solidity::Solid;
        for (int32_t column = first_column; column * width < high.x; ++column) {
            if (map_->solidity(column, row) >= least)
                visit(tile, Vec{corner.x + column * width + width / 2, top + height / 2, 0});
        }
    }
}

void TileCollider::obstruct(Sweep& sweep) {
    if (!map_) return;
    const int32_t feet = sweep.motion.y > 0 ? sweep.start.y + sweep.shape.reach.y : INT32_MAX;
    const int32_t step = 2 * greater(map_->tile_width, map_->tile_height) * q12::one;
    sweep.march(step, sweep.motion.absolute().largest(), [&](const Bounds& box) {
        each_tile(box, feet, [&](const Shape& tile, const Vec& center) {
            sweep.against_shape(*this, tile, center);
        });
    });
}

void TileCollider::support(Footing& footing) {
    if (!map_) return;
    each_tile(footing.bounds, footing.center.y + footing.shape.reach.y,
              [&](const Shape& tile, const Vec& center) { footing.on_shape(*this, tile, center); });
}

#if EPOK_DEVELOPMENT
void TileCollider::outline(Outline& outline) {
    if (!map_) return;
    each_tile(outline.region, INT32_MIN,
              [&](const Shape& tile, const Vec& center) { outline.add(tile, center); });
}
#endif

/// The cells that the box reaches, if all are open.
Room TileCollider::room_around(const Bounds& box) const {
    const Vec corner = placed.center, low = box.min - corner, high = box.max - corner;
    if (!map_ || low.x < 0 || low.y < 0 || corner != placed.previous) return {};
    const int32_t width = map_->tile_width * q12::one, height = map_->tile_height * q12::one;
    const int32_t left = low.x / width, right = (high.x + width - 1) / width;
    const int32_t top = low.y / height, bottom = (high.y + height - 1) / height;
    bool has_floor = true;
    for (int32_t column = left; column < right; ++column) {
        for (int32_t row = top; row < bottom; ++row)
            if (map_->solidity(column, row) != Solidity::Open) return {};
        has_floor &= map_->solidity(column, bottom) != Solidity::Open;
    }
    return {corner.x + left * width, corner.x + right * width, corner.y + top * height,
            corner.y + bottom * height, has_floor};
}

} // namespace epok
