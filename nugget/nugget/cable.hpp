// The link cable, which joins the serial ports of two consoles.
//
// It crosses each port's RTS to the other's CTS, and a port sends only while its CTS is on. A port
// holds eight received bytes and one to send, so interrupts move them. Bytes may be lost or
// damaged; finding that out is the caller's job.
//
// This follows psx-spx, and has not been tried: our emulators have no such cable.
#pragma once

#include <stdint.h>

namespace nugget::cable {

/// Both are called with interrupts off.
struct Handlers {
    void (*receive)(uint8_t byte);
    /// Gives the next byte to send, or false if there is none.
    bool (*next)(uint8_t& byte);
};

/// Opens the port at 117,600 baud, 8N1: about 190 bytes each way in a sixtieth of a second.
void start(Handlers handlers);

/// Takes the bytes that are too few to raise an interrupt, and starts on any that are to be sent.
/// Interrupts must be off.
void serve();

} // namespace nugget::cable
