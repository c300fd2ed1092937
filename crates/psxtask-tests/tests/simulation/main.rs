//! Collision, timelines and reflected C++ classes, on the emulated console.

mod classes;
mod collision;
mod geometry;
mod roaming;
mod sweeps;
mod timelines;

use psxtask_testkit::{Game, Played};
use serde_json::Value;

/// A copy of one of the games beside this file.
fn game(name: &str) -> Game {
    let folder = format!("crates/psxtask-tests/tests/simulation/{name}");
    Game::copy_of(env!("CARGO_BIN_EXE_test-xtask"), &folder)
}

/// The properties of an actor's component of this class.
#[track_caller]
fn component<'a>(played: &'a Played, actor: &str, class: &str) -> &'a Value {
    let mut components = played.actor(actor)["components"].as_array().unwrap().iter();
    &components.find(|each| each["class"].as_str().unwrap().ends_with(class)).unwrap()["properties"]
}

fn numbers(vector: &Value) -> Vec<f64> {
    vector.as_array().unwrap().iter().map(|number| number.as_f64().unwrap()).collect()
}

#[track_caller]
fn assert_near(found: &[f64], expected: &[f64], tolerance: f64) {
    let is_near = found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(is_near && found.len() >= expected.len(), "{found:?} is not {expected:?}");
}
