// Access to the hardware. Every device's registers lie between 0x1f801000 and 0x1f803000, a range
// that the CPU never caches. The console mirrors it at 0x9f80xxxx and 0xbf80xxxx, but several
// emulators decode only the plain address, so nothing here uses the mirrors.
#pragma once

#include <stdint.h>

namespace nugget {

/// The hardware register at `address`, as psx-spx numbers it.
template <typename T> inline volatile T& io(uint32_t address) {
    return *reinterpret_cast<volatile T*>(address);
}

/// Keeps the compiler from moving memory accesses across this point.
inline void barrier() { asm volatile("" ::: "memory"); }

/// Passes about 150 cycles. Every wait loop should call it: a stalled CPU leaves the bus to DMA,
/// and costs an emulator far less than a spinning one.
[[gnu::noinline]] inline void idle() {
    asm volatile(".rept 4\n divu $0, $0, $sp\n mflo $0\n nop\n nop\n .endr" ::
                     : "hi", "lo", "memory");
}

} // namespace nugget
