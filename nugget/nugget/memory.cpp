#include "nugget/memory.hpp"

#include <stdint.h>

namespace {

// MIPS I moves a word at any alignment in two instructions, which beats aligning first.
struct [[gnu::packed, gnu::may_alias]] UnalignedWord {
    uint32_t value;
};
struct [[gnu::may_alias]] AlignedWord {
    uint32_t value;
};

void copy_aligned(uint8_t*& to, const uint8_t*& from, size_t& size) {
    for (; size >= 16; size -= 16, from += 16, to += 16) {
        auto* out = reinterpret_cast<AlignedWord*>(to);
        auto* in = reinterpret_cast<const AlignedWord*>(from);
        const AlignedWord a = in[0], b = in[1], c = in[2], d = in[3];
        out[0] = a, out[1] = b, out[2] = c, out[3] = d;
    }
}

} // namespace

// Copies upwards, which memmove relies on.
void* memcpy(void* to, const void* from, size_t size) {
    auto* out = static_cast<uint8_t*>(to);
    auto* in = static_cast<const uint8_t*>(from);
    if (((uintptr_t(to) | uintptr_t(from)) & 3) == 0) copy_aligned(out, in, size);
    for (; size >= 4; size -= 4, in += 4, out += 4)
        *reinterpret_cast<UnalignedWord*>(out) = *reinterpret_cast<const UnalignedWord*>(in);
    while (size--) *out++ = *in++;
    return to;
}

void* memmove(void* to, const void* from, size_t size) {
    if (uintptr_t(to) - uintptr_t(from) >= size) return memcpy(to, from, size);
    while (size--) static_cast<uint8_t*>(to)[size] = static_cast<const uint8_t*>(from)[size];
    return to;
}

void* memset(void* to, int value, size_t size) {
    auto* out = static_cast<uint8_t*>(to);
    for (; size && uintptr_t(out) & 3; --size) *out++ = uint8_t(value);
    const AlignedWord word{uint8_t(value) * 0x01010101u};
    for (; size >= 4; size -= 4, out += 4) *reinterpret_cast<AlignedWord*>(out) = word;
    while (size--) *out++ = uint8_t(value);
    return to;
}

int memcmp(const void* left, const void* right, size_t size) {
    auto* a = static_cast<const uint8_t*>(left);
    auto* b = static_cast<const uint8_t*>(right);
    for (size_t i = 0; i < size; ++i) {
        if (a[i] != b[i]) return a[i] - b[i];
    }
    return 0;
}
