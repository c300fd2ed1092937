// Takes the place of nugget/io.hpp: each access to a register gets the next entry of a trace.
#pragma once

#include <stdint.h>

namespace nugget {

struct Access {
    uint32_t address;
    /// What was written. A read finds 1, which to the CD driver announces a sector.
    uint32_t value[4];
};
inline Access trace[256];
inline uint32_t traced;

template <typename T> inline volatile T& io(uint32_t address) {
    trace[traced] = {address, {1}};
    return *reinterpret_cast<volatile T*>(trace[traced++].value);
}

inline void barrier() { asm volatile("" ::: "memory"); }
inline void idle() { barrier(); }

} // namespace nugget
