#include "epok/audio/music.hpp"

#include "epok/core/reload.hpp"
#include "epok/core/system.hpp"
#include "epok/drivers/audio/music.hpp"

namespace epok {
namespace music {

constinit State state;

namespace {

constinit System system{
    .name = "music", .stage = Stage::Audio, .driver = EPOK_DRIVER(music_driver)};

void restore(State& before) {
    if (before.changes == 0 && state.changes != 0) return;
    before.changes = state.changes + (before.changes != 0);
    before.source = reload::successor(before.source);
    // An edit of the component's track or of its volume is heard at once.
    if (const MusicComponent* source = before.source.get()) {
        if (source->track != before.track) before.position = 0;
        if (before.volume == before.source_volume) before.volume = source->volume;
        before.source_volume = source->volume;
        before.track = source->track;
        before.looping = source->looping;
    }
    system.enable();
    state = before;
}

} // namespace

EPOK_KEPT(music) = reload::variable<restore>(state);

static void change(MusicRef track, bool looping) {
    reload::keep(epok_kept_music);
    system.enable();
    state = {track, state.volume, looping, false, state.changes + 1};
}

// A game that has tracks runs this as it starts, so that the driver finds them on the disc then,
// and not in the middle of a scene.
extern "C" void epok_prepare_music() { system.enable(); }

void play(MusicRef track) {
    if (state.looping && state.track == track) return resume();
    change(track, true);
}

void play_once(MusicRef track) { change(track, false); }

void stop() { change({}, false); }

} // namespace music

void MusicComponent::on_enable() {
    music::set_volume(volume);
    looping ? music::play(track) : music::play_once(track);
    music::state.source = this;
    music::state.source_volume = volume;
}

} // namespace epok
