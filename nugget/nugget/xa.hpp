// Music that the CD drive decodes by itself.
//
// An XA file interleaves the sectors of up to eight streams. The drive plays those of one channel
// straight into the SPU, at no cost in RAM or CPU time, but cannot read data meanwhile, and neither
// stops nor loops at a stream's end. So the vertical blank's interrupt gives it its commands and
// follows its position, and a slow frame never holds the music up.
#pragma once

#include <stdint.h>

namespace nugget::xa {

/// A stream in file 1 that takes every eighth sector. Some silence must follow it.
struct Track {
    uint32_t first_block;
    uint32_t end_block;
    uint32_t channel;
};

/// Takes charge of a drive that has been reset.
void start();

/// Plays a track in place of any other, from its beginning or from an earlier `progress`.
void play(const Track& track, bool looping, uint32_t from = 0);

/// How many blocks of the track have gone by. Once it has ended, that is more than any track has.
uint32_t progress();

/// Halts the music where it is, or lets it go on from there.
void set_paused(bool paused);

/// Ends the music.
void stop();

/// Whether data can be read, which it can a few video frames after the music is paused.
bool is_drive_free();

} // namespace nugget::xa
