//! Emulators other than the usual one. The browser's tests run PCSX ReARMed itself.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use psxtask_emu::{Boot, Console};
use psxtask_testkit::{Game, Outcome};

fn cube() -> Game {
    Game::copy_of(env!("CARGO_BIN_EXE_test-xtask"), "examples/cube")
}

/// Whether a program has an instruction `opcode register, immediate` with this immediate.
fn has_instruction(executable: &[u8], opcode: u32, immediate: u32) -> bool {
    let mut words = executable.as_chunks().0.iter().copied().map(u32::from_le_bytes);
    words.any(|word| word >> 26 == opcode && word & 0xffff == immediate)
}

#[test]
fn registers_are_never_reached_through_a_mirror() {
    const LUI: u32 = 0x0f;
    let executable = fs::read(cube().build()).unwrap();
    let used = [0x1f80, 0x9f80, 0xbf80].map(|upper| has_instruction(&executable, LUI, upper));
    assert_eq!(used, [true, false, false]);
}

#[test]
fn only_a_build_for_pcsx_redux_writes_to_its_port() {
    const SB: u32 = 0x28;
    let game =
        cube().file("bin/pcsx-redux", "#!/bin/sh\nfor last; do :; done\ncp \"$last\" redux.exe\n");
    let stand_in = game.root().join("bin/pcsx-redux");
    fs::set_permissions(stand_in, fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}/bin:{}", game.root(), std::env::var("PATH").unwrap());
    Outcome::of(game.command().env("PATH", path).args(["play", "--emulator", "pcsx-redux"]))
        .succeeded();
    let executables = [game.root().join("redux.exe"), game.build()];
    let writes = executables.map(|path| has_instruction(&fs::read(path).unwrap(), SB, 0x2080));
    assert_eq!(writes, [true, false]);
}

#[test]
fn a_core_may_use_every_callback_that_libretro_promises() {
    let game = cube().file("core.c", include_str!("strict_core.c"));
    let compile = ["-shared", "-fPIC", "core.c", "-o", "core.so"];
    Outcome::of(Command::new("cc").args(compile).current_dir(game.root())).succeeded();
    let boot = Boot { core: Some(game.root().join("core.so")), ..Boot::executable(game.build()) };
    let mut console = Console::boot(&boot).unwrap();
    console.take_audio().unwrap();
    console.run(2).unwrap();
    assert_eq!(console.take_audio().unwrap(), [-3, 4, -3, 4]);
}
