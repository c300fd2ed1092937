#include "epok/drivers/link/events.hpp"

#include "epok/core/report.hpp"
#include "epok/core/world.hpp"
#include "epok/drivers/link/line.hpp"
#include "epok/link/state.hpp"
#include "epok/services/math.hpp"
#include "epok/store/operation.hpp"

namespace epok::link {
namespace {

void begin(const Event& event, const store::Values& values) {
    world::state.ticks = event.tick - 1;
    math::seed(int32_t(event.detail));
    store::values.assign(values);
    state.is_shared = true;
    set_status(LinkStatus::Linked);
}

void finish_operation(StoreStatus result, const store::Values& loaded) {
    store::Operation& operation = store::operation;
    if (!operation.ticks_left) return;
    operation.ticks_left = 1;
    operation.result = result;
    if (!operation.is_save) store::copy.values.assign(loaded);
}

void end(LinkStatus status, uint32_t diverged_tick, const store::Values& values) {
    if (state.is_shared) store::values.assign(values);
    state.is_shared = false;
    if (status != state.status) set_status(status, diverged_tick);
    if (status == LinkStatus::Diverged)
        report(Severity::Error, {}, Message() << "the consoles diverged on tick " << diverged_tick);
    else if (status == LinkStatus::Lost)
        platform::print(Severity::Warning, "the link is lost: the other console does not answer");
    else if (status == LinkStatus::Mismatch)
        platform::print(Severity::Warning,
                        "the other console has another game or version, or the same role");
}

} // namespace

void apply(Event event, const store::Values& values) {
    switch (event.kind) {
    case Event::Kind::None: return;
    case Event::Kind::Begin: begin(event, values); break;
    case Event::Kind::Card: finish_operation(StoreStatus(event.value), values); break;
    case Event::Kind::End: end(LinkStatus(event.value), event.detail, values); break;
    }
    event.count = values.count;
    line::record(event);
}

} // namespace epok::link
