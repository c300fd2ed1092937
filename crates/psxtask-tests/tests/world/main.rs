//! The object model and the services, on the emulated console.

mod children;
mod limits;
mod math;
mod navigation;
mod scenes;
mod services;

use psxtask_testkit::{Game, Played};

/// A copy of a game in this folder.
fn game(name: &str) -> Game {
    Game::copy_of(
        env!("CARGO_BIN_EXE_test-xtask"),
        &format!("crates/psxtask-tests/tests/world/{name}"),
    )
}

/// What the scripts logged, without the places of the calls.
fn logged(played: &Played) -> Vec<&str> {
    played
        .log
        .lines()
        .filter_map(|line| Some(line.split_once(".lua:")?.1.split_once(": ")?.1))
        .collect()
}
