#include "epok/drivers/audio/sound.hpp"

#include "epok/audio/voices.hpp"
#include "epok/drivers/audio/volume.hpp"
#include "nugget/spu.hpp"

namespace epok {
namespace {

namespace spu = nugget::spu;
using audio::voices;

void upload_clips() {
    // The last scene's voices must not run into the new data.
    spu::key_off(spu::all_voices);
    for (uint32_t index = 0; index < voices.count; ++index) spu::set_levels(index, 0, 0, 0);
    for (const Asset& asset : assets::all()) {
        if (asset.kind != AssetKind::AudioClip) continue;
        const auto* clip = asset.data<audio::Clip>();
        spu::upload(asset.sound_address(), clip + 1, asset.size - sizeof *clip);
    }
}

void follow(uint32_t index, const audio::Voice& voice) {
    const audio::Mix& mix = voice.mix;
    const uint32_t step = voice.step();
    // A held voice would go on giving its last sample.
    const uint32_t volume = step ? attenuated(spu::full_volume, mix.volume) : 0;
    spu::set_levels(index, step, attenuated(volume, 1 - mix.pan), attenuated(volume, 1 + mix.pan));
    const uint32_t after_loop = mix.looping ? voice.clip().loop_start : voice.clip().loop_end;
    spu::set_start(index, voice.asset->sound_address() + voice.start_offset);
    spu::set_repeat(index, voice.asset->sound_address() + after_loop);
}

void follow_voices() {
    for (uint32_t index = 0; index < voices.count; ++index) {
        if (voices.all[index].asset) follow(index, voices.all[index]);
    }
    if (const uint32_t silenced = voices.stopped & ~voices.started) spu::key_off(silenced);
    if (voices.started) spu::key_on(voices.started);
    voices.started = voices.stopped = 0;
}

} // namespace

constinit const Driver sound_driver{
    .start = spu::start, .load_scene = upload_clips, .after_tick = follow_voices};

} // namespace epok
