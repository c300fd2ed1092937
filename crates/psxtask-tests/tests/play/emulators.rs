//! `--emulator`: the real Mednafen, and stand-ins that print their arguments.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use psxtask_testkit::{Outcome, Running, Screen};

use crate::{cube, cube_position};

#[test]
fn mednafen_draws_the_cube_and_ends_with_us() {
    let (game, screen) = (cube(), Screen::start());
    game.build();
    let mut command = game.command();
    command.args(
        "play --message-format json --emulator mednafen -- -sound 0 -video.driver softfb"
            .split(' '),
    );
    let mut play = Running::spawn(screen.attach(&mut command));
    let path = game.root().join("target/screen.png");
    assert!((0..600).any(|_| cube_position(&screen.capture(&path)).is_some()), "no cube is drawn");

    let id = play.id();
    let mednafen = fs::read_to_string(format!("/proc/{id}/task/{id}/children")).unwrap();
    play.terminate();
    assert_eq!(play.finish(), Some(0));
    assert!(!fs::exists(format!("/proc/{}", mednafen.trim())).unwrap());
}

#[test]
fn each_program_gets_its_documented_flags() {
    let game = cube().file("my bios.bin", "");
    for name in ["pcsx-redux", "duckstation-qt", "upload"] {
        game.write(
            &format!("bin/{name}"),
            "#!/bin/sh\nfor word; do printf '[%s]' \"${word##*/}\"; done\n",
        );
        fs::set_permissions(game.root().join("bin").join(name), fs::Permissions::from_mode(0o755))
            .unwrap();
    }
    let path = format!("{}/bin:{}", game.root(), std::env::var("PATH").unwrap());
    let run = |arguments: &[&str]| {
        Outcome::of(game.command().env("PATH", &path).args(["play", "--emulator"]).args(arguments))
    };
    let words = |arguments: &[&str]| run(arguments).succeeded().stdout;
    assert_eq!(
        words(&["pcsx-redux", "--gdb", "--bios", "my bios.bin"]),
        "[-run][-stdout][-loadexe][game.ps-exe][-bios][my bios.bin][-debugger][-interpreter][-gdb][-gdb-port][3333]"
    );
    let script = game.read("assets/scripts/Cube.lua");
    for (number, _) in (1..).zip(script.lines()).filter(|(_, line)| line.contains("self.")) {
        let mut gdb = Command::new("gdb");
        gdb.args(["-nx", "-batch", "-ex", &format!("break Cube.lua:{number}")]);
        let placed = Outcome::of(gdb.arg(game.root().join("target/psx/game/debug.elf"))).stdout;
        assert!(placed.contains(&format!("Cube.lua, line {number}.")), "{number}: {placed}");
    }
    assert_eq!(
        words(&["duckstation", "--", "-fullscreen"]),
        "[-batch][-fastboot][-fullscreen][--][game.ps-exe]"
    );
    assert_eq!(words(&["upload 'a $b; c' --file={elf}"]), "[a $b; c][game.elf]");
    assert_eq!(words(&["upload -v"]), "[-v][game.ps-exe]");
    run(&["false"]).failed_with("the emulator failed");
    run(&["mednafn"]).failed_with("there is no program `mednafn`");
}
