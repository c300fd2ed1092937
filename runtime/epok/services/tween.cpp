#include "epok/services/tween.hpp"

#include "epok/core/reload.hpp"
#include "epok/core/report.hpp"
#include "epok/core/world.hpp"

namespace epok {
namespace {

using Word [[gnu::may_alias]] = int32_t;

/// Over two hours, and few enough that a fraction of them fits in 32 bits.
constexpr uint32_t most_ticks = 1 << 19;

struct Tween {
    /// It stays after the tween has ended, until the slot is taken again.
    uint32_t id;
    /// Null once it has ended.
    Handle target;
    uint32_t property;
    /// The words of the property that it changes.
    uint8_t first, count;
    bool ticks_when_paused, was_stopped;
    Word* words;
    Array<int32_t, 3> from, to;
    Ease ease;
    uint32_t elapsed, duration;
};

struct Tweens {
    Array<Tween, 64> all;
    /// No slot at or past this index is in use.
    uint32_t used;
    uint32_t started;
};

constinit Tweens tweens{};
constinit Refusals refused;

waits::Signal signal_of(const Tween& tween) {
    return waits::Signal::of({}, waits::kind("tween"), tween.id);
}

void end(Tween& tween, bool has_finished) {
    tween.target = {};
    tween.was_stopped = !has_finished;
    waits::notify(signal_of(tween), has_finished);
}

/// Points the tween at its words. A component has the transform of its actor.
bool locate(Tween& tween, Object* object) {
    if (!object) return false;
    for (const auto* owner = generated::class_numbers; owner->type; ++owner) {
        if (!object->class_info().is_a(*owner->type)) continue;
        for (const NumberInfo* number = owner->numbers; number->id; ++number) {
            if (number->id != tween.property) continue;
            tween.target = object->handle();
            tween.words = reinterpret_cast<Word*>(object->property_address(number->index));
            tween.words += tween.first;
            return 4 * (tween.first + tween.count) <=
                   object->class_info().property(number->index).size;
        }
    }
    return object != &object->actor() && locate(tween, &object->actor());
}

void advance(Tween& tween) {
    const Object* target = tween.target.object_or_queued();
    if (!target) return end(tween, false);
    const bool is_paused =
        world::state.paused && !tween.ticks_when_paused && !target->ticks_when_paused();
    if (!target->is_enabled() || is_paused) return;
    const Fixed time(++tween.elapsed * 4096 / tween.duration, Fixed::RAW);
    const int32_t done = math::ease(tween.ease, time).raw();
    for (uint32_t word = 0; word < tween.count; ++word) {
        const int64_t from = tween.from[word];
        tween.words[word] = int32_t(from + (tween.to[word] - from) * done / 4096);
    }
    if (tween.elapsed == tween.duration) end(tween, true);
}

void tick(Fixed) {
    for (uint32_t index = 0; index < tweens.used; ++index)
        if (tweens.all[index].target.bits) advance(tweens.all[index]);
    while (tweens.used != 0 && !tweens.all[tweens.used - 1].target.bits) --tweens.used;
}

constinit System system{.name = "tweens",
                        .stage = Stage::Tweens,
                        .tick = tick,
                        .end_scene = [] { tick({}); },
                        .ticks_when_paused = true};

void restore(Tweens& before) {
    system.enable();
    tweens = before;
    for (Tween& tween : tweens.all) {
        // The next tick ends one whose target is this handle, which is never valid.
        if (tween.target.bits && !locate(tween, reload::successor(tween.target).object()))
            tween.target = {1u << Handle::slot_bits};
    }
}

} // namespace

EPOK_KEPT(tweens) = reload::variable<restore>(tweens);

static TweenHandle start(const Object& caller, Site site, ObjectRef target, const char* name,
                         uint8_t count, Array<int32_t, 3> to, Fixed seconds, Ease ease) {
    reload::keep(epok_kept_tweens);
    system.enable();
    const char* dot = name;
    while (*dot && *dot != '.') ++dot;
    Tween tween{};
    tween.property = console_id(0, Message().append(name, dot).c_str());
    tween.first = *dot ? dot[1] - 'x' : 0;
    tween.count = count;
    if (!locate(tween, target.object_or_queued())) {
        if (EPOK_DEVELOPMENT)
            warn_once(site, Message()
                                << "tween did nothing: " << target << " has no such " << name);
        return {};
    }
    for (uint32_t word = 0; word < count; ++word) tween.from[word] = tween.words[word];
    tween.to = to;
    tween.ease = ease;
    tween.ticks_when_paused = caller.ticks_when_paused();
    const uint32_t ticks = waits::for_seconds(seconds).ticks;
    tween.duration = ticks < most_ticks ? ticks : most_ticks;

    uint32_t free = tweens.used;
    for (uint32_t index = tweens.used; index-- != 0;) {
        Tween& other = tweens.all[index];
        const bool overlaps =
            other.words < tween.words + count && tween.words < other.words + other.count;
        if (other.target == tween.target && overlaps)
            end(other, false);
        else if (!other.target.bits)
            free = index;
    }
    // One that was just replaced keeps its slot while there is another, to answer `wait_end`.
    for (uint32_t index = 0; free == tweens.all.size() && index < free; ++index)
        if (!tweens.all[index].target.bits) free = index;
    if (free == tweens.all.size()) {
        if (refused.add()) {
            report(Severity::Warning, site,
                   Message() << "there is room for " << free << " tweens, so this one ends at once "
                             << "(refused so far: " << refused.count << ")");
        }
        for (uint32_t word = 0; word < count; ++word) tween.words[word] = to[word];
        return {};
    }
    if (free == tweens.used) ++tweens.used;
    tween.id = ++tweens.started * tweens.all.size() + free;
    tweens.all[free] = tween;
    return {tween.id};
}

TweenHandle tween(Caller<Object> self, Site site, ObjectRef target, Text property, Fixed to,
                  Fixed seconds, Ease ease) {
    return tween(self, site, target, property, to.raw(), seconds, ease);
}

TweenHandle tween(Caller<Object> self, Site site, ObjectRef target, Text property, int32_t to,
                  Fixed seconds, Ease ease) {
    return start(*self.object, site, target, property.chars, 1, {to}, seconds, ease);
}

TweenHandle tween(Caller<Object> self, Site site, ObjectRef target, Text property, Vector2 to,
                  Fixed seconds, Ease ease) {
    return start(*self.object, site, target, property.chars, 2, {to.x.raw(), to.y.raw()}, seconds,
                 ease);
}

TweenHandle tween(Caller<Object> self, Site site, ObjectRef target, Text property, Vector3 to,
                  Fixed seconds, Ease ease) {
    return start(*self.object, site, target, property.chars, 3,
                 {to.x.raw(), to.y.raw(), to.z.raw()}, seconds, ease);
}

void stop_tween(TweenHandle handle) {
    Tween& tween = tweens.all[handle.id % tweens.all.size()];
    if (tween.id == handle.id && tween.target.bits) end(tween, false);
}

waits::Wait<bool> wait_end(TweenHandle playing) {
    const Tween& tween = tweens.all[playing.id % tweens.all.size()];
    if (playing.id == 0 || tween.id != playing.id) return playing.id != 0;
    if (!tween.target.bits) return !tween.was_stopped;
    return waits::until(signal_of(tween));
}

} // namespace epok
