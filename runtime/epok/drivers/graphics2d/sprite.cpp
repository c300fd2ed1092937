#include "epok/drivers/graphics2d/sprite.hpp"

#include "epok/core/space.hpp"
#include "epok/drivers/brush.hpp"
#include "epok/drivers/graphics2d/rectangles.hpp"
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

bool is_fraction(Fixed value) { return uint32_t(value.raw()) <= q12::one; }

/// Whether an upright frame of up to 256 pixels is sure to miss the screen from this place, as it
/// is when it holds its pivot.
bool is_far_off_screen(Pixels at, Vector2 pivot) {
    return (uint32_t(at.x + 256) > screen_size.x + 512 ||
            uint32_t(at.y + 256) > screen_size.y + 512) &&
           is_fraction(pivot.x) && is_fraction(pivot.y);
}

const SpriteComponent& sprite_of(const Drawable* place) {
    return static_cast<const SpriteComponent&>(*place->component);
}

[[gnu::noinline]] void paint_any(const SpriteComponent& sprite, Frame& frame) {
    const Transform& transform = sprite.owner().transform;
    const bool is_upright = !sprite.owner().attached_to() && transform.rotation.z == 0 &&
                            transform.scale.x > 0 && transform.scale.y > 0;
    const auto paint = [&](const auto& texture) {
        is_upright ? paint_upright(sprite, texture, frame) : paint_turned(sprite, texture, frame);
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
    const bool is_enlarged = !is_fraction(transform.scale.x) || !is_fraction(transform.scale.y);
    if (!is_upright || is_enlarged ||
        !is_far_off_screen(on_screen(transform.position), sprite.pivot))
        paint(*sprite.small_texture);
}

/// Most sprites are upright and at their own size, so they are rectangles that can share packets.
/// This draws those from `place` on, and gives the first drawable that needs more.
[[gnu::flatten, gnu::noinline]] const Drawable* paint_plain(const Drawable* place, Frame& frame) {
    namespace gpu = nugget::gpu;
    RectangleRun<4> run(frame, layers::world);
    const Pixels view = Brush::view_corner;
    uint32_t texture_id = 0, origin = 0, texture_page = 0, page = ~0u;
    Pixels whole = {0, 0};
    for (; place->paint_run; place = place->next) {
        const SpriteComponent& sprite = sprite_of(place);
        if (!sprite.is_enabled() || !sprite.visible) continue;
        const Transform& transform = sprite.owner().transform;
        if (sprite.owner().has_base() || transform.rotation.z != 0 || transform.scale.x != 1 ||
            transform.scale.y != 1)
            break;
        if (sprite.texture.key() != texture_id) [[unlikely]] {
            texture_id = sprite.texture.key();
            if (texture_id != sprite.small_texture_id || !sprite.small_texture) break;
            const TexturePlacement& texture = *sprite.small_texture;
            origin = gpu::uv(texture.u, texture.v, texture.palette);
            texture_page = texture.page;
            whole = size_of(texture);
        }
        const Pixels at = Pixels::nearest({transform.position.x, transform.position.y}) - view;
        const Vector2 pivot = sprite.pivot;
        if (is_far_off_screen(at, pivot)) continue;

        const Pixels size = sprite.frame_within(whole, whole);
        const auto to_pivot = [](int32_t side, Fixed share) {
            return share == 0.5 ? (side + 1) >> 1 : Pixels::round(side * share);
        };
        const Pixels corner = at - Pixels{to_pivot(size.x, pivot.x), to_pivot(size.y, pivot.y)};
        if (!Area{corner, size}.is_on_screen()) continue;
        const Pixels texel = texels_of_frame(sprite, whole, size).corner;
        const uint32_t uv = origin + gpu::uv(texel.x, texel.y);
        if (sprite.flip_x || sprite.flip_y || (uv | size.x) % 2 != 0) break;

        const Blend blend = sprite.blend;
        if (const uint32_t wanted = texture_page | Brush::page_bits(blend); wanted != page)
            run.use_page(page = wanted);
        run.add(gpu::Sprite::code | Brush::tint(sprite.color) | Brush::code_bits(blend),
                gpu::xy(corner.x, corner.y), uv, gpu::xy(size.x, size.y));
    }
    return place;
}

} // namespace

const Drawable* paint_sprites(const Drawable* first, Frame& frame) {
    const Drawable* place = paint_plain(first, frame);
    for (; place->paint_run; place = paint_plain(place->next, frame))
        paint_any(sprite_of(place), frame);
    return place;
}

} // namespace epok
