//! The cube, from power-on to its picture.

use psxtask_emu::{Boot, Button, Launch, Pace, Pad, Session};
use serde_json::json;

use crate::{cube, cube_position};

/// A metre to the side, four metres away, with 60 degrees of view over 240 lines.
const ONE_METRE: f64 = 52.0 / 320.0;

#[test]
fn holding_right_moves_the_cube_alike_at_both_frame_rates() {
    let mut game = cube();
    let runs = [60, 30].map(|rate| {
        game.set(&format!("frame_rate = {rate}"));
        // Sound makes the run keep a console's pace.
        game.play_with(31, "2 0 Right", &["--audio", "target/sound.wav"])
    });
    assert_eq!(runs[0].vector("cube", "position"), [1.0, 0.0, 0.0]);
    let x = cube_position(&runs[0].picture).expect("the cube shows");
    assert!((x - 0.5 - ONE_METRE).abs() < 0.015, "it is at {x}");
    assert_eq!((&runs[0].state, &runs[0].picture), (&runs[1].state, &runs[1].picture));
}

/// MIPS code that stores a word.
fn store(address: u32, value: u32) -> [u32; 5] {
    let load = |register: u32, word: u32| {
        [
            0x3c00_0000 | register << 16 | word >> 16,
            0x3400_0000 | register << 21 | register << 16 | word & 0xffff,
        ]
    };
    let ([a, b], [c, d]) = (load(8, address), load(9, value));
    [a, b, c, d, 0xad09_0000]
}

#[test]
fn it_starts_with_interrupts_and_dma_left_armed() {
    let game = cube();
    let executable = game.build();
    let stores = [
        (0x8000_0080, 0x0800_0020), // a handler that never returns: `j 0x80`
        (0x8000_0084, 0),
        (0x1f80_1108, 0x100), // timer 0 interrupts again and again
        (0x1f80_1104, 0x58),
        (0x1f80_10f0, 0x0888_8888), // every DMA channel on, with its interrupt
        (0x1f80_10f4, 0x00ff_0000),
        (0x1f80_1814, 0x0400_0002), // the GPU takes DMA, from a list that never ends
        (0x8000_0100, 0x0000_0100),
        (0x1f80_10a0, 0x0000_0100),
        (0x1f80_10a8, 0x0100_0401),
        (0x1f80_1074, 0x7ff), // every interrupt unmasked
    ];
    // A BIOS runs a program with the line unmasked, and the processor's own switch off.
    let unmask = [0x3409_0400, 0x4089_6000, 0];
    let armed = stores.into_iter().flat_map(|(address, value)| store(address, value)).chain(unmask);
    let armed: Vec<u8> = armed.flat_map(u32::to_le_bytes).collect();
    let mut rom = psxtask_nugget::rom::for_executables();
    let own_code = rom[..256].to_vec();
    rom[..armed.len() + 256].copy_from_slice(&[armed, own_code].concat());

    let boot = Boot { rom: Some(rom), ..Boot::executable(&executable) };
    let launch = Launch::new(boot, &executable.with_extension("json")).unwrap();
    let mut session = Session::start(&launch, drop).unwrap();
    session.set_pace(Pace::Real).unwrap();
    session.hold(0, Pad::holding(&[Button::Right]));
    session.step(30).unwrap();
    assert_eq!(session.state().unwrap().get("cube", "position").unwrap(), json!([1, 0, 0]));
    assert_eq!(session.picture().unwrap().pixels, game.play(30, "1 0 Right").picture.pixels);
}

#[test]
fn with_no_display_it_runs_briefly_and_names_the_screenshot() {
    let game = cube();
    let outcome = game.run(&["play"]).succeeded();
    assert!(outcome.stderr.contains("there is no display"), "{}", outcome.stderr);
    assert!(cube_position(&psxtask_testkit::Picture::read(outcome.last_line().as_ref())).is_some());

    game.write("short.bin", [0; 100]);
    game.run(&["play", "--bios", "short.bin"]).failed_with("a BIOS has 524288 bytes, not 100");
    game.run(&["play", "--card", "short.bin"]).failed_with("a raw memory card image has 131072");
}
