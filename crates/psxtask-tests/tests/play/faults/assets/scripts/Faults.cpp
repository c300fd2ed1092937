#include "Faults.hpp"

#include "lua-config.hh"
#include "nugget/clock.hpp"
#include "nugget/interrupts.hpp"

namespace faults {

volatile uintptr_t odd_address = 0x80100001;
volatile bool forever = true;

void write_misaligned() {
    *reinterpret_cast<volatile uint32_t*>(odd_address) = 1; // the bad write
}

int32_t recurse(int32_t depth) {
    volatile int32_t local = depth;
    return forever ? recurse(depth + 1) - local : 0;
}

void spin() {
    while (forever) {
    }
}

void spin_with_interrupts_off() {
    nugget::CriticalSection section;
    spin();
}

void burn(int32_t cycles) { nugget::delay(cycles); }

int32_t mode() { return EPOK_LUA_MODE; }

} // namespace faults
