//! The play loop: booting, the window, live reload, replay, crashes, profiles and other emulators.

mod blueprints;
mod boot;
mod crashes;
mod debugger;
mod emulators;
mod engine_state;
mod files;
mod link;
mod playtests;
mod profile;
mod reload;
mod replay;
mod story;
mod view;
mod window;

use std::sync::mpsc::{self, Receiver, Sender};

use psxtask_emu::{Boot, Launch, LogLine};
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

/// Builds the game, and copies the build out of the way of later ones.
fn launch(game: &Game, name: &str) -> Launch {
    let (built, copy) = (game.build(), game.root().join(format!("target/{name}.ps-exe")));
    for extension in ["ps-exe", "elf", "json"] {
        std::fs::copy(built.with_extension(extension), copy.with_extension(extension)).unwrap();
    }
    Launch::new(Boot::executable(&copy), &copy.with_extension("json")).unwrap()
}

struct Log(Sender<String>, Receiver<String>);

impl Log {
    fn new() -> Log {
        let (sender, receiver) = mpsc::channel();
        Log(sender, receiver)
    }

    fn sink(&self) -> impl FnMut(LogLine) + 'static {
        let sender = self.0.clone();
        move |line| sender.send(line.text).unwrap()
    }

    /// The lines since the last call, without their places.
    fn take(&self) -> Vec<String> {
        let text = |line: String| line.split_once(": ").map_or(&*line, |parts| parts.1).to_owned();
        self.1.try_iter().map(text).collect()
    }
}
