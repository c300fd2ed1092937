// Applies every operation of the kernel to the host's operands. q12.rs holds the same order.

#include "epok/core/q12.hpp"

using namespace epok::q12;

extern "C" const int32_t pairs[PAIRS][2];
int32_t results[PAIRS][15];
int32_t constant_results[CONSTANT_COUNT][EDGES][8];

/// The kernel takes other paths for an operand that the compiler knows.
template <int32_t k> [[gnu::noinline]] void with_constant(int32_t (*row)[8]) {
    for (int index = 0; index < EDGES; ++index) {
        const int32_t a = pairs[index][1];
        const int32_t values[] = {iadd(a, k), isub(a, k), imul(a, k), idiv(a, k),
                                  imod(a, k), fmul(a, k), fdiv(a, k), fmul(k, a)};
        __builtin_memcpy(row[index], values, sizeof(values));
    }
}

template <int32_t... constants> void with_constants() {
    int index = 0;
    (with_constant<constants>(constant_results[index++]), ...);
}

int main() {
    for (int index = 0; index < PAIRS; ++index) {
        const int32_t a = pairs[index][0], b = pairs[index][1];
        const int32_t signed_values[] = {iadd(a, b),  isub(a, b), imul(a, b), idiv(a, b),
                                         imod(a, b),  fmul(a, b), fdiv(a, b), ineg(a),
                                         to_fixed(a), to_int(a)};
        const uint32_t unsigned_values[] = {uadd(a, b), usub(a, b), umul(a, b), udiv(a, b),
                                            umod(a, b)};
        __builtin_memcpy(&results[index][0], signed_values, sizeof(signed_values));
        __builtin_memcpy(&results[index][10], unsigned_values, sizeof(unsigned_values));
    }
    with_constants<CONSTANTS>();
    return 0;
}
