#include "epok/players.hpp"

#include "epok/core/viewpoint.hpp"
#include "epok/drivers/split_screen.hpp"

namespace epok::players {

uint32_t port_of(const Actor& actor) {
    // Attachments and parents each end, but a walk that mixes them need not.
    constexpr uint32_t longest_chain = 256;
    const Actor* next = &actor;
    for (uint32_t links = 0; next && links <= longest_chain; ++links) {
        if (const auto* player = next->component<PlayerComponent>())
            return player->port < no_port ? player->port : no_port;
        const Actor* base = next->attached_to();
        next = base ? base : next->is_child() ? next->parent() : nullptr;
    }
    return no_port;
}

bool is_on_canvas(const Actor& actor) {
    using enum Viewpoint::Part;
    if (viewpoint.part == Whole && viewpoint.port == no_port) return true;
    if (!actor.class_info().is_a(class_of<UIActor>())) return viewpoint.part != Shared;
    const uint32_t port = port_of(actor);
    return port == no_port ? viewpoint.part != Half : port == viewpoint.port;
}

} // namespace epok::players
