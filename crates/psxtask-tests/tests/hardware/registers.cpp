// What the drivers write to the registers, read from the trace of traced_io.hpp.

#include "check.hpp"
#include "nugget/cd.hpp"
#include "nugget/clock.hpp"
#include "nugget/gpu.hpp"
#include "nugget/io.hpp"
#include "nugget/serial.hpp"

using namespace nugget;

namespace {

/// Where in the trace this was written, counted from 1, or else 0.
uint32_t place_of(uint32_t address, uint32_t value) {
    barrier();
    for (uint32_t i = 0; i < traced; ++i) {
        if (trace[i].address == address && trace[i].value[0] == value) return i + 1;
    }
    return 0;
}

void check_display(gpu::Video video, uint32_t left, uint32_t middle) {
    traced = 0;
    gpu::start(video);
    check(place_of(0x1f801814, 6 << 24 | left | (left + 2560) << 12));
    check(place_of(0x1f801814, 7 << 24 | (middle - 120) | (middle + 120) << 10));
}

} // namespace

int main() {
    start_clock();
    check(place_of(0x1f801128, 0xfffe));

    check_display(gpu::Video::ntsc, 600, 0x88);
    check_display(gpu::Video::pal, 624, 0xa3);

    traced = 0;
    check(cd::poll().kind == cd::Reply::sector);
    const uint32_t request = place_of(0x1f801803, 0x80),
                   acknowledgement = place_of(0x1f801803, 0x1f);
    check(request && request < acknowledgement);

    traced = 0;
    serial::write_line("ok");
    check(traced == 3 && place_of(0x1f802080, 'o') == 1 && place_of(0x1f802080, 'k') == 2 &&
          place_of(0x1f802080, '\n') == 3);
    return failed_line;
}
