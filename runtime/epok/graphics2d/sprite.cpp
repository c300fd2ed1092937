#include "epok/graphics2d/sprite.hpp"

#include "epok/core/reload.hpp"
#include "epok/core/report.hpp"
#include "epok/core/world.hpp"
#include "epok/drivers/graphics2d/sprite.hpp"

namespace epok {

namespace {

TextRef id_of(Text name) { return TextRef({console_id(uint8_t(AssetKind::Text), name.chars)}); }

} // namespace

constinit decltype(SpriteComponent::sprites_) SpriteComponent::sprites_;
constinit System SpriteComponent::flipbooks_ = {
    .name = "flipbooks",
    .stage = Stage::Graphics2D,
    .tick = tick_flipbooks,
    .ticks_when_paused = true,
};

EPOK_KEPT(sprites) = reload::objects<SpriteComponent>();

void SpriteComponent::restore_from(const SpriteComponent& before) {
    // An edit has chosen another flipbook, which starts from its beginning.
    if (flipbook != before.flipbook) return;
    progress_ = before.progress_;
    step_ = before.step_;
    frame_length_ = before.frame_length_;
}

void SpriteComponent::on_register() {
    reload::keep(epok_kept_sprites);
    flipbooks_.enable();
    sprites_.append(*this);
    canvas::add(drawable_, *this, layer, nullptr);
    drawable_.paint_run = EPOK_DRIVER(paint_sprites);
    if (const Flipbook* named = flipbook ? find_flipbook(flipbook) : nullptr) {
        if (!is_playing()) frames_per_second = named->frames_per_second;
        start(*named);
    } else if (is_playing() && frame < first_frame) {
        frame = first_frame;
    }
}

void SpriteComponent::on_unregister() {
    sprites_.remove(*this);
    canvas::remove(drawable_);
}

void SpriteComponent::play(int32_t first, int32_t count, Fixed per_second) {
    const bool unchanged =
        is_playing() && looping && !flipbook && first == first_frame && count == frame_count;
    if (!unchanged) play_once(first, count, per_second);
    frames_per_second = per_second;
    looping = true;
}

void SpriteComponent::play_once(int32_t first, int32_t count, Fixed per_second) {
    frame = first_frame = first;
    frame_count = count;
    frames_per_second = per_second;
    looping = false;
    flipbook = {};
    progress_ = 0;
    frame_length_ = whole_frame;
}

void SpriteComponent::play_named(Site site, Text name) {
    const TextRef id = id_of(name);
    if (!is_playing() || !looping || flipbook != id) play_once_named(site, name);
    if (flipbook == id) looping = true;
}

void SpriteComponent::play_once_named(Site site, Text name) {
    const Flipbook* named = find_flipbook(id_of(name));
    if (!named) {
        static constinit Refusals unknown;
        if (unknown.add())
            report(Severity::Warning, site,
                   Message() << "the sprite's texture has no flipbook named " << name.chars);
        return;
    }
    flipbook = TextRef({named->id});
    frames_per_second = named->frames_per_second;
    looping = false;
    start(*named);
}

const Flipbook* SpriteComponent::find_flipbook(TextRef name) const {
    const Sheet* sheet = Sheet::of(texture);
    return sheet ? sheet->flipbook(name) : nullptr;
}

void SpriteComponent::start(const Flipbook& named) {
    step_ = progress_ = 0;
    frame = named.steps[0].frame;
    frame_length_ = named.steps[0].length;
}

void SpriteComponent::tick_flipbooks(Fixed) {
    const bool paused = world::state.paused;
    for (SpriteComponent& sprite : sprites_) {
        if (!sprite.is_playing() || !sprite.is_enabled()) continue;
        if (paused && !sprite.ticks_when_paused()) continue;
        sprite.progress_ += sprite.frames_per_second.raw();
        if (sprite.progress_ < sprite.frame_length_) continue;
        sprite.flipbook ? sprite.advance_named() : sprite.advance();
    }
}

void SpriteComponent::advance_named() {
    const Flipbook* named = find_flipbook(flipbook);
    if (!named) frames_per_second = 0;
    while (is_playing() && progress_ >= frame_length_) {
        progress_ -= frame_length_;
        if (step_ + 1 < named->step_count) {
            ++step_;
        } else if (looping) {
            step_ = 0;
        } else {
            frames_per_second = 0;
            return;
        }
        frame = named->steps[step_].frame;
        frame_length_ = named->steps[step_].length;
    }
}

void SpriteComponent::advance() {
    const int32_t frames = progress_ / whole_frame;
    progress_ %= whole_frame;
    const int32_t length = flipbook_length();
    if (length <= 0) return;
    int32_t index = q12::iadd(frame > first_frame ? q12::isub(frame, first_frame) : 0, frames);
    if (looping) {
        if (index >= length) index %= length;
    } else if (index >= length) {
        index = length - 1;
        frames_per_second = 0;
    }
    frame = q12::iadd(first_frame, index);
}

int32_t SpriteComponent::flipbook_length() {
    if (frame_count > 0) return frame_count;
    if (counted_.texture != texture.key() || counted_.frame_size != frame_size)
        counted_ = {texture.key(), frame_size, count_frames()};
    return counted_.frames != 0 ? q12::isub(counted_.frames, first_frame) : 0;
}

int32_t SpriteComponent::count_frames() const {
    const auto count = [](Pixels whole, Pixels size) {
        return whole.x / size.x * (whole.y / size.y);
    };
    const Asset* asset = assets::find(texture);
    if (asset && !asset->has_sheet)
        return count({asset->texture.width, asset->texture.height}, frame_pixels(asset->texture));
    const Sheet* sheet = Sheet::of(texture);
    return sheet ? count(sheet->size, frame_pixels(*sheet)) : 0;
}

} // namespace epok
