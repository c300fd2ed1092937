// Placing UI actors without coordinates.
#pragma once

#include "epok/graphics2d/canvas.hpp"

namespace epok {

/// A corner, the middle of a side, or the centre.
enum class Anchor : int32_t {
    TopLeft,
    Top,
    TopRight,
    Left,
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
};

/// Keeps its actor at a side of the actor that it is inside, or of the screen. `rect_position` then
/// moves it from there.
class EPOK_CLASS(Owners = UI) AnchorComponent : public ActorComponent {
public:
    /// Where the actor goes.
    EPOK_PROPERTY(EditAnywhere) Anchor anchor = Anchor::Center;
    /// The pixels between the actor and the sides that it is anchored to.
    EPOK_PROPERTY(EditAnywhere) int32_t margin = 8;

    void on_register() override { enable_layout(); }

    /// Has the UI arranged for each frame of this scene.
    static void enable_layout();
};

/// The way in which a stack grows.
enum class StackDirection : int32_t { Column, Row };

/// Where a stack puts an actor that does not fill it across.
enum class StackAlignment : int32_t { Start, Center, End };

/// Lines up the active UI actors that are inside its actor, in scene order and then in spawn order.
class EPOK_CLASS(Owners = UI) StackComponent : public ActorComponent {
public:
    /// From the top down, or from left to right.
    EPOK_PROPERTY(EditAnywhere) StackDirection direction = StackDirection::Column;
    /// The pixels between two actors.
    EPOK_PROPERTY(EditAnywhere) int32_t gap = 4;
    /// Where an actor lies across the stack if it has a size of its own.
    EPOK_PROPERTY(EditAnywhere) StackAlignment alignment = StackAlignment::Center;

    void on_register() override { AnchorComponent::enable_layout(); }
};

} // namespace epok
