// The list of everything that is drawn flat, and the view through which the 2D world is seen.
#pragma once

#include "epok/core/actor.hpp"
#include "epok/core/debug_view.hpp"
#include "epok/core/system.hpp"
#include "epok/graphics3d/blend.hpp"

namespace epok {

/// A position or a size in whole pixels.
struct Pixels {
    int32_t x, y;

    static constexpr int32_t round(Fixed value) { return ((value.raw() >> 11) + 1) >> 1; }
    static constexpr Pixels nearest(Vector2 point) { return {round(point.x), round(point.y)}; }

    friend constexpr Pixels operator+(Pixels a, Pixels b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Pixels operator-(Pixels a, Pixels b) { return {a.x - b.x, a.y - b.y}; }
};

inline constexpr Pixels screen_size = {320, 240};

/// A component's place on the canvas.
struct Drawable {
    using Painter = void(const ActorComponent& component, Frame& frame);

    Drawable* next = nullptr;
    Drawable* previous = nullptr;
    const ActorComponent* component = nullptr;
    /// The component's property, which scripts change at will.
    const int32_t* layer = nullptr;
    /// Grows in scene order, then in spawn order.
    uint32_t order = 0;
    Painter* paint = nullptr;
};

namespace canvas {

/// What the 2D camera decides for a frame.
struct View {
    /// The point of the 2D world in the screen's top left corner.
    Pixels corner = {0, 0};
    /// The colour behind everything, or null to leave it as it is.
    const Vector3* background = nullptr;
};

/// Set by the first 2D camera, so that a game with none links none.
extern View (*find_view)();

inline View view() {
    View view = find_view ? find_view() : View{};
    if constexpr (EPOK_DEVELOPMENT) debug_view.share(view.corner, debug_view.corner);
    return view;
}

/// The ticks since the scene began, pauses left out.
extern uint32_t clock;

/// Has the canvas drawn, even while it is empty.
void enable();

void add(Drawable& place, const ActorComponent& component, const int32_t& layer,
         Drawable::Painter* paint);
void remove(Drawable& place);

/// Paints the enabled components, by layer and then in order.
void paint(Frame& frame);

/// The top left corner of a UI actor's rect, through the UI actors that it is attached to.
Vector2 screen_position(const UIActor& actor);

} // namespace canvas
} // namespace epok
