//! Games and files of the last release, opened by today's tool.
//!
//! The examples come from the repository's history. The files beside this one were written by the
//! released tool, playing the released shooter:
//!
//! ```text
//! play --headless --frames 2400 --input tests/victory.txt --card shooter.mcd
//! play --headless --frames 600 --input tests/victory.txt --card shooter.mcd \
//!      --record recording.txt --dump-state state.json
//! ```

use std::fs;
use std::process::Command;

use psxtask_testkit::{Game, Outcome, RELEASE, compile_playtests, repository};
use serde_json::Value;

const BINARY: &str = env!("CARGO_BIN_EXE_test-xtask");
const CARD: &[u8] = include_bytes!("shooter.mcd");

/// The released example, byte for byte, in a workspace of its own.
fn released(example: &str) -> Game {
    let game = Game::in_folder(BINARY, example);
    let archive = game.root().with_file_name("example.tar");
    let mut git = Command::new("git");
    git.args(["archive", "--output", archive.as_str(), &format!("{RELEASE}:examples/{example}")]);
    Outcome::of(git.current_dir(repository())).succeeded();
    Outcome::of(Command::new("tar").args(["-xf", archive.as_str()]).current_dir(game.root()))
        .succeeded();
    game
}

/// Runs the example's own playtests, whose names hold `filter`.
fn pass_playtests(game: &Game, crates: &[&str], filter: &str) {
    let mut tests = Command::new(compile_playtests(game.root(), "playtest", crates));
    let tool = game.command();
    tests.envs(tool.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let report = Outcome::of(tests.arg(filter).current_dir(game.root())).succeeded().stdout;
    assert!(!report.contains(" 0 passed"), "{report}");
}

fn identities(game: &Game) -> Option<Vec<u8>> {
    fs::read(game.root().join("ProjectSettings/LuaClasses.epoksettings")).ok()
}

#[test]
fn the_examples_build_with_no_warning_and_no_change() {
    for example in ["build-script", "cube", "lua-scripting", "platformer", "shooter", "showcase"] {
        let game = released(example);
        let before = identities(&game);
        let messages = game.run(&["psx", "--message-format", "json"]).succeeded().stdout;
        assert!(!messages.contains("\"warning\""), "{example}:\n{messages}");
        assert!(identities(&game) == before, "{example}'s identity map changed");
    }
}

#[test]
fn the_examples_pass_their_playtests() {
    pass_playtests(&released("cube"), &[], "");
    pass_playtests(&released("lua-scripting"), &[], "");
    pass_playtests(&released("csv-table"), &["csv"], "");
    pass_playtests(&released("shooter"), &[], "the_native_build_wins");
    for example in ["platformer", "showcase"] {
        compile_playtests(released(example).root(), "playtest", &[]);
    }
}

#[test]
fn a_memory_card_gives_its_save() {
    let game = released("shooter").file("card.mcd", CARD);
    let outputs = ["--card=card.mcd", "--dump-state=state.json"];
    game.run(&[&["play", "--headless", "--frames=100"], &outputs[..]].concat()).succeeded();
    // The title screen shows the best score, which was 10750 when the card was written.
    let state: Value = serde_json::from_str(&game.read("state.json")).unwrap();
    let best = state["actors"].as_array().unwrap().iter().find(|actor| actor["name"] == "best");
    assert_eq!(best.unwrap()["components"][0]["properties"]["number"], 10750);
    assert!(fs::read(game.root().join("card.mcd")).unwrap() == CARD);
}

#[test]
fn a_recording_replays_to_the_same_state() {
    let played = released("shooter").play(600, include_str!("recording.txt"));
    let expected = serde_json::from_str(include_str!("state.json")).unwrap();
    assert!(holds(&played.state, &expected), "{:#}", played.state);
}

/// Whether `today` has all that `then` had. A later release may add fields.
fn holds(today: &Value, then: &Value) -> bool {
    match (today, then) {
        (Value::Object(today), Value::Object(then)) => {
            then.iter().all(|(key, then)| today.get(key).is_some_and(|today| holds(today, then)))
        }
        (Value::Array(today), Value::Array(then)) => {
            today.len() == then.len()
                && today.iter().zip(then).all(|(today, then)| holds(today, then))
        }
        _ => today == then,
    }
}
