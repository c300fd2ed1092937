//! What reaches the GPU and the television.

use std::collections::BTreeSet;
use std::fs;

use object::{Object, ObjectSymbol};
use psxtask_emu::{Boot, Button, Console, Launch, Pace, Pad, Session};
use psxtask_testkit::Game;

use crate::{game, start};

/// The length and the first command of each packet of the list that was last sent to the GPU.
fn packets(console: &mut Console, first: u32) -> BTreeSet<(u32, u32)> {
    let ram = console.read(0, 2 << 20).unwrap();
    let word =
        |address: u32| u32::from_le_bytes(ram.as_chunks().0[address as usize % ram.len() / 4]);
    let next = |&address: &u32| Some(word(address) & 0xff_ffff).filter(|&next| next != 0xff_ffff);
    let list = std::iter::successors(Some(first), next).take(100_000);
    list.map(|address| (word(address) >> 24, word(address + 4) >> 24)).collect()
}

#[test]
fn no_packet_of_the_examples_is_longer_than_14_words() {
    const TEXTURED_POLYGON: u32 = 0x24;
    const SPRITE: u32 = 0x64;
    // The showcase has fog, clipped and subdivided faces, particles and text; the other has tiles.
    let runs = [("showcase", "main", TEXTURED_POLYGON), ("platformer", "meadow", SPRITE)];
    for (example, scene, expected) in runs {
        let game = Game::copy_of(env!("CARGO_BIN_EXE_test-xtask"), &format!("examples/{example}"));
        let executable = game.build();
        let elf = fs::read(executable.with_extension("elf")).unwrap();
        let elf = object::File::parse(&*elf).unwrap();
        let mut symbols = elf.symbols();
        let preamble = symbols.find(|symbol| symbol.name().unwrap().contains("8preamble")).unwrap();

        let cue = executable.with_extension("cue");
        let content = if cue.exists() { cue } else { executable.clone() };
        let boot = Boot { content, ..Boot::executable(&executable) };
        let mut launch = Launch::new(boot, &executable.with_extension("json")).unwrap();
        launch.first_scene = launch.scene_index(scene).unwrap();
        let mut session = Session::start(&launch, drop).unwrap();
        session.hold(0, Pad::holding(&[Button::Up, Button::Right]));
        let mut seen = BTreeSet::new();
        for _ in 0..4 {
            session.step(20).unwrap();
            session.present().unwrap();
            seen.extend(packets(session.console(), preamble.address() as u32));
        }
        let is_expected = |&(words, command): &(u32, u32)| words > 0 && command & 0xe4 == expected;
        assert!(seen.iter().any(is_expected), "{example}: {seen:x?}");
        assert!(seen.iter().all(|&(words, _)| words <= 14), "{example}: {seen:x?}");
    }
}

fn crowd() -> Game {
    game()
        .file("assets/scripts/Crowd.hpp", include_str!("Crowd.hpp"))
        .scene("main", "[[actor]]\nclass = 'Actor3D'\ncomponent = [{ class = 'Crowd' }]\n")
}

#[test]
fn dropped_primitives_are_reported_with_their_count() {
    let game = crowd();
    let (mut session, log) = start(&game.build());
    session.set_pace(Pace::Real).unwrap();
    session.hold(0, Pad::holding(&[Button::Cross]));
    session.step(20).unwrap();
    // A rectangle takes 4 words, of the 44 Ki that the 3D scene has.
    let count = 12_000 - 44 * 1024 / 4;
    let expected = format!("a frame had too many primitives; left out so far: {count}");
    assert_eq!(log.try_iter().collect::<Vec<_>>(), [expected]);

    game.replace(
        "assets/scripts/Crowd.hpp",
        "using nugget::gpu::Rectangle;",
        "struct Rectangle : nugget::gpu::Rectangle { uint32_t more[12]; };",
    );
    game.run(&["psx"]).failed_with("a primitive has at most 14 words");
}

#[test]
fn a_release_game_that_halts_says_why() {
    let game = crowd();
    let executable = game.run(&["psx", "--release"]).succeeded().last_line().to_owned();
    let mut console = Console::boot(&Boot::executable(executable)).unwrap();
    console.set_pad(0, Pad::holding(&[Button::Start])).unwrap();
    console.run(30).unwrap();
    let white = console.picture().unwrap().find(|colour| colour.iter().all(|&part| part > 200));
    // The title is on the first line, and the reason on the second: an I, of dots of 2x2 pixels.
    let (title, reason): (Vec<_>, Vec<_>) = white.into_iter().partition(|&(_, y)| y < 40);
    let dots: BTreeSet<_> = reason.iter().map(|(x, y)| ((y - 52) / 2, (x - 16) / 2)).collect();
    let letter = [(0, 0), (0, 1), (0, 2), (1, 1), (2, 1), (3, 1), (4, 0), (4, 1), (4, 2)];
    assert!(!title.is_empty());
    assert_eq!(dots, letter.into());
}

#[test]
fn pal_is_centred_and_a_square_looks_square_on_its_television() {
    let scene = "[[actor]]\nclass = 'Actor3D'\nposition = [0, 0, 3]\n\
        component = [{ class = 'CameraComponent', properties = { background = [0, 0, 1] } }]\n\
        [[actor]]\nclass = 'Actor3D'\n\
        component = [{ class = 'MeshComponent', properties = { mesh = 'cube', unlit = true } }]\n";
    let mut game = game().scene("main", scene);
    // A television gives a PAL line 5/6 of the height of an NTSC one.
    for (video, line_height) in [("ntsc", 1.0), ("pal", 5.0 / 6.0)] {
        game.set(&format!("video = {video:?}"));
        let frame = game.play(2, "").picture;
        assert_eq!((frame.width, frame.height), (320, 240));
        assert_eq!(frame.find(|colour| colour == [0; 3]).len(), 0, "{video} has a border");
        let face = frame.find(|[red, ..]| red > 0);
        let ((left, top), (right, bottom)) = (face[0], face[face.len() - 1]);
        let (width, height) = ((right + 1 - left) as f64, (bottom + 1 - top) as f64 * line_height);
        assert!((width - height).abs() <= 2.0, "{video}: {width} by {height}");
        assert!((left + right).abs_diff(319) <= 2 && (top + bottom).abs_diff(239) <= 2);
    }
}
