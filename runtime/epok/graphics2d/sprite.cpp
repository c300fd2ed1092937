#include "epok/graphics2d/sprite.hpp"

#include "epok/core/world.hpp"
#include "epok/drivers/graphics2d/sprite.hpp"

namespace epok {

constinit decltype(SpriteComponent::sprites_) SpriteComponent::sprites_;
constinit System SpriteComponent::flipbooks_ = {
    .name = "flipbooks",
    .stage = Stage::Graphics2D,
    .tick = tick_flipbooks,
    .ticks_when_paused = true,
};

void SpriteComponent::on_register() {
    flipbooks_.enable();
    sprites_.append(*this);
    canvas::add(drawable_, *this, layer, EPOK_DRIVER(paint_sprite));
    if (is_playing() && frame < first_frame) frame = first_frame;
}

void SpriteComponent::on_unregister() {
    sprites_.remove(*this);
    canvas::remove(drawable_);
}

void SpriteComponent::play(int32_t first, int32_t count, Fixed per_second) {
    const bool unchanged = is_playing() && looping && first == first_frame && count == frame_count;
    if (!unchanged) play_once(first, count, per_second);
    frames_per_second = per_second;
    looping = true;
}

void SpriteComponent::play_once(int32_t first, int32_t count, Fixed per_second) {
    frame = first_frame = first;
    frame_count = count;
    frames_per_second = per_second;
    looping = false;
    progress_ = 0;
}

void SpriteComponent::tick_flipbooks(Fixed) {
    constexpr uint32_t whole_frame = Fixed(60).raw();
    const bool paused = world::state.paused;
    for (SpriteComponent& sprite : sprites_) {
        if (!sprite.is_playing() || !sprite.is_enabled()) continue;
        if (paused && !sprite.ticks_when_paused()) continue;
        sprite.progress_ += sprite.frames_per_second.raw();
        if (sprite.progress_ < whole_frame) continue;
        sprite.advance(sprite.progress_ / whole_frame);
        sprite.progress_ %= whole_frame;
    }
}

void SpriteComponent::advance(int32_t frames) {
    const int32_t length = flipbook_length();
    if (length <= 0) return;
    int32_t index = q12::iadd(frame > first_frame ? q12::isub(frame, first_frame) : 0, frames);
    if (looping) {
        index %= length;
    } else if (index >= length) {
        index = length - 1;
        frames_per_second = 0;
    }
    frame = q12::iadd(first_frame, index);
}

int32_t SpriteComponent::flipbook_length() const {
    if (frame_count > 0) return frame_count;
    const Asset* sheet = assets::find(texture);
    if (!sheet) return 0;
    const Pixels size = frame_pixels(sheet->texture);
    return q12::isub(sheet->texture.width / size.x * (sheet->texture.height / size.y), first_frame);
}

Pixels SpriteComponent::frame_pixels(const TexturePlacement& sheet) const {
    const auto within = [](int32_t side, int32_t whole) {
        return side > 0 && side < whole ? side : whole;
    };
    const Pixels size = Pixels::nearest(frame_size);
    return {within(size.x, sheet.width), within(size.y, sheet.height)};
}

} // namespace epok
