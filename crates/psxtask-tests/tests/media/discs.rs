//! Games that play from a disc.

use std::fs;
use std::process::Command;

use camino::Utf8Path;
use psxtask_assets::card;
use psxtask_emu::{Pace, Session};
use psxtask_testkit::{Game, Outcome, Running};

use crate::tones::{Heard, add_sound, sine, wav};
use crate::{actor_with, from_disc, game, mednafen, power_on};

const SECTOR: usize = 2_352;

#[test]
fn music_loops_pauses_and_leaves_every_voice_free_under_both_video_standards() {
    let scene = actor_with("music", "MusicComponent", "track = \"assets/theme.wav\"")
        + "[[actor]]\nname = \"player\"\nclass = \"Player\"\n\
           properties = { jingle = \"assets/jingle.ogg\", effect = \"assets/effect.wav\" }\n";
    // 600 Hz and then 900 Hz on the left, and 1200 Hz on the right.
    let left = [600, 900].map(|hertz| sine(hertz, 0.4, 40, 48_000)).concat();
    let frames = left.into_iter().zip(sine(1_200, 0.4, 80, 48_000)).flat_map(<[i16; 2]>::from);
    let mut game = game()
        .settings("lua_profile = 2")
        .script("Player", include_str!("scripts/Player.lua"))
        .scene("main", &scene)
        .file("assets/theme.wav", wav(&frames.collect::<Vec<_>>(), 2, 48_000));
    add_sound(&game, "assets/jingle.ogg", &sine(1_500, 0.4, 30, 22_050), 22_050);
    add_sound(&game, "assets/effect.wav", &sine(1_800, 0.4, 20, 44_100), 44_100);

    let states = ["ntsc", "pal"].map(|video| {
        game.set(&format!("video = {video:?}"));
        let (heard, played) = Heard::play(&game, 300);
        let [first, second, right, jingle, effect] =
            [600, 900, 1_200, 1_500, 1_800].map(|hertz| heard.spans(hertz));
        let report = format!("{video}: {:#?}", [&first, &second, &right, &jingle, &effect]);
        assert!(first[0].ticks.abs_diff(40) <= 1 && second[0].ticks.abs_diff(40) <= 1, "{report}");
        assert!(first[0].levels[1] < 0.01 && right[0].levels[0] < 0.01, "{report}");
        // The second turn is cut in two by the pause, and goes on where it was, half as loud.
        let [_, before, after, ..] = first[..] else { panic!("{report}") };
        assert!((before.ticks + after.ticks).abs_diff(40) <= 6, "{report}");
        assert!(after.start >= before.start + before.ticks + 25, "{report}");
        assert!((after.levels[0] / before.levels[0] - 0.5).abs() < 0.03, "{report}");
        assert!(jingle.len() == 1 && jingle[0].ticks.abs_diff(30) <= 1, "{report}");
        assert!(effect[0].levels[0] > 0.25 && !played.log.contains("busy"), "{report}");
        played.state
    });
    assert_eq!(states[0], states[1]);
}

/// Two streamed scenes, each with a track of its own. The first leaves after 30 ticks, and the
/// second saves.
fn two_scenes() -> Game {
    let scene = |name: &str, next: u32| {
        format!("script = {{ class = \"Visit\", properties = {{ next_scene = {next} }} }}\n")
            + &actor_with("music", "MusicComponent", &format!("track = \"assets/{name}.wav\""))
    };
    let game = game()
        .settings("lua_profile = 2\nstream_scenes = true")
        .script("Visit", include_str!("scripts/Visit.lua"))
        .scene("main", &scene("main", 1))
        .scene("second", &scene("second", 0));
    add_sound(&game, "assets/main.wav", &sine(600, 0.3, 120, 37_800), 37_800);
    add_sound(&game, "assets/second.wav", &sine(900, 0.3, 120, 37_800), 37_800);
    game
}

#[test]
fn a_scenes_track_replaces_the_last_in_every_region() {
    let mut game = two_scenes();
    for (region, video, rate) in [("japan", "ntsc", 60.0), ("europe", "pal", 50.0)] {
        game.set(&format!("region = {region:?}\nvideo = {video:?}"));
        let executable = game.build();
        let (mut session, _) = power_on(&executable, from_disc(&executable, card::blank()));
        assert_eq!(session.console().frame_rate().unwrap().round(), rate);
        session.set_pace(Pace::Real).unwrap();
        let mut runs = vec![Heard::step(&mut session, 60)];
        if video == "pal" {
            runs.push(mednafen::play_until_saved(&game, &[1]));
        }
        for heard in runs {
            let (old, new) = (heard.spans(600), heard.spans(900));
            assert!(old.len() == 1 && new[0].start > old[0].start, "{region}: {old:?} {new:?}");
        }
    }
}

#[test]
fn watching_resumes_in_the_same_scene_from_the_new_disc() {
    let game = two_scenes();
    let arguments = ["play", "--watch", "--dump-state", "target/state.json"];
    let mut play = Running::start(game.command().args(arguments));
    play.wait_for_log("arrived");
    let scene = game.read("assets/scenes/second.toml").replace("second.wav", "main.wav");
    game.write(
        "assets/scenes/second.toml",
        scene + "[[actor]]\nname = \"tree\"\nclass = \"Actor3D\"",
    );
    play.wait_for("reloaded");
    play.terminate();
    assert_eq!(play.finish(), Some(0));
    let state = game.read("target/state.json");
    assert!(state.contains("\"second\"") && state.contains("\"tree\""), "{state}");
}

