#include "epok/link/checksum.hpp"

#include "epok/core/world.hpp"
#include "epok/services/math.hpp"
#include "epok/store/operation.hpp"

namespace epok::link {
namespace {

using Word [[gnu::may_alias]] = uint32_t;

/// A tick's share of the work, and what things take of it beside their words. One unit is about 14
/// cycles.
constexpr int32_t share = 280, cost_of_object = 12, cost_of_span = 4;

uint32_t checksum;
/// Where the next tick goes on.
uint32_t next_slot, next_span;

uint32_t mixed(uint32_t sum, uint32_t word) { return (sum << 7 | sum >> 25) + word; }

/// Turns indices into offsets, and joins the spans that touch.
[[gnu::noinline]] void place(CheckedClass& checked, const ClassInfo& type) {
    Span* end = checked.spans;
    for (uint32_t index = 0; index < checked.span_count; ++index) {
        Span span = checked.spans[index];
        span.offset += type.property(span.index).offset;
        if (end != checked.spans && end[-1].offset + end[-1].size == span.offset &&
            end[-1].size + span.size <= int(Span::longest))
            end[-1].size += span.size;
        else
            *end++ = span;
    }
    checked.span_count = end - checked.spans;
    checked.is_placed = true;
}

const CheckedClass& checked_class(const ClassInfo& type) {
    CheckedClass* first = generated::checked_classes;
    for (uint32_t count = generated::checked_class_count; count > 1; count -= count / 2)
        if (first[count / 2].id <= type.id) first += count / 2;
    if (!first->is_placed) place(*first, type);
    return *first;
}

uint32_t with_bytes(uint32_t sum, const uint8_t* next, const uint8_t* end) {
    if (reinterpret_cast<uintptr_t>(next) % 4 == 0)
        for (const uint8_t* last = end - 4; next <= last; next += 4)
            sum = mixed(sum, *reinterpret_cast<const Word*>(next));
    for (; next != end; ++next) sum = mixed(sum, *next);
    return sum;
}

} // namespace

uint32_t add_state_to_checksum() {
    uint32_t sum = mixed(mixed(checksum, math::random_state()), store::values.count);
    uint32_t slot = next_slot, span = next_span;
    int32_t left = share;
    do {
        --left;
        if (const Object* object = generated::slots[slot].object) {
            const CheckedClass& checked = checked_class(object->class_info());
            sum = mixed(sum, checked.id + object->is_enabled());
            for (left -= cost_of_object; span < checked.span_count && left > 0; ++span) {
                const auto [index, offset, size] = checked.spans[span];
                const uint8_t* first = reinterpret_cast<const uint8_t*>(object) + offset;
                sum = with_bytes(sum, first, first + size);
                left -= cost_of_span + (reinterpret_cast<uintptr_t>(first) % 4 ? size : size / 4);
            }
            if (span < checked.span_count) break;
        }
        span = 0;
        if (++slot == generated::slot_count) slot = 0;
    } while (left > 0 && slot != next_slot);
    next_slot = slot, next_span = span;

    // Only one byte is sent, and it must depend on every bit.
    sum = (sum ^ sum >> 16) * 0x85ebca6b;
    sum = (sum ^ sum >> 13) * 0xc2b2ae35;
    return checksum = sum ^ sum >> 16;
}

} // namespace epok::link
