// CPU exceptions. An interrupt, a misaligned or unmapped access and a trap all jump to address
// 0x80, where start.S puts our handler in place of the BIOS's.
#pragma once

#include <stdint.h>

namespace nugget {

/// The CPU's state at the latest interrupt or exception, laid out for exceptions.S and the host.
struct Registers {
    uint32_t pc;
    uint32_t sp;
    uint32_t ra;
    uint32_t cause;
    uint32_t bad_address;
    uint32_t scratch[18]; // at, v0-v1, a0-a3, t0-t9, lo
    uint32_t hi;
};
static_assert(sizeof(Registers) == 96);

/// Why the program no longer runs. A host reads it from `nugget_status`.
enum class Status : uint32_t { Running, Exited, Exception };

} // namespace nugget

extern "C" {
extern nugget::Registers nugget_registers;

/// Invalidates the instruction cache after code was loaded. Interrupts must be off.
void nugget_flush_cache();

/// Ends the program for good.
[[noreturn]] void nugget_stop(nugget::Status status);

/// Runs on the interrupt stack after a CPU exception. A program may define its own.
[[noreturn]] void nugget_on_exception();
}
