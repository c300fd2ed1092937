// The memory card in the first slot, a sector at a time.
//
// A card is 128 KiB of flash memory on the pads' serial bus. A sector takes about 10 ms to cross
// it, during which the CPU is free. After a write the card is still programming its flash: a slow
// one fails or gives stale data unless it is left alone for a video frame, and it reports an error
// only in its reply to the next command. So a read takes one video frame here, and a write two.
#pragma once

#include <stdint.h>

namespace nugget::card {

/// The bytes in each of a card's 1,024 sectors.
inline constexpr uint32_t sector_size = 128;

/// Called from an interrupt when a read or a write has ended. It may start the next. One fails if
/// there is no card, if it falls silent, or if anything in its reply is wrong.
using Finished = void (*)(bool succeeded);

/// Starts reading a sector. `destination` is written only if that succeeds.
void read(uint32_t sector, uint8_t* destination, Finished finished);

/// Starts writing a sector, from a copy of `source`.
void write(uint32_t sector, const uint8_t* source, Finished finished);

} // namespace nugget::card
