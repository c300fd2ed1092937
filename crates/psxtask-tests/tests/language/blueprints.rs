//! Blueprints on the console.

use epok_programs::{Batch, TESTED_SEED, TICKS, input};
use psxtask_testkit::Game;
use serde_json::json;

use crate::{BINARY, play_in_every_mode};

/// The lines of a log that a file printed, each from its node's name on.
fn printed<'a>(log: &'a str, file: &str) -> Vec<&'a str> {
    let lines =
        log.lines().filter_map(|line| line.split_once(&format!("assets/blueprints/{file}.toml:")));
    lines.map(|(_, rest)| rest.split_once(": ").unwrap().1).collect()
}

#[test]
fn every_node_runs_alike_in_every_mode_and_moving_one_builds_nothing() {
    let mut game = Game::copy_of(BINARY, "crates/psxtask-tests/tests/games/blueprints");
    let played = play_in_every_mode(&mut game, 70);
    let expected = [
        "values.show: Bold x3 7 -1.5",
        "loops.number: 9",
        "loops.number: 6",
        "loops.variant: Calm",
        "loops.variant: Bold",
        "loops.show: 23 24 10",
        "choices.right: right",
        "begin_play.show: babab!",
    ];
    assert_eq!(printed(&played.log, "Thing"), expected, "{}", played.log);
    let items = json!([{ "name": "herb", "count": 1, "mood": "Calm" }, { "name": "key", "count": 3, "mood": "Bold" }]);
    assert_eq!(played.property("thing", "items"), &items);
    assert_eq!(played.property("thing", "mask"), 4_000_000_000u32);

    // Two waits of 30 ticks have ended, after the scene's value or Lua's restated default.
    assert_eq!(played.property("blinker", "laps"), 12);
    assert_eq!(played.property("lighthouse", "laps"), 102);
    assert_eq!(played.property("lighthouse", "value"), 111);
    assert_eq!(played.property("lighthouse", "is_lit"), true);
    assert!((played.number("lighthouse", "seen_at") - 2.0).abs() < 0.1);
    let [miss, stop] = printed(&played.log, "Runaway")[..] else { panic!("{}", played.log) };
    assert!(
        miss.starts_with("begin_play.poke: ") && stop.starts_with("begin_play.again: "),
        "{}",
        played.log
    );

    game.replace(
        "assets/blueprints/Blinker.toml",
        "entry = [0, 0]",
        "entry = [-120, 64]\npause = [1, 2]",
    );
    let output = game.run(&["psx", "--explain", "--message-format", "json"]).succeeded().stdout;
    let tasks: Vec<_> = output.lines().filter(|line| line.contains(r#""reason":"task""#)).collect();
    assert!(matches!(tasks[..], [only] if only.contains("check scripts")), "{output}");
}

#[test]
fn converted_programs_agree_with_the_evaluator() {
    let batch = Batch::new(TESTED_SEED, 2);
    let game = Game::new(BINARY).settings("lua_profile = 2");
    batch.files().iter().for_each(|(path, text)| game.write(path, text));
    for form in ["Blueprints", "Lua"] {
        game.convert_classes();
        let played = game.play(TICKS, &input());
        let differences = batch.differences(&played.state, &played.log);
        assert!(differences.is_empty(), "converted to {form}:\n{}", differences.join("\n"));
    }
}
