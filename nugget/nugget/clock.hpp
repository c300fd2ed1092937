// Time: the CPU's cycles, and the video signal's vertical blanks.
//
// The console has no clock, only three timers of 16 bits. Timer 2 counts the CPU's cycles and
// interrupts each time it restarts, about 500 times a second, which extends it to 32 bits. The GPU
// interrupts between two video frames, 60 or 50 times a second.
#pragma once

#include <stdint.h>

namespace nugget {

constexpr uint32_t cycles_per_second = 33'868'800;

/// The cycles between two interrupts of the timer.
constexpr uint32_t timer_period = 0xfffe;

/// The cycles in `count` microseconds.
constexpr uint32_t microseconds(uint32_t count) { return count * 34; }

/// Starts both counts. Calling it again changes nothing.
void start_clock();

/// Cycles since `start_clock`. It wraps after 126 seconds, so compare differences.
uint32_t cycles();

/// Waits for at least `count` cycles.
void delay(uint32_t count);

/// Vertical blanks since `start_clock`.
uint32_t vblanks();

/// Waits for the next vertical blank to begin.
void wait_vblank();

/// Calls `handler` from the interrupt at each vertical blank, after those added earlier.
/// There is room for six.
void on_vblank(void (*handler)());

/// Calls `handler` from an interrupt every `timer_period`, in place of any earlier one.
void on_pulse(void (*handler)());

} // namespace nugget
