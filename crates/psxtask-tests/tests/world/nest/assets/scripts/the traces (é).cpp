#include "Trace.hpp"

namespace zoo {

static int32_t order;

void Trace::tick(epok::Fixed) {
    ++ticks;
    if (digit != 0) order = order * 10 + digit;
}

int32_t take_order() {
    const int32_t taken = order;
    order = 0;
    return taken;
}

} // namespace zoo
