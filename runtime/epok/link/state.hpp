// What scripts have asked of the link, and what its driver tells them.
#pragma once

#include "epok/link.hpp"
#include "epok/link/built.hpp"
#include "epok/link/role.hpp"

namespace epok::link {

struct State {
    LinkStatus status;
    uint32_t diverged_tick;
    /// What a script has asked to be, until the driver starts on it.
    Role wanted_role;
    /// The scene that it hosts.
    uint32_t scene;
    /// Whether ticks and saves are agreed on. It outlasts `leave` until the end of the tick.
    bool is_shared;
};
extern State state;

/// Changes the status, and resumes the runs that wait for it.
void set_status(LinkStatus status, uint32_t diverged_tick = 0);

} // namespace epok::link
