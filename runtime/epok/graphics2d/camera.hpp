// The view of the 2D world.
#pragma once

#include "epok/graphics2d/canvas.hpp"

namespace epok {

/// Keeps its actor in the middle of the screen. The first active one is used; with none, the 2D
/// world's origin is the screen's top left corner.
class EPOK_CLASS(Owners = World2D) Camera2DComponent : public ActorComponent {
public:
    /// Moves the view from the actor, in pixels.
    EPOK_PROPERTY(EditAnywhere) Vector2 offset;
    /// The top left corner of the area that the view stays in.
    EPOK_PROPERTY(EditAnywhere) Vector2 limit_min;
    /// Its bottom right corner. An axis on which this is not beyond `limit_min` has no limits.
    EPOK_PROPERTY(EditAnywhere) Vector2 limit_max;
    /// The red, green and blue behind everything, each from 0 to 1.
    EPOK_PROPERTY(EditAnywhere) Vector3 background;

    void on_register() override;
    void on_unregister() override;

    /// Those in play.
    static const auto& all();

private:
    static canvas::View find_view();

    Link<Camera2DComponent> link_;
    static List<Camera2DComponent, &Camera2DComponent::link_> cameras_;
};

inline const auto& Camera2DComponent::all() { return cameras_; }

namespace camera2d {

/// Where a point of the 2D world is on the screen.
EPOK_FUNCTION(BlueprintPure, Since = 2) inline Vector2 to_screen(Vector2 world_point) {
    const Pixels corner = canvas::view().corner;
    return world_point - Vector2{corner.x, corner.y};
}

/// The point of the 2D world at a place on the screen.
EPOK_FUNCTION(BlueprintPure, Since = 2) inline Vector2 to_world(Vector2 screen_point) {
    return screen_point - to_screen({});
}

} // namespace camera2d
} // namespace epok
