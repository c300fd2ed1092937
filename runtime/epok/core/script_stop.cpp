#include "epok/core/kernel.hpp"
#include "epok/core/report.hpp"
#include "epok/drivers/probes.hpp"

namespace epok {
namespace {

/// A dispatch under way.
struct StopPoint {
    void* jump[5];
    Object* receiver;
    StopPoint* outer;
    uint32_t call_depth;
    /// How many may be under way from this one on. Listeners can send events without end.
    uint32_t room;
};

StopPoint* innermost;

} // namespace

uint32_t call_depth;
void (*on_script_unwind)(const void* resume_at);

[[gnu::noinline]] void under_stop_point(Object* receiver, void (*event)(Object*, const void*),
                                        const void* argument) {
    if (receiver && receiver->is_stopped()) return;
    StopPoint point;
    point.room = innermost ? innermost->room - 1 : 16;
    if (point.room == 0) [[unlikely]]
        stop_script({}, "events cause each other more than 16 deep");
    point.receiver = receiver;
    point.outer = innermost;
    point.call_depth = call_depth;
    innermost = &point;
    if (__builtin_setjmp(point.jump) == 0) event(receiver, argument);
    innermost = point.outer;
}

Object*& current_receiver() { return innermost->receiver; }

const void* outermost_stop_point() {
    const StopPoint* point = innermost;
    while (point && point->outer) point = point->outer;
    return point;
}

[[gnu::cold]] void stop_script(Site site, const char* reason) {
    if (!site.text && innermost) site.text = innermost->receiver->class_info().name;
    report(Severity::Error, site, Message() << reason);
    if (!innermost) platform::halt(reason);
    debugger::on_fault(reason, innermost);
    Kernel::stop(*innermost->receiver);
    call_depth = innermost->call_depth;
    if (on_script_unwind) on_script_unwind(innermost);
    __builtin_longjmp(innermost->jump, 1);
}

/// One stop point serves the whole list, which is taken up again after an object that stops.
void Kernel::tick_all(const Tickers& objects, Fixed delta_seconds) {
    const uint8_t holds = world::state.paused ? 0xff : 0xff & ~Object::Pausable;
    Object* resume = objects.first();
    const auto tick_rest = [&resume, holds, delta_seconds] {
        Object*& receiver = current_receiver();
        const uint8_t mask = holds;
        const Fixed delta = delta_seconds;
        for (Object* object = resume; object; object = object->tick_link_.next) {
            if (object->holds_ & mask) continue;
            resume = receiver = object;
            object->tick(delta);
        }
        resume = nullptr;
    };
    // The object at which it is taken up again is held, as it has stopped.
    while (resume) dispatch_to_many(tick_rest);
}

} // namespace epok
