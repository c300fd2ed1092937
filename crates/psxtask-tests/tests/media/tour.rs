//! A game that is larger than the console's memory, from its image in both emulators.

use camino::Utf8Path;
use psxtask_assets::card;
use psxtask_emu::Pace;
use psxtask_testkit::Game;

use crate::tones::{Heard, add_sound, sine};
use crate::{actor_with, cards, from_disc, game, mednafen, power_on};

/// The tour's scenes: the large ones once each, and then round the two small ones.
const LARGE_SCENES: usize = 7;
const SCENES: usize = LARGE_SCENES + 2;
const MUSIC_HERTZ: u32 = 600;

fn clip_hertz(scene: usize) -> u32 {
    1_200 + 300 * scene as u32
}

/// Each scene has its own colour, of 15 bits.
fn colour(scene: usize) -> u16 {
    0x4210 + scene as u16 * 0x3e1
}

/// A 16-bit TIM file of one colour.
fn texture(colour: u16, side: u32) -> Vec<u8> {
    let header = [0x10, 2, 12 + 2 * side * side, 0, side << 16 | side].map(u32::to_le_bytes);
    [header.as_flattened(), &colour.to_le_bytes().repeat((side * side) as usize)].concat()
}

/// Writes a scene with four textures, a mesh, a clip of its own pitch and the shared music.
fn add_scene(game: &Game, index: usize) {
    let (side, clip_ticks) = if index < LARGE_SCENES { (256, 970) } else { (16, 40) };
    let next = if index + 1 < SCENES { index + 1 } else { LARGE_SCENES };
    let mut scene =
        format!("script = {{ class = \"Tour\", properties = {{ next_scene = {next} }} }}\n");
    for n in 0..4 {
        let path = format!("assets/{index}-{n}.tim");
        // Equal textures would share their bytes, so the last texel tells each from the others.
        let mut bytes = texture(colour(index), side);
        *bytes.iter_mut().nth_back(1).unwrap() ^= n as u8;
        game.write(&path, bytes);
        game.write(&format!("{path}.toml"), "depth = 16");
        scene += &format!(
            "[[actor]]\nname = \"image{n}\"\nclass = \"UIActor\"\nrect_position = [{}, 0]\n\
             rect_size = [80, 100]\n[[actor.component]]\nclass = \"ImageComponent\"\n\
             properties = {{ texture = {path:?} }}\n",
            80 * n
        );
    }
    // Ending in silence spares the cooker a resampling.
    let tick = sine(clip_hertz(index), 0.3, 1, 44_100);
    let clip = format!("assets/{index}.wav");
    add_sound(game, &clip, &[tick.repeat(clip_ticks), vec![0; 64]].concat(), 44_100);
    scene +=
        &actor_with("clip", "AudioComponent", &format!("clip = {clip:?}, play_on_start = true"));
    scene += &actor_with("music", "MusicComponent", "track = \"assets/theme.wav\"");
    scene += &actor_with("mesh", "MeshComponent", "mesh = \"sphere\"");
    game.write(&format!("assets/scenes/scene{index}.toml"), scene);
}

/// Watches the first change of scene, which follows tick 60.
fn assert_fade_and_bar(executable: &Utf8Path) {
    let (mut session, _) = power_on(executable, from_disc(executable, card::blank()));
    session.step(60).unwrap();
    session.set_pace(Pace::Real).unwrap();
    let full = session.picture().unwrap().pixel(280, 50)[0];
    let mut after = |frames: u32| {
        (0..frames).for_each(|_| session.play_frame().unwrap());
        let picture = session.console().picture().unwrap();
        let bar = (0..320).filter(|&x| picture.pixel(x, 200)[0] > 100).count();
        (picture.pixel(280, 50)[0], bar)
    };
    let [fading, early, late] = [8, 60, 30].map(&mut after);
    assert!((1..full).contains(&fading.0), "{fading:?} after {full}");
    assert!(early.0 == 0 && (1..late.1).contains(&early.1), "{early:?}, then {late:?}");
}

#[test]
fn a_game_of_six_megabytes_tours_its_scenes_saves_and_loads_in_both_emulators() {
    let script = include_str!("scripts/Tour.lua");
    let game = game().settings("lua_profile = 2").script("Tour", script);
    // In Mednafen, a load interrupts this track in its very last sector.
    let theme = sine(MUSIC_HERTZ, 0.3, 1, 37_800).repeat(10 * 60);
    add_sound(&game, "assets/theme.wav", &theme, 37_800);
    (0..SCENES).for_each(|index| add_scene(&game, index));
    let executable = game.build();
    let scenes = executable.with_file_name("data").read_dir_utf8().unwrap().flatten();
    assert!(scenes.map(|file| file.metadata().unwrap().len()).sum::<u64>() >= 6 << 20);

    let (mut session, log) = power_on(&executable, from_disc(&executable, card::blank()));
    session.set_pace(Pace::Real).unwrap();
    session.step(21).unwrap();
    for change in 0..=50 {
        let scene = if change < SCENES { change } else { LARGE_SCENES + (change + 1) % 2 };
        let heard = Heard::step(&mut session, 38);
        assert!(!heard.spans(MUSIC_HERTZ).is_empty(), "no music after change {change}");
        assert!(!heard.spans(clip_hertz(scene)).is_empty(), "no clip in scene {scene}");
        if change < SCENES {
            let shown =
                session.picture().unwrap().pixel(280, 50).map(|channel| u16::from(channel >> 3));
            assert_eq!(shown, [0, 5, 10].map(|shift| colour(scene) >> shift & 31), "scene {scene}");
        }
        // These two ticks hold the load. The drive takes three seconds over a large scene.
        let load = Heard::step(&mut session, 2);
        if change + 1 < LARGE_SCENES {
            let music = load.spans(MUSIC_HERTZ);
            assert!(
                load.ticks() > 180 && music.iter().all(|span| span.start + span.ticks < 15),
                "{music:?}"
            );
        }
    }
    session.step(60).unwrap();
    let saved = |card: &[u8]| cards::values(cards::files(card)["BASLUS-00000GAME"]);
    let card = session.console().card().unwrap();
    assert_eq!(saved(&card), [50, 1]);
    assert_eq!(log.try_iter().collect::<Vec<_>>(), [""; 0]);

    let (mut session, _) = power_on(&executable, from_disc(&executable, card));
    session.step(125).unwrap();
    assert_eq!(saved(&session.console().card().unwrap()), [50, 2]);

    assert_fade_and_bar(&executable);

    let music = mednafen::play_until_saved(&game, &[50, 1]).spans(MUSIC_HERTZ);
    assert!(music.len() > 50, "the music did not go on after every change: {music:?}");
    mednafen::play_until_saved(&game, &[50, 2]);

    game.write("assets/scripts/Tour.lua", script.replace("< 50", "< 51"));
    let rebuilt = game.run(&["psx", "--explain"]).succeeded().stderr;
    assert!(rebuilt.contains("write the disc image") && !rebuilt.contains("cook"), "{rebuilt}");
}
