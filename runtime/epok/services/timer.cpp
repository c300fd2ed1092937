#include "epok/services/timer.hpp"

#include "epok/core/wait.hpp"
#include "epok/core/world.hpp"
#include "epok/services/callbacks.hpp"

namespace epok::timer {

using Timers = Callbacks<Timer>;

constinit Timers timers asm("epok_timers");

namespace {

void advance(Fixed) {
    timers.sweep();
    timers.call_each([](Timer& timer) {
        const Object* owner = timer.owner.object();
        if (!owner || !owner->is_enabled() || timer.started == world::state.ticks) return false;
        if ((world::state.paused && !owner->ticks_when_paused()) || --timer.ticks_left)
            return false;
        timer.ticks_left = timer.period;
        if (!timer.period) timer.cancel();
        return true;
    });
}

constinit System system{
    .name = "timers", .stage = Stage::Timers, .tick = advance, .ticks_when_paused = true};

void restore(Timers& before) {
    system.enable();
    timers.restore_from(before, "timers");
}

} // namespace

EPOK_KEPT(timers) = reload::variable<restore>(timers);

static void start(const Object& owner, Site site, Fixed seconds, Method method, bool repeats) {
    reload::keep(epok_kept_timers);
    system.enable();
    const uint32_t ticks = waits::for_seconds(seconds).ticks;
    Timer* running = timers.find(owner.handle(), method);
    const Timer timer{running ? *running : Callback{owner.handle(), method}, ticks,
                      repeats ? ticks : 0, world::state.ticks};
    if (running)
        *running = timer;
    else
        timers.add(timer, site, "timers");
}

void after(Caller<Object> self, Site site, Fixed seconds, Method method) {
    start(*self.object, site, seconds, method, false);
}

void every(Caller<Object> self, Site site, Fixed seconds, Method method) {
    start(*self.object, site, seconds, method, true);
}

void cancel(Caller<Object> self, Method method) {
    if (Timer* timer = timers.find(self->handle(), method)) timer->cancel();
}

bool is_set(Caller<Object> self, Method method) { return timers.find(self->handle(), method); }

} // namespace epok::timer