/// Overwrites, in place, the data of the sector that begins with `data`.
fn replace_sector(bin: &Utf8Path, data: &[u8], new_data: &[u8]) {
    let mut image = fs::read(bin).unwrap();
    let sector = image.chunks_mut(SECTOR).find(|sector| sector[24..].starts_with(data)).unwrap();
    sector[24..][..new_data.len()].copy_from_slice(new_data);
    fs::write(bin, image).unwrap();
}

#[test]
fn a_failed_read_is_tried_again_and_in_the_end_stops_the_game() {
    let game = two_scenes();
    let executable = game.build();
    let bin = executable.with_extension("bin");
    let scene = fs::read(executable.with_file_name("data/scene1.bin")).unwrap();
    let dirt = vec![0x5a; scene.len()];
    replace_sector(&bin, &scene, &dirt);

    let (mut session, log) = power_on(&executable, from_disc(&executable, card::blank()));
    let crash = session.step(40).unwrap_err().to_string();
    let expected = "cannot read SCENES.DAT from the disc: it is missing, dirty or damaged";
    assert!(crash.contains(expected), "{crash}");
    assert_eq!(log.try_iter().filter(|line| line.ends_with("trying again")).count(), 3);

    // This time the disc is wiped after the first failure.
    let (mut session, log) = power_on(&executable, from_disc(&executable, card::blank()));
    while log.try_recv().is_err() {
        session.play_frame().unwrap();
    }
    replace_sector(&bin, &dirt, &scene);
    session.set_pace(Pace::Real).unwrap();
    assert!(!Heard::step(&mut session, 30).spans(900).is_empty(), "the second scene has no music");
}

#[test]
fn with_the_lid_open_a_release_game_asks_for_its_disc_and_then_goes_on() {
    let game = two_scenes();
    let executable = game.run(&["psx", "--release"]).succeeded().last_line().to_owned();
    let executable = Utf8Path::new(&executable);
    let (mut session, log) = power_on(executable, from_disc(executable, card::blank()));
    session.set_pace(Pace::Real).unwrap();
    session.step(20).unwrap();
    let text_on_screen = |session: &mut Session| {
        session.console().picture().unwrap().find(|[red, ..]| red > 200).len()
    };

    // For longer than a dirty disc is tried, and than a game may hang.
    session.console().set_lid_open(true).unwrap();
    (0..12 * 60).for_each(|_| session.play_frame().unwrap());
    assert_eq!(
        Vec::from_iter(log.try_iter()),
        ["cannot read SCENES.DAT from the disc: the lid is open"]
    );
    assert!(text_on_screen(&mut session) > 500);

    session.console().set_lid_open(false).unwrap();
    assert!(!Heard::step(&mut session, 40).spans(900).is_empty(), "the second scene has no music");
    assert_eq!(text_on_screen(&mut session), 0);
}

#[test]
fn the_smallest_disc_can_be_burnt() {
    let game = game().scene("main", "");
    game.run(&["export", "--disc", "--out", "disc"]).succeeded();
    assert_eq!(fs::read(game.root().join("disc/game.bin")).unwrap().len(), 300 * SECTOR);
    let mut cdrdao = Command::new("cdrdao");
    cdrdao.args(["read-test", "game.cue"]).current_dir(game.root().join("disc"));
    let checked = Outcome::of(&mut cdrdao).succeeded();
    assert!(!checked.stderr.contains("WARNING"), "{}", checked.stderr);
}

#[test]
fn a_game_that_fits_plays_the_same_from_a_disc() {
    let game = game()
        .settings("lua_profile = 2")
        .script("Visit", include_str!("scripts/Visit.lua"))
        .scene("main", "script = { class = \"Visit\", properties = { next_scene = 1 } }")
        .scene("second", "script = \"Visit\"");
    let alone = game.play(40, "");
    assert!(!game.has("target/psx/game/native_cpp-dev/game.cue"));
    assert_eq!(alone.state["scene"], "second");
    assert_eq!(game.play_with(40, "", &["--disc"]).state, alone.state);
}

#[test]
fn an_exported_image_is_the_same_from_any_folder_and_follows_the_manifest() {
    let export = |game: &Game| {
        game.run(&["export", "--disc", "--out", "disc"]).succeeded();
        ["bin", "cue"].map(|end| fs::read(game.root().join(format!("disc/game.{end}"))).unwrap())
    };
    let mut game = two_scenes();
    assert!(export(&game) == export(&two_scenes()));

    game.set("title = \"Star Miner\"\nproduct_code = \"SCUS-12345\"\nlicense_data = \"mine.dat\"");
    game.write("mine.dat", [7; 12 * 2_336]);
    let [bin, _] = export(&game);
    let data = |block: usize| &bin[block * SECTOR + 24..][..2_048];
    assert_eq!(data(4), [7; 2_048]);
    assert!(data(16)[40..].starts_with(b"STAR_MINER "));
    assert!(data(23).starts_with(b"BOOT = cdrom:\\SCUS_123.45;1"));

    game.set("product_code = \"GAME-1\"");
    let line =
        1 + game.read("Cargo.toml").lines().position(|line| line.contains("GAME-1")).unwrap();
    game.run(&["psx"])
        .failed_with(&format!("Cargo.toml:{line}:16: `GAME-1` is not a product code"));
}
