// In place of nugget/interrupts.hpp: the serial port as psx-spx describes it, with a cable that
// leads back to the same port.
#pragma once

#include <stdint.h>

namespace nugget {

struct SerialPort {
    uint16_t mode, control, baud;
    bool is_plugged_in, is_holding, has_overrun;
    uint8_t held, fifo[8];
    uint32_t fifo_count;
    void (*handler)();

    bool can_send() const { return control & 0x01 && control & 0x20 && is_plugged_in; }
    bool has_room() const { return can_send() && !is_holding; }
    bool interrupts() const {
        return (control & 0x400 && has_room()) ||
               (control & 0x800 && fifo_count >= 1u << (control >> 8 & 3));
    }

    /// Lets the time of one byte pass.
    void shift() {
        if (!is_holding || !can_send()) return;
        is_holding = false;
        has_overrun |= fifo_count == 8;
        if (control & 0x04 && fifo_count < 8) fifo[fifo_count++] = held;
    }
};
inline SerialPort port;

struct Register {
    uint32_t address;

    operator uint32_t() const {
        if (address == 0x1f801054) return port.has_room() | (port.fifo_count != 0) << 1;
        const uint8_t oldest = port.fifo[0];
        __builtin_memmove(port.fifo, port.fifo + 1, 7);
        --port.fifo_count;
        return oldest;
    }

    void operator=(uint32_t value) const {
        if (address == 0x1f801050) port.held = value, port.is_holding = true;
        if (address == 0x1f801058) port.mode = value;
        const bool is_reset = address == 0x1f80105a && (value & 0x40) != 0;
        if (address == 0x1f80105a) port.control = is_reset ? 0 : value;
        if (is_reset) port.mode = port.baud = 0;
        if (address == 0x1f80105e) port.baud = value;
    }
};

template <class> Register io(uint32_t address) { return {address}; }

enum class Irq { Serial };
inline void on_interrupt(Irq, void (*handler)()) { port.handler = handler; }

struct CriticalSection {
    CriticalSection() {}
};

} // namespace nugget
