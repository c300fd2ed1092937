//! The generator in a build script, with Cargo as the judge of what has to run again.

use std::env;
use std::process::Command;

use psxtask_testkit::{Game, Outcome};

use crate::support::*;

/// Compiling the generator again would take a minute, so the script has this test binary call it.
const BUILD_RS: &str = r#"fn main() {
    let mut generator = std::process::Command::new(env!("GENERATOR"));
    generator.args(["build_script::", "--nocapture", "--quiet"]).env("AS_BUILD_SCRIPT", "1");
    assert!(generator.status().unwrap().success());
}"#;

/// Says whether the build script ran.
fn cargo_check(game: &Game) -> (bool, Outcome) {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["check", "--offline", "--verbose", "--color=never"]).current_dir(game.root());
    cargo.env("GENERATOR", env::current_exe().unwrap()).env_remove("CARGO_TARGET_DIR");
    let outcome = Outcome::of(&mut cargo);
    (outcome.stderr.contains("build-script-build`"), outcome)
}

#[test]
fn cargo_check_reports_lua_errors_and_reruns_only_for_the_games_inputs() {
    if env::var_os("AS_BUILD_SCRIPT").is_some() {
        psxtask_build::Build::new().generate();
        return;
    }
    let lib = r#"pub const UNIT: &str = include_str!(concat!(env!("OUT_DIR"), "/generated/classes/Mover.cpp"));"#;
    let game = game().file("build.rs", BUILD_RS).file("src/lib.rs", lib);
    let reruns = || {
        let (ran, outcome) = cargo_check(&game);
        outcome.succeeded();
        ran
    };
    assert!(reruns() && !reruns());
    assert!(!game.has("ProjectSettings") && !game.has(".epok"));

    game.write("README.md", "");
    game.write("src/lib.rs", format!("{lib}\n"));
    game.run(&["psx", "--locked"]).succeeded();
    assert!(!reruns(), "neither other files nor the xtask's build count");
    assert_eq!(Messages::of(game.command().args(["psx", "--locked"])).tasks(), [""; 0]);
    game.write("assets/scripts/new/Other.lua", counter("Other", 1));
    assert!(reruns() && !reruns());
    game.write("assets/prefabs/Other.toml", "");
    assert!(reruns() && !reruns());

    game.write(MOVER, counter("Mover", 1).replace("+ 1", "+ missing"));
    let (_, failed) = cargo_check(&game);
    assert!(failed.status != Some(0) && failed.stderr.contains("assets/scripts/Mover.lua:4:31: "));
}
