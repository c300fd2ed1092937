//! The language on the emulated console. The games in `tests/games` check themselves.

mod blueprints;
mod faults;
mod order;

use std::fs;

use psxtask_testkit::{Game, MODES, Played, repository};

const BINARY: &str = env!("CARGO_BIN_EXE_test-xtask");

/// `<file>:<line>:` for each line of a game's scripts that holds `marker`.
fn lines_with(game: &str, marker: &str) -> Vec<String> {
    let mut found = Vec::new();
    for entry in repository().join(game).join("assets/scripts").read_dir_utf8().unwrap() {
        let entry = entry.unwrap();
        let text = fs::read_to_string(entry.path()).unwrap();
        let marked = text.lines().zip(1..).filter(|(line, _)| line.contains(marker));
        found.extend(
            marked.map(|(_, line)| format!("assets/scripts/{}:{line}:", entry.file_name())),
        );
    }
    assert!(!found.is_empty());
    found
}

/// Plays each mode, which must all end in the same state with the same reports. The game is left
/// in the native mode.
fn play_in_every_mode(game: &mut Game, ticks: u32) -> Played {
    let [vm_source, vm_bytecode, native] = [2, 1, 0].map(|mode| {
        game.set_mode(MODES[mode]);
        game.play_with(ticks, "", &["-q"])
    });
    for vm in [vm_bytecode, vm_source] {
        assert_eq!(vm.state, native.state, "{}", vm.log);
        assert_eq!(vm.log, native.log);
    }
    native
}

#[test]
fn profile_one_conforms() {
    let folder = "crates/psxtask-tests/tests/games/conformance";
    let played = play_in_every_mode(&mut Game::copy_of(BINARY, folder), 64);
    assert_eq!(played.property("verdict", "failed"), 0, "{}", played.log);
    assert_eq!(played.property("verdict", "finished"), lines_with(folder, "self:finish()").len());
    assert!(played.number("verdict", "passed") >= lines_with(folder, "self:same").len() as f64);
}

#[test]
fn profile_two_conforms() {
    let folder = "crates/psxtask-tests/tests/games/conformance-2";
    let mut game = Game::copy_of(BINARY, folder);
    let played = play_in_every_mode(&mut game, 210);
    for suite in "values loops references bag texts waits interruptions heir playings".split(' ') {
        assert_eq!(played.property(suite, "failed"), 0, "{}", played.log);
        assert_eq!(played.property(suite, "finished"), true, "{}", played.log);
    }
    for (runaway, iterations) in [("while", 65536), ("for", 65536), ("deep", 0)] {
        assert_eq!(played.property(runaway, "iterations"), iterations);
        assert_eq!(played.property(runaway, "ticks"), 1);
        assert_eq!(played.property(runaway, "returned"), false);
    }
    let misses = lines_with(folder, "-- miss");
    let stops = ["-- runaway", "-- deep", "-- stop"].map(|marker| lines_with(folder, marker));
    let reports = [misses.clone(), stops.concat()].concat();
    assert!(played.log.contains("assertion failed: after 4"), "{}", played.log);
    // The checker foresees the misses at constant indices, and warns of them.
    let at_run_time =
        |log: &str| String::from_iter(log.lines().filter(|line| !line.contains(": warning: ")));
    let log = at_run_time(&played.log);
    for place in &reports {
        assert_eq!(log.matches(place).count(), 1, "{place} in\n{}", played.log);
    }
    assert_eq!(log.matches(".lua:").count(), reports.len(), "{}", played.log);

    let release = game.play_with(210, "", &["--release"]);
    assert_eq!(release.actors(), played.actors());
    assert!(
        !misses.iter().any(|place| at_run_time(&release.log).contains(place)),
        "{}",
        release.log
    );
}
