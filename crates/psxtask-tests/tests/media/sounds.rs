//! Clips, heard through the emulator.

use psxtask_testkit::MODES;

use crate::tones::{Heard, Span, add_sound, sine};
use crate::{actor_with, game};

/// The amplitude of the sources. Four at once do not clip.
const AMPLITUDE: f32 = 0.24;
/// The core plays everything at three quarters, to leave its resampler some headroom.
const CORE_GAIN: f32 = 0.75;

fn speaker(name: &str, clip: &str, properties: &str) -> String {
    actor_with(name, "AudioComponent", &format!("clip = \"assets/{clip}\", {properties}"))
}

#[track_caller]
fn assert_volumes(spans: &[Span], volumes: [f32; 2]) {
    let is_right =
        |(level, volume): (&f32, f32)| (level / AMPLITUDE / CORE_GAIN - volume).abs() < 0.06;
    assert!(spans[0].levels.iter().zip(volumes).all(is_right), "{spans:?} is not at {volumes:?}");
}

#[test]
fn each_kind_of_file_plays_and_the_builtins_work_in_every_mode() {
    let scene = [
        speaker("wav", "a.wav", "play_on_start = true"),
        speaker("ogg", "b.ogg", "play_on_start = true, volume = 0.5"),
        speaker("flac", "c.flac", "play_on_start = true, pan = -1"),
        speaker("mp3", "d.mp3", "play_on_start = true, pitch = 2, pan = 0.5"),
        speaker("speaker", "loop.wav", "looping = true"),
        "[[actor]]\nclass = \"Actor3D\"\nposition = [8, 0, -6]\n\
         [[actor.component]]\nclass = \"AudioComponent3D\"\n\
         properties = { clip = \"assets/far.wav\", play_on_start = true }\n"
            .into(),
        "[[actor]]\nname = \"script\"\nclass = \"Builtins\"\n\
         properties = { speaker = \"speaker\", other_clip = \"assets/other.wav\" }\n\
         [[actor.component]]\nclass = \"AudioComponent\"\n\
         properties = { clip = \"assets/last words.wav\" }\n"
            .into(),
    ];
    let mut game = game()
        .script("Builtins", include_str!("scripts/Builtins.lua"))
        .scene("main", &scene.concat());
    for (name, hertz, ticks, rate) in [
        ("a.wav", 600, 10, 48_000),
        ("b.ogg", 900, 15, 44_100),
        ("c.flac", 1_200, 20, 22_050),
        ("d.mp3", 750, 24, 32_000),
        ("loop.wav", 1_800, 2, 44_100),
        ("far.wav", 2_700, 10, 44_100),
        ("other.wav", 2_100, 3, 44_100),
        ("last words.wav", 2_400, 18, 44_100),
    ] {
        add_sound(&game, &format!("assets/{name}"), &sine(hertz, AMPLITUDE, ticks, rate), rate);
    }

    for mode in MODES {
        game.set_mode(mode);
        let (heard, _) = Heard::play(&game, 90);
        let origin = heard.spans(600)[0].start;
        assert_volumes(&heard.expect(600, origin, &[(0, 10)]), [1.0, 1.0]);
        assert_volumes(&heard.expect(900, origin, &[(0, 15)]), [0.5, 0.5]);
        assert_volumes(&heard.expect(1_200, origin, &[(0, 20)]), [1.0, 0.0]);
        assert_volumes(&heard.expect(1_500, origin, &[(0, 12)]), [0.5, 1.0]);
        // At 10 m four fifths of the fade are left, squared, and it is four fifths to the right.
        assert_volumes(&heard.expect(2_700, origin, &[(0, 10)]), [0.64 * 0.4, 0.64]);
        heard.expect(1_800, origin, &[(30, 15)]);
        heard.expect(2_100, origin, &[(50, 10)]);
        heard.expect(2_400, origin, &[(60, 18)]);
    }
}

#[test]
fn sounds_pause_loop_end_and_run_out_of_voices() {
    let scene = [
        "script = { class = \"Playback\", properties = { paused = \"paused\", \
         sustained = \"sustained\", humming = \"humming\", quiet = \"assets/quiet.wav\" } }\n"
            .into(),
        speaker("paused", "once.wav", "play_on_start = true"),
        speaker("sustained", "note.wav", "play_on_start = true, looping = true"),
        speaker("humming", "hum.wav", "play_on_start = true, looping = true"),
    ];
    let game = game()
        .settings("lua_profile = 2")
        .script("Playback", include_str!("scripts/Playback.lua"))
        .scene("main", &scene.concat())
        .file("assets/note.wav.toml", "loop = [4410, 11760]");
    let tone = |hertz, ticks| sine(hertz, AMPLITUDE, ticks, 44_100);
    add_sound(&game, "assets/once.wav", &tone(600, 20), 44_100);
    let note = [tone(900, 6), tone(1_200, 10), tone(1_500, 8)].concat();
    add_sound(&game, "assets/note.wav", &note, 44_100);
    add_sound(&game, "assets/hum.wav", &tone(1_800, 1), 44_100);
    add_sound(&game, "assets/quiet.wav", &tone(2_100, 30), 44_100);

    let (heard, played) = Heard::play(&game, 100);
    let origin = heard.spans(600)[0].start;
    heard.expect(600, origin, &[(0, 10), (20, 10)]);
    // The intro, then four turns of the loop around `pause_all`, and then the tail.
    heard.expect(900, origin, &[(0, 6)]);
    heard.expect(1_200, origin, &[(6, 34), (50, 6)]);
    heard.expect(1_500, origin, &[(56, 8)]);
    heard.expect(1_800, origin, &[(0, 10), (20, 20), (50, 10)]);
    assert_volumes(&heard.expect(2_100, origin, &[(80, 10)]), [24.0 * 0.04; 2]);

    let script = played.actors().iter().find(|actor| actor["class"] == "Playback").unwrap();
    assert!(script["properties"]["ticks_playing"].as_i64().unwrap().abs_diff(31) <= 1, "{script}");
    assert_eq!(script["properties"]["dropped"], 6);
    assert!(played.log.contains("all 24 voices are busy"), "{}", played.log);
    assert_eq!(game.play(100, "").state, played.state, "the pace changed what scripts saw");
}

#[test]
fn a_scene_over_its_sound_budget_names_the_largest_clips() {
    let game = game().scene("main", &speaker("a", "long.wav", "volume = 1"));
    add_sound(&game, "assets/long.wav", &vec![0; 21 * 44_100], 44_100);
    let refusal = game.run(&["psx"]).failed_with("over its sound RAM budget");
    assert!(refusal.stderr.contains("529216 bytes  assets/long.wav"), "{}", refusal.stderr);
}
