//! Sound, discs and saves, on the emulated console.

mod cards;
mod discs;
mod mednafen;
mod saves;
mod sounds;
mod tones;
mod tour;

use std::fs;
use std::sync::mpsc::{Receiver, channel};

use camino::Utf8Path;
use psxtask_emu::{Boot, Launch, Session};
use psxtask_testkit::Game;

fn game() -> Game {
    Game::new(env!("CARGO_BIN_EXE_test-xtask"))
}

/// A scene's text for an actor with one component.
fn actor_with(name: &str, component: &str, properties: &str) -> String {
    format!(
        "[[actor]]\nname = {name:?}\nclass = \"Actor3D\"\n\
         [[actor.component]]\nclass = {component:?}\nproperties = {{ {properties} }}\n"
    )
}

/// The disc beside `executable`, to be started by our ROM.
fn from_disc(executable: &Utf8Path, card: Vec<u8>) -> Boot {
    Boot {
        content: executable.with_extension("cue"),
        rom: Some(fs::read(executable.with_extension("rom")).unwrap()),
        card: Some(card),
        ..Boot::executable(executable)
    }
}

/// Powers a console on with the build of `executable`, and gives the lines that the game logs.
fn power_on(executable: &Utf8Path, boot: Boot) -> (Session, Receiver<String>) {
    let launch = Launch::new(boot, &executable.with_extension("json")).unwrap();
    let (sender, log) = channel();
    (Session::start(&launch, move |line| _ = sender.send(line.text)).unwrap(), log)
}
