#include "epok/core/reload.hpp"

namespace epok::reload {

Transfer transfer;

Handle successor(Handle before) {
    for (uint32_t index = 0; index < transfer.pair_count; ++index)
        if (transfer.pairs[index].before == before) return transfer.pairs[index].now;
    return {};
}

bool is_new(Handle now) {
    for (uint32_t index = 0; index < transfer.pair_count; ++index)
        if (transfer.pairs[index].now == now) return false;
    return true;
}

} // namespace epok::reload
