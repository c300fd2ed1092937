#include "nugget/cable.hpp"

#include "nugget/interrupts.hpp"

namespace nugget::cable {
namespace {

constexpr uint32_t data = 0x1f801050;
constexpr uint32_t status = 0x1f801054;
constexpr uint32_t mode = 0x1f801058;
constexpr uint32_t control = 0x1f80105a;
constexpr uint32_t baud = 0x1f80105e;

enum Status : uint32_t { has_room = 0x1, has_byte = 0x2 };

enum Control : uint16_t {
    sends = 0x001,
    dtr = 0x002,
    receives = 0x004,
    /// Clears the interrupt request and the errors.
    acknowledges = 0x010,
    rts = 0x020,
    resets = 0x040,
    interrupts_for_room = 0x400,
    /// That leaves the handler the time of four more bytes.
    interrupts_at_four_bytes = 0xa00,
};

constexpr uint16_t open = sends | dtr | receives | rts | interrupts_at_four_bytes;
constexpr uint32_t fifo_size = 8;

Handlers handlers;

} // namespace

void start(Handlers given) {
    CriticalSection section;
    handlers = given;
    io<uint16_t>(control) = resets;
    io<uint16_t>(mode) = 0x4e; // the clock divided by 16, 8 bits, no parity, one stop bit
    io<uint16_t>(baud) = 18;
    io<uint16_t>(control) = open;
    on_interrupt(Irq::Serial, serve);
}

void serve() {
    for (uint32_t left = fifo_size; left && io<uint32_t>(status) & has_byte; --left)
        handlers.receive(io<uint8_t>(data));
    bool may_have_more = true;
    for (uint8_t byte; may_have_more && io<uint32_t>(status) & has_room;)
        if ((may_have_more = handlers.next(byte))) io<uint8_t>(data) = byte;
    // A condition that still holds raises the interrupt again.
    io<uint16_t>(control) = open | acknowledges | (may_have_more ? interrupts_for_room : 0);
}

} // namespace nugget::cable
