#include "epok/link.hpp"

#include "epok/core/reload.hpp"
#include "epok/core/report.hpp"
#include "epok/link/state.hpp"

namespace epok::link {

State state;

EPOK_KEPT(link) = reload::plain(state);

namespace {

constexpr auto ended = waits::Signal::of({}, waits::kind("link"));

bool is_in_use() {
    return state.status == LinkStatus::Waiting || state.status == LinkStatus::Linked;
}

bool search(Role role, uint32_t scene, Site site) {
    if (!is_built) warn_once(site, Message() << "linking needs `link = true` in Cargo.toml");
    if (!is_built || is_in_use()) return false;
    set_status(LinkStatus::Waiting);
    state.wanted_role = role;
    state.scene = scene;
    return true;
}

} // namespace

void set_status(LinkStatus status, uint32_t diverged_tick) {
    reload::keep(epok_kept_link);
    state.status = status;
    state.diverged_tick = diverged_tick;
    if (!is_in_use()) waits::notify(ended, status);
}

bool host(SceneName scene, Site site) { return search(Role::Host, scene.index, site); }
bool join(Site site) { return search(Role::Guest, 0, site); }
void leave() { set_status(LinkStatus::Idle); }
LinkStatus status() { return state.status; }
int32_t diverged_tick() { return int32_t(state.diverged_tick); }

waits::Wait<LinkStatus> wait() {
    if (is_in_use()) return waits::until(ended);
    return state.status;
}

} // namespace epok::link
