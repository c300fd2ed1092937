//! What a console, a television or another emulator needs, and the usual emulator forgives.

mod cores;
mod drivers;
mod frames;
mod psxlua;
mod rumble;

use std::sync::mpsc::{Receiver, channel};

use camino::Utf8Path;
use psxtask_emu::{Boot, Launch, Session};
use psxtask_testkit::Game;

fn game() -> Game {
    Game::new(env!("CARGO_BIN_EXE_test-xtask"))
}

/// Starts a build, and gives the lines that the game logs.
fn start(executable: &Utf8Path) -> (Session, Receiver<String>) {
    let launch =
        Launch::new(Boot::executable(executable), &executable.with_extension("json")).unwrap();
    let (sender, log) = channel();
    (Session::start(&launch, move |line| _ = sender.send(line.text)).unwrap(), log)
}
