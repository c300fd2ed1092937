#include "nugget/clock.hpp"

#include "nugget/interrupts.hpp"

namespace nugget {
namespace {

constexpr uint32_t timer_count = 0x1f801120;
constexpr uint32_t timer_mode = 0x1f801124;
constexpr uint32_t timer_target = 0x1f801128;
// The timer restarts at a target, since the libretro core raises no interrupt at an overflow.
constexpr uint32_t interrupt_at_each_wrap = 0x58;
// PCSX-Redux takes a target of 0xffff for an overflow, and then raises no interrupt either.
static_assert(timer_period < 0xffff);

struct Clock {
    bool started;
    volatile uint32_t wrapped_cycles;
    volatile uint32_t vblanks;
    void (*pulse_handler)();
    void (*vblank_handlers[6])();
};
[[gnu::section(".bss.nugget_guarded")]] Clock clock;

void count_wrap() {
    clock.wrapped_cycles = clock.wrapped_cycles + timer_period;
    if (clock.pulse_handler) clock.pulse_handler();
}

void count_vblank() {
    clock.vblanks = clock.vblanks + 1;
    for (auto handler : clock.vblank_handlers) {
        if (!handler) break;
        handler();
    }
}

} // namespace

void start_clock() {
    if (clock.started) return;
    clock.started = true;
    io<uint32_t>(timer_target) = timer_period;
    io<uint32_t>(timer_mode) = interrupt_at_each_wrap;
    on_interrupt(Irq::Timer2, count_wrap);
    on_interrupt(Irq::Vblank, count_vblank);
}

uint32_t cycles() {
    CriticalSection section;
    const uint32_t count = io<uint16_t>(timer_count);
    if (!is_pending(Irq::Timer2)) return clock.wrapped_cycles + count;
    // The timer has wrapped, perhaps after it was read, and its handler has yet to run.
    return clock.wrapped_cycles + timer_period + io<uint16_t>(timer_count);
}

void delay(uint32_t count) {
    for (const uint32_t start = cycles(); cycles() - start < count;) idle();
}

uint32_t vblanks() { return clock.vblanks; }

void wait_vblank() {
    for (const uint32_t start = clock.vblanks; clock.vblanks == start;) idle();
}

void on_vblank(void (*handler)()) {
    for (auto& slot : clock.vblank_handlers) {
        if (slot && slot != handler) continue;
        slot = handler;
        return;
    }
    asm volatile("break");
}

void on_pulse(void (*handler)()) { clock.pulse_handler = handler; }

} // namespace nugget
