#include "epok/physics/contacts.hpp"

#include "epok/core/reload.hpp"
#include "epok/core/report.hpp"
#include "epok/core/script_stop.hpp"

namespace epok::physics::contacts {
namespace {

/// Two actors, the one in the lower slot first. Each has a bit in the sets of sides.
struct Contact {
    ActorRef actors[2];
    /// The next in the same bucket, or the next that is free.
    Contact* next;
    /// When a new one began, from 0 for an overlap at the start of the tick.
    uint16_t time;
    /// The sides that notice the other during this tick.
    uint8_t noticing;
    /// The sides that have had `Enter` and no `Exit`.
    uint8_t entered;
};

constexpr uint32_t bucket_count = 256;

constinit Contact storage[capacity]{};
Contact* first_free;
Contact* buckets[bucket_count];
/// Those that have had events, then the new ones.
Contact* contacts[capacity];
uint32_t old_count, count;
Refusals refused;

Contact*& bucket_of(ActorRef first, ActorRef second) {
    return buckets[(first.bits * 17 + second.bits) % bucket_count];
}

/// Two colliders' actors, in the order of a contact.
struct Pair {
    ActorRef first, second;
    uint32_t noticing;

    [[gnu::always_inline]] Pair(const Collider& a, const Collider& b, uint32_t sides)
        : Pair(ActorRef(a.owner().handle()), ActorRef(b.owner().handle()), sides) {}

    [[gnu::always_inline]] Pair(ActorRef a, ActorRef b, uint32_t sides)
        : first(a), second(b), noticing(sides) {
        if (first.slot() < second.slot()) return;
        swap(first, second);
        noticing = (sides >> 1 | sides << 1) & 3;
    }

    [[gnu::always_inline]] Contact* renew() const {
        Contact* contact = bucket_of(first, second);
        while (contact && !(contact->actors[0] == first && contact->actors[1] == second))
            contact = contact->next;
        if (contact) contact->noticing |= noticing;
        return contact;
    }
};

[[gnu::noinline]] void add(ActorRef first, ActorRef second, uint32_t noticing, uint16_t time) {
    if (count == capacity) {
        if (!refused.add()) return;
        return report(Severity::Warning, {},
                      Message() << "over " << capacity << " pairs of actors touch (ignored so far: "
                                << refused.count << "); narrow the colliders' masks");
    }
    Contact* contact = first_free ? first_free : &storage[count];
    if (first_free) first_free = contact->next;
    Contact*& bucket = bucket_of(first, second);
    *contact = {{first, second}, bucket, time, uint8_t(noticing), 0};
    contacts[count++] = bucket = contact;
}

void release(Contact& contact) {
    Contact** link = &bucket_of(contact.actors[0], contact.actors[1]);
    while (*link != &contact) link = &(*link)->next;
    *link = contact.next;
    contact.next = first_free;
    first_free = &contact;
}

/// So a bullet meets the wall before the enemy behind it.
void sort_new_by_time() {
    for (uint32_t index = old_count + 1; index < count; ++index) {
        for (uint32_t at = index; at > old_count && contacts[at - 1]->time > contacts[at]->time;
             --at)
            swap(contacts[at - 1], contacts[at]);
    }
}

bool can_touch(const Actor* actor) { return actor && actor->is_enabled() && !actor->is_doomed(); }

/// An event for an actor and its components, of which `object` is the first not yet told.
struct Event {
    Object* object;
    ActorRef other;
    TriggerPhase phase;
};

[[gnu::always_inline]] inline Event event_for(Actor* actor, ActorRef other, bool now, bool before) {
    using enum TriggerPhase;
    return {now || before ? actor : nullptr, other, !now ? Exit : before ? Stay : Enter};
}

[[gnu::always_inline]] inline void send(Event event, Event& unsent, Object*& receiver) {
    for (Object* object = event.object; object; object = event.object) {
        unsent.object = event.object = object->next_component();
        if (object->class_info().hears_triggers && object->is_enabled() && !object->is_stopped())
            (receiver = object)->trigger_event(event.other, event.phase);
    }
}

/// One stop point serves all of a tick's events, so this keeps their place through a stop.
struct Delivery {
    Contact** next = contacts;
    Contact** kept = contacts;
    Event unsent[2] = {};
    bool is_done = false;

    void resume() {
        Object*& receiver = current_receiver();
        for (Event& event : unsent) send(event, event, receiver);
        for (Contact **at = next, **const end = contacts + count; at != end;) {
            Contact& contact = **at;
            next = ++at;
            const ActorRef first = contact.actors[0], second = contact.actors[1];
            Actor *const first_actor = first.get(), *const second_actor = second.get();
            // Decided once for both sides: the second still hears of a first that destroys itself.
            const uint32_t now =
                can_touch(first_actor) && can_touch(second_actor) ? contact.noticing : 0;
            const uint32_t before = contact.entered;
            contact.entered = now;
            contact.noticing = 0;
            if (now)
                *kept++ = &contact;
            else
                release(contact);

            const Event to_first = unsent[0] = event_for(first_actor, second, now & 1, before & 1);
            const Event to_second = unsent[1] = event_for(second_actor, first, now & 2, before & 2);
            send(to_first, unsent[0], receiver);
            send(to_second, unsent[1], receiver);
        }
        is_done = true;
    }
};

/// Actors that touched before a reload get no second `Enter`.
void restore(const Contact (&before)[capacity]) {
    for (const Contact& old : before) {
        if (!old.entered) continue;
        const Pair pair(reload::successor(old.actors[0]), reload::successor(old.actors[1]),
                        old.entered);
        if (!pair.first && !pair.second) continue;
        add(pair.first, pair.second, 0, 0);
        contacts[count - 1]->entered = pair.noticing;
    }
    old_count = count;
}

} // namespace

EPOK_KEPT(contacts) = reload::variable<restore>(storage);

bool renew(const Collider& a, const Collider& b, uint32_t noticing) {
    const Contact* known = Pair(a, b, noticing).renew();
    return known && known->entered;
}

void note(const Collider& a, const Collider& b, int32_t time) {
    const uint32_t sides = noticing(a, b);
    if (sides == 0) return;
    const Pair pair(a, b, sides);
    const uint16_t when = lesser(time + 1, UINT16_MAX);
    Contact* known = pair.renew();
    if (!known) return add(pair.first, pair.second, pair.noticing, when);
    if (when < known->time) known->time = when;
}

void deliver() {
    if (count == 0) return;
    sort_new_by_time();
    Delivery delivery;
    while (!delivery.is_done) dispatch_to_many([&] { delivery.resume(); });
    old_count = count = delivery.kept - contacts;
}

void clear() {
    reload::keep(epok_kept_contacts);
    while (count != 0) release(*contacts[--count]);
    old_count = 0;
}

} // namespace epok::physics::contacts
