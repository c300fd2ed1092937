// The emulator's card cannot be pulled out. Slowing the bus until no byte is acknowledged in time
// looks the same to the driver.

#include "nugget/clock.hpp"
#include "nugget/io.hpp"

volatile bool card_is_out;

namespace {

void set_baud_divider() { nugget::io<uint16_t>(0x1f80104e) = card_is_out ? 0x4000 : 0x88; }

[[gnu::constructor]] void watch() { nugget::on_vblank(set_baud_divider); }

} // namespace
