// Cameras and interface actors that belong to one of two players.
#pragma once

#include "epok/core/actor.hpp"

namespace epok {

/// Gives the cameras and UI actors among its actor, its children and what is attached to them to
/// one player. Each linked console shows its own; on one console, two players' cameras split the
/// screen.
class EPOK_CLASS(Owners = World3D | World2D | UI) PlayerComponent : public ActorComponent {
public:
    /// The player's pad: 0 or 1.
    EPOK_PROPERTY(EditAnywhere) uint32_t port = 0;
};

} // namespace epok
