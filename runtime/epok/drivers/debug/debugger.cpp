#include "epok/drivers/debug/debugger.hpp"

#ifdef EPOK_DEBUGGER

#include "epok/core/kernel.hpp"
#include "epok/drivers/probes.hpp"
#include "nugget/clock.hpp"
#include "nugget/io.hpp"

namespace epok::debugger {

extern "C" {
Link epok_debugger;
}

namespace {

constexpr Link& link = epok_debugger;

/// The host's calls are no part of the run, so they have no steps and meet no breakpoints.
bool is_calling;
uint32_t span_start;

/// What a fault in a call of the host's stops, in place of an object of the game.
struct Receiver : Object {};

constexpr uint32_t bit(Cause cause) { return 1u << uint32_t(cause); }

/// Blames any change of the watched property on the line that was running.
void check_watch() {
    Watch& watch = link.watch;
    if (watch.size == 0) return;
    auto* copy = reinterpret_cast<uint8_t*>(link.scratch);
    // Another object may have had its memory.
    const bool has_object = watch.object->handle().bits == watch.handle;
    bool differs = !watch.had_object;
    for (uint32_t i = 0; i < watch.size; ++i) {
        differs |= copy[i] != watch.address[i];
        copy[i] = watch.address[i];
    }
    if (differs && has_object && watch.has_copy)
        link.found = {world::state.ticks, link.top ? link.top->step : Moment::after_tick};
    watch.has_copy = true;
    watch.had_object = has_object;
}

/// A span is what runs between two calls of this file. It belongs to the innermost method's line.
void begin_span() {
    if (link.orders.is_timing) span_start = nugget::cycles();
}

void end_span() {
    // What the calls themselves cost between the two readings.
    constexpr uint32_t overhead = 50;
    if (is_calling) return;
    if (link.orders.is_timing && link.top) {
        const uint32_t cycles = nugget::cycles() - span_start;
        link.top->site->cycles += cycles > overhead ? cycles - overhead : 0;
    }
    check_watch();
}

void count(Site& site) {
    if (site.tick != world::state.ticks) site = {site.causes, world::state.ticks, 0, 0};
    ++site.runs;
}

void take_step(uint32_t causes) {
    const Orders& orders = link.orders;
    const Moment now = {world::state.ticks, ++link.step};
    if (link.top) link.top->step = now.step;
    if (now.step == orders.arrival.step && now.tick == orders.arrival.tick)
        causes |= bit(Cause::Arrival);
    if (causes & orders.notes) link.found = now;
    // These calls slow a script down, which must not make it count as hung.
    keep_alive();
    if (!(causes & orders.halts)) return;
    link.first_queued = Kernel::queued.first();
    for (link.halt = causes & orders.halts; link.halt; nugget::idle()) {
        keep_alive();
        serve();
    }
    check_watch();
}

void move_to(uint32_t index, bool may_stop) {
    end_span();
    Frame& frame = *link.top;
    Site& site = *(frame.site = frame.sites + index);
    if (is_calling) return;
    count(site);
    const Orders& orders = link.orders;
    const bool is_step =
        frame.depth <= orders.depth &&
        (!orders.method || (frame.method == orders.method && frame.object == orders.object));
    take_step(may_stop ? site.causes | (is_step ? bit(Cause::Step) : 0) : 0);
    begin_span();
}

/// No two words give one hash the same successor, and no two hashes have one for the same word.
uint32_t mix(uint32_t hash, uint32_t word) {
    hash = (hash ^ word) * 0x9e3779b1;
    return hash ^ hash >> 15;
}

/// `scratch` has, for each class and then for none: its id, a count, and indices of its layout.
void digest_properties(Object& object) {
    const ClassInfo& type = object.class_info();
    const uint32_t* list = link.scratch;
    while (list[0] && list[0] != type.id) list += 2 + list[1];
    uint32_t hash = mix(mix(link.digest, type.id), object.is_enabled());
    for (uint32_t i = 0; list[0] && i < list[1]; ++i) {
        const PropertyInfo& property = type.property(list[2 + i]);
        const uint8_t* bytes = reinterpret_cast<const uint8_t*>(&object) + property.offset;
        const uint8_t* const end = bytes + property.size;
        for (uint32_t word; end - bytes >= 4; bytes += 4) {
            __builtin_memcpy(&word, bytes, 4);
            hash = mix(hash, word);
        }
        while (bytes != end) hash = mix(hash, *bytes++);
    }
    link.digest = hash;
}

} // namespace

void enter(Frame& frame, Site* sites, uint32_t method, const Object* object) {
    end_span();
    Frame* const caller = link.top;
    frame = {caller,
             object,
             sites,
             sites + method,
             sites + method,
             caller ? caller->step : Moment::after_tick,
             caller ? caller->depth + 1 : 1};
    link.top = &frame;
    link.slots = generated::slots;
    if (!is_calling) count(sites[method]);
    begin_span();
}

void leave() {
    end_span();
    link.top = link.top->caller;
    begin_span();
}

bool reach(uint32_t site) {
    move_to(site, true);
    return true;
}

void resume(uint32_t site) { move_to(site, false); }

void begin_tick() {
    check_watch();
    link.step = 0;
    if (!link.orders.is_digesting) return;
    for (Actor& actor : Kernel::in_play) Kernel::each_object(actor, digest_properties);
}

void on_fault(const char* reason, const void* resume_at) {
    end_span();
    if (!is_calling) {
        link.fault = reason;
        take_step(bit(Cause::Fault));
        link.fault = nullptr;
    }
    // The stack grows down, so these are the frames that are about to be abandoned.
    while (link.top && static_cast<const void*>(link.top) < resume_at) link.top = link.top->caller;
    begin_span();
}

void serve() {
    check_watch();
    link.slots = generated::slots;
    link.first_queued = Kernel::queued.first();
    if (link.callable == 0) return;
    Receiver receiver;
    is_calling = true;
    link.has_returned = false;
    dispatch(receiver, [](Object&) {
        callables[link.callable - 1]();
        link.has_returned = true;
    });
    is_calling = false;
    link.first_queued = Kernel::queued.first();
    nugget::barrier();
    link.callable = 0;
}

const ClassInfo& class_with(uint32_t id) {
    for (const ClassInfo* const* type = generated::classes; *type; ++type)
        for (const ClassInfo* ancestor = *type; ancestor; ancestor = ancestor->parent)
            if (ancestor->id == id) return *ancestor;
    stop_script({"the debugger"}, "no object of this game is of that class");
}

} // namespace epok::debugger

#endif
