// The list of everything that is drawn flat, and the view through which the 2D world is seen.
#pragma once

#include "epok/core/actor.hpp"
#include "epok/core/debug_view.hpp"
#include "epok/core/system.hpp"
#include "epok/graphics3d/blend.hpp"

namespace epok {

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
    /// In place of `paint`, for sprites. It paints this and those that follow it, and gives the
    /// first drawable that is no sprite.
    const Drawable* (*paint_run)(const Drawable* first, Frame& frame) = nullptr;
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

/// Set by a scene's first stack, anchor or panel. It runs before the canvas is painted.
extern void (*arrange)();

/// The ticks since the scene began, pauses left out.
extern uint32_t clock;

/// Has the canvas drawn, even while it is empty.
void enable();

void add(Drawable& place, const ActorComponent& component, const int32_t& layer,
         Drawable::Painter* paint);
void remove(Drawable& place);

/// Paints the enabled components, by layer and then in order.
void paint(Frame& frame);

/// Where on the screen the rect of a component's UI actor is, as it was last arranged.
Area rect(const ActorComponent& component);

/// The same, less the padding of the actor's panel.
inline Area content_rect(const ActorComponent& component) {
    return rect(component).inset(
        Arrangement::of(static_cast<const UIActor&>(component.owner())).padding);
}

} // namespace canvas
} // namespace epok
