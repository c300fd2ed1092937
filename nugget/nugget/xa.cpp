#include "nugget/xa.hpp"

#include "nugget/cd.hpp"
#include "nugget/clock.hpp"
#include "nugget/interrupts.hpp"

namespace nugget::xa {
namespace {

using cd::Command;
using cd::Reply;

// Each step is one command. `Following` is repeated for as long as the music plays.
enum class Step : uint8_t { Idle, Mode, Filter, Locating, Starting, Following, Pausing };

constexpr uint32_t file_number = 1;
constexpr uint32_t interleave = 8;
// In sectors. The drive's first report after a seek is well within this of where it was sent.
constexpr uint32_t landing_zone = 32;
// Vertical blanks without a sign of progress, after which the drive is told everything again.
constexpr uint32_t patience = 240;

Track track;
uint32_t position;
bool looping, playing, paused, must_seek;
Step step;
// Whether the drive has been seen where it was sent. Until then it may report where it was before.
bool arrived;
uint32_t waited;

void begin(Step next) {
    step = next;
    switch (step) {
    case Step::Idle: break;
    case Step::Mode:
        must_seek = arrived = false;
        waited = 0;
        cd::send(Command::set_mode, cd::double_speed | cd::play_xa | cd::filter_xa, 1);
        break;
    case Step::Filter: cd::send(Command::set_filter, file_number | track.channel << 8, 2); break;
    case Step::Locating: cd::send(Command::set_location, cd::time_of(position), 3); break;
    case Step::Starting: cd::send(Command::read_in_real_time); break;
    case Step::Following: cd::send(Command::get_location); break;
    case Step::Pausing:
        waited = 0;
        cd::send(Command::pause);
        break;
    }
}

void follow(uint32_t block) {
    if (block <= position || (!arrived && block > position + landing_zone)) return;
    position = block;
    arrived = true;
    waited = 0;
    // One row later, the last sector has been heard as well as read.
    if (block < track.end_block + interleave) return;
    position = track.first_block;
    playing = looping;
    must_seek = true;
}

bool is_wanted() { return playing && !paused; }

void on_blank() {
    if (step == Step::Idle) return is_wanted() ? begin(Step::Mode) : void();
    const Reply reply = cd::poll();
    const bool timed_out = ++waited > patience;
    const Reply::Kind awaited = step == Step::Pausing ? Reply::completed : Reply::accepted;
    if (reply.kind != awaited && reply.kind != Reply::failed && !timed_out) return;

    if (step == Step::Pausing) {
        // A drive that is seeking refuses to pause.
        if (reply.kind == Reply::failed && !timed_out) return cd::send(Command::pause);
        return begin(Step::Idle);
    }
    if (step == Step::Following && reply.kind == awaited && !must_seek) {
        follow(cd::block_at(reply.bytes));
    }
    if (!is_wanted()) return begin(Step::Pausing);
    if (must_seek || timed_out) return begin(Step::Mode);
    // Nor does it know its location while it seeks, which is no reason to start again.
    if (step == Step::Following) return begin(step);
    begin(reply.kind == Reply::failed ? Step::Mode : Step(uint8_t(step) + 1));
}

} // namespace

void start() { on_vblank(on_blank); }

void play(const Track& next, bool again, uint32_t from) {
    CriticalSection section;
    track = next;
    const bool has_ended = from != 0 && from >= next.end_block - next.first_block;
    position = next.first_block + (has_ended ? 0 : from);
    looping = again;
    playing = looping || !has_ended;
    must_seek = true;
}

uint32_t progress() {
    CriticalSection section;
    return playing ? position - track.first_block : UINT32_MAX;
}

void set_paused(bool halt) {
    CriticalSection section;
    paused = halt;
}

void stop() {
    CriticalSection section;
    playing = looping = false;
}

bool is_drive_free() {
    CriticalSection section;
    return step == Step::Idle;
}

} // namespace nugget::xa
