// The boxes that menus and dialogue appear in.
#pragma once

#include "epok/graphics2d/canvas.hpp"
#include "epok/textured.hpp"

namespace epok {

/// Draws a box over its actor's rect: a texture in nine slices or, with none, a bordered gradient.
class EPOK_CLASS(Owners = UI) PanelComponent : public TexturedComponent {
public:
    /// The pixels between the box's edge and what is in it.
    EPOK_PROPERTY(EditAnywhere) int32_t padding = 8;
    /// The size of the texture's corners, which are never stretched. Zero is a third of a side.
    EPOK_PROPERTY(EditAnywhere) Vector2 corner_size;
    /// Repeats the texture's edges and middle instead of stretching them.
    EPOK_PROPERTY(EditAnywhere) bool tiled = false;
    /// With no texture, the colour at the top. It darkens toward the bottom.
    EPOK_PROPERTY(EditAnywhere) Vector3 fill_color = {0.14, 0.2, 0.5};
    /// With no texture, the colour of the border.
    EPOK_PROPERTY(EditAnywhere) Vector3 border_color = {0.8, 0.85, 1};
    /// How the texture or the gradient is mixed with what is behind it.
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
