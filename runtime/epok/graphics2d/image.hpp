// Images and panels on the screen.
#pragma once

#include "epok/graphics2d/canvas.hpp"
#include "epok/textured.hpp"

namespace epok {

/// Fills its actor's rect with a texture or, when it has none, with its colour.
class EPOK_CLASS(Owners = UI) ImageComponent : public TexturedComponent {
public:
    /// Multiplies the texture's red, green and blue, each by 0 to 2.
    EPOK_PROPERTY(EditAnywhere) Vector3 color = {1, 1, 1};
    /// Repeats the texture at its own size instead of stretching it, as for a row of hearts.
    EPOK_PROPERTY(EditAnywhere) bool tiled = false;
    /// How the image is mixed with what is behind it.
    EPOK_PROPERTY(EditAnywhere) Blend blend = Blend::Opaque;
    /// Higher layers are in front. Within a layer, later actors are.
    EPOK_PROPERTY(EditAnywhere) int32_t layer = 0;
    /// Whether it is drawn.
    EPOK_PROPERTY(EditAnywhere) bool visible = true;

    void on_register() override;
    void on_unregister() override { canvas::remove(drawable_); }

private:
    Drawable drawable_;
};

} // namespace epok
