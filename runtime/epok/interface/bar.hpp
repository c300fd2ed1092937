// Bars for health, time and progress.
#pragma once

#include "epok/graphics2d/canvas.hpp"

namespace epok {

/// Fills a share of its actor's rect, from the left. It is never empty above zero, and never full
/// below the maximum.
class EPOK_CLASS(Owners = UI) BarComponent : public ActorComponent {
public:
    /// The size of a bar whose rect has none.
    static constexpr Pixels usual_size = {64, 8};

    /// From 0 to `maximum`.
    EPOK_PROPERTY(EditAnywhere) Fixed value = 1;
    /// The value that fills it.
    EPOK_PROPERTY(EditAnywhere) Fixed maximum = 1;
    /// Fills from the bottom up.
    EPOK_PROPERTY(EditAnywhere) bool vertical = false;
    /// The colour of the filled part.
    EPOK_PROPERTY(EditAnywhere) Vector3 color = {0.35, 0.95, 0.4};
    /// The colour of the rest, and of the border.
    EPOK_PROPERTY(EditAnywhere) Vector3 background_color = {0.06, 0.07, 0.14};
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
