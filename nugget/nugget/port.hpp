// The serial bus that both pads and both memory cards share.
//
// Selecting a socket wakes its pad and its card, and the first byte says which of them is meant.
// Every byte sent brings one back, at 250 kHz. A device that expects another byte then pulses an
// acknowledge line, and silence is the only sign that it has finished or is absent. Transfers take
// turns and are driven by interrupts (the bus's own, and timer 0), so the CPU never waits.
#pragma once

#include "nugget/clock.hpp"

namespace nugget::port {

/// One conversation with a device. It belongs to the bus from `submit` until `busy` is false.
struct Transfer {
    /// The bytes to send, each replaced by the byte that came back. The first one addresses the
    /// device: 0x01 for a pad, 0x81 for a card.
    uint8_t* bytes;
    uint16_t length;
    /// How many cycles the device may take to acknowledge a byte before it counts as finished.
    uint16_t patience;
    /// The socket: 0 or 1.
    uint8_t slot;
    /// Called from the interrupt at the end, unless null. It may submit a transfer.
    void (*finished)(Transfer&);

    /// How many bytes were exchanged: fewer than `length` if the device fell silent, 1 if absent.
    uint16_t exchanged;
    volatile bool busy;
    Transfer* next;
};

/// Queues a transfer that is not busy. Interrupt handlers may call it.
void submit(Transfer& transfer);

} // namespace nugget::port
