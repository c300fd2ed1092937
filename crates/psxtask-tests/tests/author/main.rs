//! Identities, the commands that rearrange an author's files, and the language server.

mod commands;
mod identity;
mod interruptions;
mod language_server;
mod scenes;

use psxtask_testkit::Game;

const MAP: &str = "ProjectSettings/LuaClasses.epoksettings";

fn game() -> Game {
    Game::new(env!("CARGO_BIN_EXE_test-xtask"))
}

/// A script long enough for Git to know it again under another name.
fn class(name: &str) -> String {
    let properties: String =
        (0..8).map(|n| format!("-- Note {n} on what this class is meant to do.\n")).collect();
    format!("local {name} = epok.Actor3D:extend()\n{properties}return {name}\n")
}

fn uuid_of(game: &Game, script: &str) -> Option<String> {
    let entry = format!("  assets/scripts/{script}: ");
    game.read(MAP).lines().find_map(|line| line.strip_prefix(&entry).map(str::to_owned))
}
