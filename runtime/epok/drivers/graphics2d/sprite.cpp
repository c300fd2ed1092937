#include "epok/drivers/graphics2d/sprite.hpp"

#include "epok/core/space.hpp"
#include "epok/drivers/brush.hpp"
#include "epok/drivers/graphics2d/sheet_brush.hpp"
#include "epok/graphics2d/sprite.hpp"

namespace epok {

namespace {

/// Frames past the texture's last start again from its first.
Area texels_of_frame(const SpriteComponent& sprite, Pixels whole, Pixels size) {
    const int32_t frame = sprite.frame < 0 ? 0 : sprite.frame;
    if (frame < 256 && (frame + 1) * size.x <= whole.x) return {{frame * size.x, 0}, size};
    const int32_t columns = whole.x / size.x, rows = whole.y / size.y;
    return {{frame % columns * size.x, frame / columns % rows * size.y}, size};
}

Pixels on_screen(const Vector3& point) {
    return Pixels::nearest({point.x, point.y}) - Brush::view_corner;
}

Brush brush_for(const SpriteComponent& sprite, const TexturePlacement& texture, Frame& frame) {
    return {frame, layers::world, texture, sprite.color, sprite.blend};
}

SheetBrush brush_for(const SpriteComponent& sprite, const Sheet& sheet, Frame& frame) {
    return {frame, layers::world, sheet, sprite.color, sprite.blend};
}

Pixels size_of(const TexturePlacement& texture) { return {texture.width, texture.height}; }
Pixels size_of(const Sheet& sheet) { return sheet.size; }

template <class Texture>
void paint_upright(const SpriteComponent& sprite, const Texture& texture, Frame& frame) {
    const Transform& transform = sprite.owner().transform;
    const Pixels texels = sprite.frame_pixels(texture);
    const Vector2 size = {Fixed(q12::imul(transform.scale.x.raw(), texels.x), Fixed::RAW),
                          Fixed(q12::imul(transform.scale.y.raw(), texels.y), Fixed::RAW)};
    const Pixels to_pivot = Pixels::nearest({size.x * sprite.pivot.x, size.y * sprite.pivot.y});
    const Area area = {on_screen(transform.position) - to_pivot, Pixels::nearest(size)};
    if (!area.is_on_screen()) return;
    brush_for(sprite, texture, frame)
        .stretch(texels_of_frame(sprite, size_of(texture), texels), area,
                 {sprite.flip_x, sprite.flip_y});
}

template <class Texture>
void paint_turned(const SpriteComponent& sprite, const Texture& texture, Frame& frame) {
    const auto brush = brush_for(sprite, texture, frame);
    const Area texels = texels_of_frame(sprite, size_of(texture), sprite.frame_pixels(texture));
    const Affine placed = world_transform(sprite.owner());
    Pixels corners[4];
    for (uint32_t corner = 0; corner < 4; ++corner) {
        const Fixed x = corner % 2 ^ sprite.flip_x, y = corner / 2 ^ sprite.flip_y;
        corners[corner] = on_screen(placed.apply_to_point(
            {(x - sprite.pivot.x) * texels.size.x, (y - sprite.pivot.y) * texels.size.y, 0}));
    }
    const Pixels size = corners[3] - corners[0];
    if (corners[0].y != corners[1].y || corners[0].x != corners[2].x)
        return brush.warp(texels, corners);

    const Flip flip = {size.x < 0, size.y < 0};
    const Pixels from = {corners[flip.x].x, corners[2 * flip.y].y};
    brush.stretch(texels, {from, {flip.x ? -size.x : size.x, flip.y ? -size.y : size.y}}, flip);
}

/// Whether a frame of up to 256 pixels at this place is sure to miss the screen, as it is when it
/// is not enlarged and holds its pivot.
bool is_far_off_screen(const SpriteComponent& sprite, const Transform& transform, Pixels at) {
    if (uint32_t(at.x + 256) <= screen_size.x + 512 && uint32_t(at.y + 256) <= screen_size.y + 512)
        return false;
    const auto is_fraction = [](Fixed value) { return uint32_t(value.raw()) <= q12::one; };
    return is_fraction(transform.scale.x) && is_fraction(transform.scale.y) &&
           is_fraction(sprite.pivot.x) && is_fraction(sprite.pivot.y);
}

bool is_upright(const Actor& actor) {
    const Transform& transform = actor.transform;
    return !(actor.has_base() && actor.attached_to()) && transform.rotation.z == 0 &&
           transform.scale.x > 0 && transform.scale.y > 0;
}

[[gnu::noinline]] void paint_any(const SpriteComponent& sprite, Frame& frame) {
    const auto paint = [&](const auto& texture) {
        is_upright(sprite.owner()) ? paint_upright(sprite, texture, frame)
                                   : paint_turned(sprite, texture, frame);
    };
    if (sprite.texture.key() != sprite.small_texture_id || !sprite.small_texture) {
        const Asset* asset = assets::find(sprite.texture);
        if (!asset || asset->has_sheet) {
            if (const Sheet* sheet = Sheet::of(sprite.texture)) paint(*sheet);
            return;
        }
        sprite.small_texture_id = asset->id;
        sprite.small_texture = &asset->texture;
    }
    paint(*sprite.small_texture);
}

/// An upright sprite at its own size, as most are. It needs none of `paint_upright`'s products.
[[gnu::noinline]] void paint_unscaled(const SpriteComponent& sprite, Pixels at, Frame& frame) {
    const TexturePlacement& texture = *sprite.small_texture;
    const Pixels size = sprite.frame_pixels(texture);
    const auto to_pivot = [](int32_t side, Fixed pivot) {
        return pivot == 0.5 ? (side + 1) / 2 : Pixels::round(side * pivot);
    };
    const Pixels corner =
        at - Pixels{to_pivot(size.x, sprite.pivot.x), to_pivot(size.y, sprite.pivot.y)};
    if (!Area{corner, size}.is_on_screen()) return;
    const Brush brush = brush_for(sprite, texture, frame);
    const Area texels = texels_of_frame(sprite, size_of(texture), size);
    if (sprite.flip_x || sprite.flip_y)
        brush.stretch(texels, {corner, size}, {sprite.flip_x, sprite.flip_y});
    else
        brush.stamp_on_screen(texels, corner);
}

} // namespace

void paint_sprite(const ActorComponent& component, Frame& frame) {
    const auto& sprite = static_cast<const SpriteComponent&>(component);
    if (!sprite.visible) return;
    const Actor& actor = sprite.owner();
    const uint32_t texture = sprite.texture.key();
    if (texture == sprite.small_texture_id && texture != 0 && is_upright(actor)) {
        const Transform& transform = actor.transform;
        const Pixels at = on_screen(transform.position);
        if (is_far_off_screen(sprite, transform, at)) return;
        if (transform.scale.x == 1 && transform.scale.y == 1)
            return paint_unscaled(sprite, at, frame);
    }
    paint_any(sprite, frame);
}

} // namespace epok
