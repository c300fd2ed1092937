// The cable's driver, on a model of the serial port.

#include <assert.h>
#include <stdio.h>

#include "nugget/cable.cpp"

using nugget::port;

constexpr uint32_t count = 101;
static uint32_t sent, received;

static void run_for(uint32_t byte_times) {
    for (; byte_times; --byte_times) {
        port.shift();
        if (port.interrupts()) port.handler();
        assert(!port.interrupts() && "the handler would run for ever");
    }
}

int main() {
    nugget::cable::start({[](uint8_t byte) { assert(byte == received++); },
                          [](uint8_t& byte) { return sent < count && (byte = sent++, true); }});
    // 8N1, with a factor of 16.
    assert(port.mode == 0x4e && 33'868'800 / (port.baud * 16) == 117'600);

    nugget::cable::serve();
    run_for(10);
    assert(sent == 0);

    port.is_plugged_in = true;
    run_for(count + 1);
    nugget::cable::serve();
    assert(received == count && !port.has_overrun);
    puts("done");
}
