// The sound processor: 24 voices that play ADPCM from 512 KiB of RAM of its own.
//
// A sample is a run of 16-byte blocks, whose flags say where it ends and loops. The SPU mixes the
// voices and the CD drive's sound 44,100 times a second, and looks at its registers only that
// often. The CPU cannot address its RAM: samples go there by DMA.
#pragma once

#include <stdint.h>

namespace nugget::spu {

/// A bit for each voice.
inline constexpr uint32_t all_voices = 0xffffff;
/// The loudest volume.
inline constexpr uint32_t full_volume = 0x3fff;

/// Switches the SPU on, with every voice silent. Calling it again changes nothing.
void start();

/// Copies word-aligned data to sound RAM. The address and the size are multiples of 64, and the
/// address is at least 0x1040: the hardware and the idle voices use what lies below.
void upload(uint32_t address, const void* data, uint32_t size);

/// Sets where a voice begins at its next `key_on`.
void set_start(uint32_t voice, uint32_t address);

/// Sets where a voice goes after a block that has the end flag.
void set_repeat(uint32_t voice, uint32_t address);

/// Sets a voice's speed and volumes, at once. A pitch of 4096 plays 44,100 samples a second, 0x3fff
/// is the highest, and 0 holds the voice where it is.
void set_levels(uint32_t voice, uint32_t pitch, uint32_t left, uint32_t right);

/// Starts the voices whose bits are set.
void key_on(uint32_t voices);

/// Fades out the voices whose bits are set, within 2 ms.
void key_off(uint32_t voices);

/// Sets how loud the CD drive's sound is.
void set_cd_volume(uint32_t volume);

} // namespace nugget::spu
