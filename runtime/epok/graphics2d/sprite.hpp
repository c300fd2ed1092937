// Images in the 2D world.
#pragma once

#include "epok/assets.hpp"
#include "epok/core/operands.hpp"
#include "epok/graphics2d/canvas.hpp"
#include "epok/graphics2d/sheet.hpp"
#include "epok/textured.hpp"

namespace epok {

/// Draws a texture, or one frame of it, where its actor is. It turns and scales with the actor.
class EPOK_CLASS(Owners = World2D, Cardinality = Multiple) SpriteComponent
    : public TexturedComponent {
public:
    /// Cuts the texture into frames of this many pixels, numbered in rows from 0. Zero is the whole
    /// width or height, or an Aseprite file's.
    EPOK_PROPERTY(EditAnywhere) Vector2 frame_size;
    /// The frame that is shown.
    EPOK_PROPERTY(EditAnywhere) int32_t frame = 0;
    /// Where the flipbook starts.
    EPOK_PROPERTY(EditAnywhere) int32_t first_frame = 0;
    /// The flipbook's length. Zero is all the frames from `first_frame` on.
    EPOK_PROPERTY(EditAnywhere) int32_t frame_count = 0;
    /// The flipbook's speed. At zero, `frame` stays as it is.
    EPOK_PROPERTY(EditAnywhere) Fixed frames_per_second = 0;
    /// Whether the flipbook starts again, or stays on its last frame.
    EPOK_PROPERTY(EditAnywhere) bool looping = true;
    /// The point that lies at the actor's position: (0, 0) is the top left, (1, 1) the bottom
    /// right.
    EPOK_PROPERTY(EditAnywhere) Vector2 pivot = {0.5, 0.5};
    /// Mirrors the image left to right.
    EPOK_PROPERTY(EditAnywhere) bool flip_x = false;
    /// Mirrors the image top to bottom.
    EPOK_PROPERTY(EditAnywhere) bool flip_y = false;
    /// Multiplies the texture's red, green and blue, each by 0 to 2.
    EPOK_PROPERTY(EditAnywhere) Vector3 color = {1, 1, 1};
    /// How the sprite is mixed with what is behind it.
    EPOK_PROPERTY(EditAnywhere) Blend blend = Blend::Opaque;
    /// Higher layers are in front. Within a layer, later actors are.
    EPOK_PROPERTY(EditAnywhere) int32_t layer = 0;
    /// Whether it is drawn.
    EPOK_PROPERTY(EditAnywhere) bool visible = true;
    /// The tag of an Aseprite file to play, in place of `first_frame` and `frame_count`.
    EPOK_PROPERTY(EditAnywhere) TextRef flipbook;

    /// Loops `count` frames from `first`. If they are looping already it only sets the speed, so it
    /// can be called every tick.
    EPOK_FUNCTION(BlueprintCallable) void play(int32_t first, int32_t count, Fixed per_second);
    /// Shows `count` frames from `first`, and stays on the last.
    EPOK_FUNCTION(BlueprintCallable) void play_once(int32_t first, int32_t count, Fixed per_second);
    /// Loops a tag of an Aseprite file, and is also written `sprite:play("run")`. If the tag is
    /// looping already it goes on, so this can be called every tick.
    EPOK_FUNCTION(BlueprintCallable, Since = 2) void play_named(Site site, Text name);
    /// Shows a tag once and stays on its last frame, and is also written `sprite:play_once("hit")`.
    EPOK_FUNCTION(BlueprintCallable, Since = 2) void play_once_named(Site site, Text name);
    void play(Text name) { play_named({}, name); }
    void play_once(Text name) { play_once_named({}, name); }
    /// Stops the flipbook and shows one frame.
    EPOK_FUNCTION(BlueprintCallable) void show_frame(int32_t index) { play_once(index, 1, 0); }
    /// Whether the flipbook is running.
    EPOK_FUNCTION(BlueprintPure) bool is_playing() const { return frames_per_second > 0; }

    /// The size of a frame of this texture.
    Pixels frame_pixels(const TexturePlacement& texture) const {
        return frame_within({texture.width, texture.height}, {texture.width, texture.height});
    }
    Pixels frame_pixels(const Sheet& sheet) const {
        return frame_within(sheet.frame_size, sheet.size);
    }

    /// `frame_size`, as far as it lies within `whole`.
    Pixels frame_within(Pixels usual, Pixels whole) const {
        const Pixels asked = Pixels::min(Pixels::nearest(frame_size), whole);
        return {asked.x > 0 ? asked.x : usual.x, asked.y > 0 ? asked.y : usual.y};
    }

    /// For the driver: the last texture that it found to be no sheet, which spares it the look-up.
    mutable uint32_t small_texture_id = 0;
    mutable const TexturePlacement* small_texture = nullptr;

    void on_register() override;
    void on_unregister() override;
    void restore_from(const SpriteComponent& before);

private:
    static void tick_flipbooks(Fixed delta_seconds);
    void advance();
    void advance_named();
    int32_t flipbook_length();
    int32_t count_frames() const;
    const Flipbook* find_flipbook(TextRef name) const;
    void start(const Flipbook& named);

    /// One loop runs every flipbook, so that a still sprite costs next to nothing.
    static System flipbooks_;
    Link<SpriteComponent> link_;
    static List<SpriteComponent, &SpriteComponent::link_> sprites_;

    Drawable drawable_;
    /// Gains `frames_per_second` each tick, so that a frame of the usual length is exactly 60.
    static constexpr uint32_t whole_frame = Fixed(60).raw();
    uint32_t progress_ = 0;
    /// The progress at which the next frame is due.
    uint32_t frame_length_ = whole_frame;
    /// The place in a named flipbook.
    uint32_t step_ = 0;
    /// What `count_frames` last gave, and for what. A level's flipbooks all advance on one tick.
    struct {
        uint32_t texture = 0;
        Vector2 frame_size;
        int32_t frames = 0;
    } counted_;
};

} // namespace epok
