// Words and numbers on the screen.
#pragma once

#include "epok/core/text.hpp"
#include "epok/graphics2d/canvas.hpp"

namespace epok {

/// Where each line of text lies across its rect.
enum class TextAlignment : int32_t { Left, Center, Right };

/// Where text lies between the top and the bottom of its rect.
enum class VerticalAlignment : int32_t { Top, Middle, Bottom };

/// Writes text in its actor's rect. Lines wrap between words when the rect has a width.
class EPOK_CLASS(Owners = UI, Cardinality = Multiple) TextComponent : public ActorComponent {
public:
    /// What is written. `{}` stands for `number`.
    EPOK_PROPERTY(EditAnywhere) TextRef text;
    /// The number that is written in place of `{}`.
    EPOK_PROPERTY(EditAnywhere) int32_t number = 0;
    /// Pads `number` with zeros to this many digits, at most 10.
    EPOK_PROPERTY(EditAnywhere) int32_t digits = 1;
    /// `"default"`, a BMFont or TrueType file, or an image that is a grid of characters.
    EPOK_PROPERTY(EditAnywhere) FontRef font = "default";
    /// Magnifies the font, from 1 to 16 times.
    EPOK_PROPERTY(EditAnywhere) int32_t scale = 1;
    /// Where each line lies across the rect.
    EPOK_PROPERTY(EditAnywhere) TextAlignment alignment = TextAlignment::Left;
    /// Where the text lies between the rect's top and bottom.
    EPOK_PROPERTY(EditAnywhere) VerticalAlignment vertical_alignment = VerticalAlignment::Top;
    /// Multiplies the font's red, green and blue, each by 0 to 2.
    EPOK_PROPERTY(EditAnywhere) Vector3 color = {1, 1, 1};
    /// Draws a black copy behind the text, a font pixel down and to the right.
    EPOK_PROPERTY(EditAnywhere) bool shadow = false;
    /// Higher layers are in front. Within a layer, later actors are.
    EPOK_PROPERTY(EditAnywhere) int32_t layer = 0;
    /// Whether it is drawn.
    EPOK_PROPERTY(EditAnywhere) bool visible = true;
    /// How many characters are drawn, for typewriter text; the rest keep their places. A negative
    /// number is all of them.
    EPOK_PROPERTY(EditAnywhere) int32_t visible_characters = -1;

    /// Makes `text` of these strings and values: `label:set_text("Lap ", lap, " of 3")`.
    EPOK_FUNCTION(BlueprintCallable, Since = 2) void set_text(const Message& message);

    /// The UTF-8 text, with any `{}` still in it.
    const char* chars() const { return text::chars(text); }

    void on_register() override;
    void on_unregister() override { canvas::remove(drawable_); }

private:
    Drawable drawable_;
};

/// Calls `set_text` on a text component, or on the first one of an actor.
EPOK_FUNCTION(BlueprintCallable, Since = 2)
void set_text(ObjectRef target, const Message& message, Site site = {});

} // namespace epok
