#include "epok/audio/music.hpp"

#include "epok/core/system.hpp"
#include "epok/drivers/audio/music.hpp"

namespace epok {
namespace music {

constinit State state;

namespace {

constinit System system{
    .name = "music", .stage = Stage::Audio, .driver = EPOK_DRIVER(music_driver)};

void change(MusicRef track, bool looping) {
    system.enable();
    state = {track, state.volume, looping, false, state.changes + 1};
}

} // namespace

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
}

} // namespace epok
