// Whose view is being drawn. The simulation has no viewpoint, so it is the same on every console.
//
// Without a `PlayerComponent` in the game, all of this folds away.
#pragma once

#include "epok-config.hh"
#include "epok/core/actor.hpp"

namespace epok {
class Frame;
}

namespace epok::players {

#ifdef EPOK_PLAYERS
inline constexpr bool are_used = true;
#else
inline constexpr bool are_used = false;
#endif

inline constexpr uint32_t no_port = 2;

/// The port of this console's own player while it is linked.
inline uint32_t local_port = no_port;

struct Viewpoint {
    /// A split screen is drawn as two halves, and then the interface that both players share.
    enum class Part : uint32_t { Whole, Half, Shared };

    uint32_t port = no_port;
    Part part = Part::Whole;
};
inline Viewpoint viewpoint;

/// Sets the viewpoint for as long as it lasts.
struct ViewpointScope {
    explicit ViewpointScope(Viewpoint chosen) { viewpoint = chosen; }
    ~ViewpointScope() { viewpoint = {}; }
};

/// The port of the player that an actor belongs to, or `no_port`.
uint32_t port_of(const Actor& actor);

/// Whether the canvas has this actor, from the present viewpoint.
bool is_on_canvas(const Actor& actor);

/// Runs the drivers' `draw` for each viewpoint that this console shows.
void draw(Frame& frame);

/// The pixels that the viewpoint has. A half shows the middle of what the whole screen would.
inline Pixels view_size() {
    const bool is_half = are_used && viewpoint.part == Viewpoint::Part::Half;
    return {screen_size.x, is_half ? screen_size.y / 2 : screen_size.y};
}

/// Whether the camera is not the other player's.
inline bool may_use(const ActorComponent& camera) {
    return !are_used || viewpoint.port == no_port ||
           port_of(camera.owner()) != (viewpoint.port ^ 1);
}

/// The first active camera of the viewpoint's player, or else of no player. Null with no player.
template <class Cameras> auto camera_among(const Cameras& cameras) {
    decltype(cameras.first()) common = nullptr;
    if (!are_used || viewpoint.port == no_port) return common;
    for (auto& camera : cameras) {
        if (!camera.is_enabled()) continue;
        const uint32_t port = port_of(camera.owner());
        if (port == viewpoint.port) return &camera;
        if (port == no_port && !common) common = &camera;
    }
    return common;
}

} // namespace epok::players
