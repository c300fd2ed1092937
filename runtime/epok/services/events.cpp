#include "epok/services/events.hpp"

#include "epok/core/names.hpp"
#include "epok/core/wait.hpp"
#include "epok/core/world.hpp"
#include "epok/services/callbacks.hpp"

namespace epok::events {

using Listeners = Callbacks<Callback>;

constinit Listeners listeners asm("epok_listeners");

namespace {

struct Event {
    ActorRef sender;
    int32_t value = 0;
};

constinit Event current;

constinit System system{.name = "events",
                        .stage = Stage::Input,
                        .tick = [](Fixed) { listeners.sweep(); },
                        .ticks_when_paused = true};

uint32_t id_of(Text name) { return console_id(0, name.chars); }

void call_listeners(uint32_t event) {
    listeners.call_each([event](const Callback& listener) { return listener.event == event; });
}

void restore(Listeners& before) {
    system.enable();
    listeners.restore_from(before, "listeners");
}

} // namespace

EPOK_KEPT(listeners) = reload::variable<restore>(listeners);

void listen(Caller<Object> self, Site site, Text name, Method method) {
    reload::keep(epok_kept_listeners);
    system.enable();
    const uint32_t event = id_of(name);
    names::remember(event, name.chars);
    if (!listeners.find(self->handle(), method, event))
        listeners.add({self->handle(), method, event}, site, "listeners");
}

void ignore(Caller<Object> self, Text name) {
    const uint32_t event = id_of(name);
    for (Callback& listener : listeners)
        if (listener.owner == self->handle() && listener.event == event) listener.cancel();
}

void send(Caller<Object> self, Text name, int32_t value) {
    const Event outer = current;
    current = {&self->actor(), value};
    if (waits::scheduler)
        waits::scheduler->send_event(id_of(name), value, call_listeners);
    else
        call_listeners(id_of(name));
    current = outer;
}

int32_t value() { return current.value; }

ActorRef sender() { return current.sender; }

} // namespace epok::events
