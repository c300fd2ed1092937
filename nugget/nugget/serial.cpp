#include "nugget/serial.hpp"

#include "nugget/io.hpp"

namespace nugget::serial {
namespace {

constexpr uint32_t data = 0x1f801050;
constexpr uint32_t status = 0x1f801054;
constexpr uint32_t mode = 0x1f801058;
constexpr uint32_t control = 0x1f80105a;
constexpr uint32_t baud = 0x1f80105e;

constexpr uint32_t ready_to_send = 0x001;
constexpr uint32_t clear_to_send = 0x100;

constexpr uint32_t redux_stdout = 0x1f802080;
#ifdef NUGGET_PCSX_REDUX
constexpr bool is_for_redux = true;
#else
constexpr bool is_for_redux = false;
#endif

bool started;

void start() {
    io<uint16_t>(control) = 0x40; // reset
    io<uint16_t>(mode) = 0x4d;    // the clock undivided, 8 bits, no parity, one stop bit
    io<uint16_t>(baud) = 33'868'800 / 115'200;
    io<uint16_t>(control) = 0x23; // send, with DTR and RTS on
    started = true;
}

bool put(char character) {
    // Several characters' time: a port that takes longer has been unplugged.
    for (int tries = 100; tries && io<uint32_t>(status) & clear_to_send; --tries, idle()) {
        if (!(io<uint32_t>(status) & ready_to_send)) continue;
        io<uint8_t>(data) = character;
        return true;
    }
    return false;
}

} // namespace

void write_line(const char* line) {
    if (is_for_redux) {
        while (*line) io<uint8_t>(redux_stdout) = *line++;
        io<uint8_t>(redux_stdout) = '\n';
        return;
    }
    if (!started) start();
    while (*line && put(*line)) ++line;
    if (put('\r')) put('\n');
}

} // namespace nugget::serial
