#include "epok/vm/kernel.hpp"

#include "epok/drivers/probes.hpp"
#include "epok/script/script.hpp"

namespace epok::vm {
namespace {

// Each function leaves its result in its last argument, whose tag already says that it is a number.

template <auto operation> int binary(lua_State* state) {
    Slot* const top = as_slots(state->top);
    top[-1].word = operation(top[-2].word, top[-1].word);
    return 1;
}

/// `(a inner b) outer c`
template <auto inner, auto outer> int left_nested(lua_State* state) {
    Slot* const top = as_slots(state->top);
    top[-1].word = outer(inner(top[-3].word, top[-2].word), top[-1].word);
    return 1;
}

/// `a outer (b inner c)`
template <auto inner, auto outer> int right_nested(lua_State* state) {
    Slot* const top = as_slots(state->top);
    top[-1].word = outer(top[-3].word, inner(top[-2].word, top[-1].word));
    return 1;
}

/// `last_count(start, limit, step)`: the number of a loop's last iteration, from 0. It is negative
/// for an empty loop, and goes no higher than the number at which a loop has run away.
int last_count(lua_State* state) {
    Slot* const top = as_slots(state->top);
    const int32_t start = top[-3].word, limit = top[-2].word, step = top[-1].word;
    const uint32_t count =
        step > 0 ? (uint32_t(limit) - start) / step : (uint32_t(start) - limit) / (0u - step);
    const bool is_empty = step > 0 ? limit < start : limit > start;
    top[-1].word = is_empty ? -1 : count < script::max_iterations ? count : script::max_iterations;
    return 1;
}

#ifdef EPOK_PROFILE
/// `node(name)`: a Blueprint's node begins.
int node(lua_State* state) {
    // What the interpreter spends on this call, as measured on a chain of assignments.
    constexpr uint32_t call_cycles = 560;
    const char* name;
    as_slots(state->top)[-1].get(name);
    profile_node(name, call_cycles);
    return 0;
}
#endif

struct Entry {
    const char* name;
    lua_CFunction function;
};

// clang-format off
#define EPOK_BINARY(name) {#name, binary<q12::name>}
#define EPOK_FUSED(inner, outer)                                                                   \
    {#inner "_" #outer, left_nested<q12::inner, q12::outer>},                                      \
    {#outer "_of_" #inner, right_nested<q12::inner, q12::outer>}

constexpr Entry entries[] = {
    EPOK_BINARY(imul), EPOK_BINARY(idiv), EPOK_BINARY(imod), EPOK_BINARY(fmul), EPOK_BINARY(fdiv),
    EPOK_BINARY(uadd), EPOK_BINARY(usub), EPOK_BINARY(umul), EPOK_BINARY(udiv), EPOK_BINARY(umod),
    EPOK_FUSED(fmul, iadd), EPOK_FUSED(fmul, isub), EPOK_FUSED(fmul, fmul), EPOK_FUSED(fmul, fdiv),
    EPOK_FUSED(fdiv, iadd), EPOK_FUSED(fdiv, isub), EPOK_FUSED(fdiv, fmul), EPOK_FUSED(fdiv, fdiv),
    EPOK_FUSED(iadd, fmul), EPOK_FUSED(iadd, fdiv), EPOK_FUSED(isub, fmul), EPOK_FUSED(isub, fdiv),
    {"last_count", last_count}, {"runaway", runaway},
#ifdef EPOK_PROFILE
    {"node", node},
#endif
};
// clang-format on

bool are_equal(const char* a, const char* b) {
    while (*a != '\0' && *a == *b) ++a, ++b;
    return *a == *b;
}

} // namespace

lua_CFunction find_kernel_function(const char* name) {
    for (const Entry& entry : entries) {
        if (are_equal(entry.name, name)) return entry.function;
    }
    return nullptr;
}

} // namespace epok::vm
