//! The play loop: booting, the window, live reload, replay, crashes, profiles and other emulators.

mod boot;
mod crashes;
mod emulators;
mod engine_state;
mod files;
mod playtests;
mod profile;
mod reload;
mod replay;
mod view;
mod window;

use psxtask_testkit::{Game, Picture};

const BINARY: &str = env!("CARGO_BIN_EXE_test-xtask");
const HERO: &str = "assets/scripts/Hero.lua";

/// A copy of a game in this folder.
fn game(name: &str) -> Game {
    Game::copy_of(BINARY, &format!("crates/psxtask-tests/tests/play/{name}"))
}

fn cube() -> Game {
    Game::copy_of(BINARY, "examples/cube")
}

/// How far across the picture, from 0 to 1, the middle of an orange cube is, if one shows.
fn cube_position(picture: &Picture) -> Option<f64> {
    let orange = picture.find(|[red, green, blue]| red > 40 && red > green && green > blue);
    let is_whole = orange.len() > picture.pixels.len() / 200;
    let columns: usize = orange.iter().map(|&(x, _)| x).sum();
    is_whole.then(|| columns as f64 / (orange.len() * picture.width) as f64)
}
