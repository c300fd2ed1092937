#include "epok/drivers/audio/music.hpp"

#include "epok/audio/music.hpp"
#include "epok/drivers/audio/volume.hpp"
#include "epok/drivers/storage/disc.hpp"
#include "nugget/spu.hpp"
#include "nugget/xa.hpp"

namespace epok {
namespace {

/// A row of the table that the build makes, with blocks counted from the start of MUSIC.XA.
struct Track {
    uint32_t id;
    nugget::xa::Track place;
};

/// Ends with an id of zero.
extern "C" const Track epok_tracks[];

uint32_t music_block;
uint32_t changes_seen;

void start() {
    nugget::spu::start();
    if (!epok_tracks[0].id) return; // a game without music may have no disc
    music_block = disc::locate("MUSIC.XA");
    nugget::xa::start();
}

void change_track() {
    for (const Track* track = epok_tracks; track->id; ++track) {
        if (track->id != music::state.track.key()) continue;
        const auto [first, end, channel] = track->place;
        nugget::xa::play({music_block + first, music_block + end, channel}, music::state.looping,
                         music::state.position);
        return;
    }
    nugget::xa::stop();
}

void follow_state() {
    music::State& state = music::state;
    if (changes_seen != state.changes) change_track();
    changes_seen = state.changes;
    state.position = nugget::xa::progress();
    nugget::xa::set_paused(state.paused);
    nugget::spu::set_cd_volume(attenuated(nugget::spu::full_volume, state.volume));
}

} // namespace

constinit const Driver music_driver{.start = start, .after_tick = follow_state};

} // namespace epok
