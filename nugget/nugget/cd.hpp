// The CD drive, polled. Places on the disc are logical blocks, as ISO 9660 numbers them.
//
// The drive has a microcontroller of its own, behind four byte-wide registers. It takes one command
// at a time and answers milliseconds later, and holds back its next reply until the last has been
// acknowledged. A read announces 150 sectors a second and does not wait: its small buffer is
// overwritten if the CPU is late. Opening the lid fails whatever is under way.
#pragma once

#include <stdint.h>

namespace nugget::cd {

/// The bytes of data in a sector.
inline constexpr uint32_t sector_size = 2048;

/// Called about 150 times a second during a long wait, with the sectors that have been read. It
/// should return within 5 ms: after a longer call the drive has to seek back.
using Progress = void (*)(uint32_t sectors);

/// Spins the disc up and aborts whatever the drive was doing. False if there is no disc to read.
bool reset(Progress progress);

/// Whether the lid is open, or has been since the last such call or `reset`.
bool has_lid_opened(Progress progress);

/// Reads `count` whole sectors to a word-aligned place, and leaves the drive paused. False if the
/// drive reported an error or fell silent; `reset` it before trying again.
bool read(uint32_t block, uint32_t count, void* destination, Progress progress);

/// The controller's commands.
enum class Command : uint8_t {
    get_status = 0x01,
    set_location = 0x02,
    read_with_retries = 0x06,
    pause = 0x09,
    initialise = 0x0a,
    unmute = 0x0c,
    set_filter = 0x0d,
    set_mode = 0x0e,
    get_location = 0x10,
    read_in_real_time = 0x1b,
};

/// The bits of `set_mode`.
enum Mode : uint8_t {
    filter_xa = 0x08,
    with_headers = 0x20,
    play_xa = 0x40,
    double_speed = 0x80,
};

/// What the controller has to say. Every command is accepted or fails; `pause` and `initialise`
/// then complete, and a read announces each sector.
struct Reply {
    enum Kind : uint8_t { none, sector, completed, accepted, ended, failed } kind;
    uint8_t bytes[8];
};

/// Sends a command with `count` parameters, the first in the lowest byte of `parameters`.
void send(Command command, uint32_t parameters = 0, uint32_t count = 0);

/// Takes the next reply, without waiting for one. A sector that it announces can then be read.
Reply poll();

/// The three parameters of `set_location`: the minute, second and frame of a block, in BCD.
uint32_t time_of(uint32_t block);

/// The block whose time starts at `bytes`.
uint32_t block_at(const uint8_t* bytes);

} // namespace nugget::cd
