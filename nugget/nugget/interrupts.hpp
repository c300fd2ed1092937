// Interrupts. The CPU has one line for all devices: I_STAT has a bit for each that has raised its
// request, and I_MASK chooses those that reach the CPU. A bit is set by the request's edge, so it
// must be cleared before the device is served, or the device's next request is lost.
#pragma once

#include "nugget/exceptions.hpp"
#include "nugget/io.hpp"

namespace nugget {

/// The interrupt sources, by their bit in I_STAT.
enum class Irq : uint32_t { Vblank, Gpu, Cd, Dma, Timer0, Timer1, Timer2, Port, Serial, Spu };

/// Unmasks `irq` and calls `handler` for it; null masks it again. Handlers run with interrupts off
/// and I_STAT already acknowledged, so they only acknowledge their device. The GTE is not theirs.
void on_interrupt(Irq irq, void (*handler)());

/// Whether `irq` has been raised and not yet handled. Masked sources are raised too.
inline bool is_pending(Irq irq) { return io<uint32_t>(0x1f801070) >> uint32_t(irq) & 1; }

/// Forgets that `irq` was raised.
inline void acknowledge(Irq irq) { io<uint32_t>(0x1f801070) = ~(1u << uint32_t(irq)); }

/// Holds interrupts back while it lives. It may nest, and handlers may use it.
class CriticalSection {
public:
    [[gnu::always_inline]] CriticalSection() {
        asm volatile("mfc0 %0, $12\n nop" : "=r"(status_));
        set_status(status_ & ~1u);
    }
    ~CriticalSection() { set_status(status_); }
    CriticalSection(const CriticalSection&) = delete;
    CriticalSection& operator=(const CriticalSection&) = delete;

private:
    static void set_status(uint32_t status) {
        asm volatile("mtc0 %0, $12\n nop" ::"r"(status) : "memory");
    }

    uint32_t status_;
};

} // namespace nugget
