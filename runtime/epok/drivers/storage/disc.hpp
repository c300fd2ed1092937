// The game's disc.
//
// The drive is slow and fallible: a seek takes up to 300 ms, dirt spoils a sector, and the player
// can open the lid at any moment. A read that fails is tried again, and in the end stops the game
// with a message. With the lid open, it asks for the disc and waits.
#pragma once

#include "nugget/cd.hpp"

namespace epok::disc {

/// Part of a file, as the build describes it.
struct Extent {
    /// Counted from the start of the file.
    uint32_t block;
    uint32_t sectors;
    /// Starting from zero, for each word: rotate left by one bit, and add the word.
    uint32_t checksum;
};

/// The first block of a file in the root directory.
uint32_t locate(const char* file);

/// Reads part of a file to a word-aligned place. Music pauses until the end of the tick, by when
/// a new scene has chosen its track.
void read(const char* file, const Extent& extent, uint32_t* destination,
          nugget::cd::Progress progress);

} // namespace epok::disc
