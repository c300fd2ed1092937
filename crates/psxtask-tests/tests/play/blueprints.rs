//! A Blueprint in the play loop: its profile, its reload and its crash.

use psxtask_testkit::{MODES, Running};

use crate::game;

const FILE: &str = "assets/blueprints/Vandal.toml";
const VANDAL: &str = r#"extends = "epok.Actor3D"
variables.ticks = { type = "Int32" }

[graphs.tick]
entry = { next = "count" }
ticks = { node = "get", name = "ticks" }
more = { node = "add", inputs = { a = { from = "ticks" }, b = 1 } }
count = { node = "set", name = "ticks", inputs = { value = { from = "more" } }, next = "report" }
report = { node = "call", function = "epok.log", inputs.message = ["old ", { from = "ticks" }], next = "gate" }
pressed = { node = "call", function = "epok.input.pressed", inputs = { button = "Up" } }
gate = { node = "branch", inputs = { condition = { from = "pressed" } }, then = "break" }
break = { node = "call", function = "faults.write_misaligned" }
"#;

#[test]
fn profiles_and_crashes_name_nodes_and_a_reload_keeps_variables() {
    let mut game = game("faults").file(FILE, VANDAL).file("input.txt", "5 0 Up");
    std::fs::remove_file(game.root().join("assets/scripts/Vandal.lua")).unwrap();
    game.run(&["play", "--headless", "--frames", "9", "--input", "input.txt"])
        .failed_with("a misaligned write")
        .failed_with(&format!("at {FILE}:12: tick.break"));

    let mut play = Running::start(game.command().args(["play", "--watch"]));
    play.wait_for_log("tick.report: old 20");
    game.replace(FILE, "old ", "new ");
    let line = play.wait_for_log("tick.report: new ");
    assert!(line.rsplit(' ').next().unwrap().parse::<u32>().unwrap() > 20, "{line}");
    play.terminate();
    assert_eq!(play.finish(), Some(0));

    for mode in MODES {
        game.set_mode(mode);
        let arguments = "play --headless --frames 20 --profile".split(' ');
        let mut play = Running::start(game.command().args(arguments));
        let profile = play.wait_for("profile");
        assert_eq!(play.finish(), Some(0));
        let rows = profile["classes"].as_array().unwrap();
        let row = |name: &str| rows.iter().find(|row| row["name"] == name);
        let [count, report, gate] = ["tick.count", "tick.report", "tick.gate"]
            .map(|name| row(name).unwrap_or_else(|| panic!("no {name} in {mode}: {profile:#}")));
        assert!([count, report, gate].iter().all(|node| node["calls"] == 20), "{profile:#}");
        assert!(report["cycles"].as_u64() > count["cycles"].as_u64(), "{profile:#}");
        assert_eq!(row("tick.break"), None);
    }
}
