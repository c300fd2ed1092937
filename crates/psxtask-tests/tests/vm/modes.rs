//! What must be the same in all three modes, beyond what generated programs reach.

use std::fmt::Write;

use psxtask_testkit::{Game, MODES, Played, repository};
use serde_json::{Value, json};

const METHODS: usize = 160;
const PROPERTIES: usize = 60;
const ARMS: usize = 250;

/// More bindings than Lua has locals for, more properties than a method mirrors, and more `elseif`
/// arms with statements in their conditions than Lua's parser could nest.
fn wide() -> String {
    let mut text = "local Wide = epok.Actor3D:extend()\nWide.total = 0\nWide.arm = 0\n".to_owned();
    let mut body = String::new();
    for index in 0..PROPERTIES {
        writeln!(text, "Wide.p{index} = {index}").unwrap();
        writeln!(body, "self.p{index} = self.p{index} + 1").unwrap();
    }
    for index in 0..METHODS {
        let sum = format!("self.total + self.p{}", index % PROPERTIES);
        writeln!(text, "function Wide:m{index}() self.total = {sum} end").unwrap();
        writeln!(body, "self:m{index}()").unwrap();
    }
    body += "if self.p0 == 0 then return\n";
    for index in 1..ARMS {
        writeln!(body, "elseif self.p0 + {index} >= 240 then self.arm = {index}").unwrap();
    }
    format!("{text}function Wide:begin_play()\n{body}end\nend\nreturn Wide")
}

fn check_values(played: &Played) {
    assert_eq!(played.property("truck", "gear"), "Reverse");
    assert_eq!(played.number("truck", "seen"), 300.0);
    let last = json!({"ready": true, "gear": "High", "where": [6, 2, 4], "laps": [10, 11, 12]});
    assert_eq!(*played.property("truck", "last"), last);
    assert_eq!(played.vector("truck", "position"), [0.0, 2.0, 0.0]);
    assert_eq!(played.vector("truck", "rotation"), [0.0, 0.0, 20.0]);
    assert_eq!(played.vector("truck", "scale"), [4.0, 3.0, 1.0]);
    assert_eq!(played.vector("coin", "position"), [18.0, 2.0]);
    assert_eq!(played.vector("panel", "rect_position"), [8.0, 0.0]);

    let total: usize = (0..METHODS).map(|index| index % PROPERTIES + 1).sum();
    assert_eq!(played.number("wide", "total"), total as f64);
    assert_eq!(played.number("wide", "arm"), 239.0);

    assert_eq!(played.number("runaway", "spins"), 65536.0);
    assert_eq!(played.number("recursive", "depth"), 16.0);
}

#[test]
fn values_reports_and_stops_are_the_same() {
    let mut game = crate::game()
        .settings("lua_profile = 2")
        .file("assets/scripts/Rig.hpp", include_str!("game/Rig.hpp"))
        .file("assets/scripts/odd \"name\" é/Ping.lua", include_str!("game/Ping.lua"))
        .script("Pong", include_str!("game/Pong.lua"))
        .script("Truck", include_str!("game/Truck.lua"))
        .script("Drift", include_str!("game/Drift.lua"))
        .script("Coin", include_str!("game/Coin.lua"))
        .script("Panel", include_str!("game/Panel.lua"))
        .script("Wide", &wide())
        .scene("main", include_str!("game/main.toml"))
        .file("start.txt", "2 0 Start")
        .file("select.txt", "2 0 Select");
    let mut states = Vec::new();
    for mode in MODES {
        game.set_mode(mode);
        let played = game.play(2, "");
        check_values(&played);
        for report in [
            "say \"hi\" \\ ]] é (6.0, 2.0, 4.0) true",
            "odd \"name\" é/Ping.lua:16: this reference is null or stale",
            "odd \"name\" é/Ping.lua:18: this loop passed 65536 iterations",
            "odd \"name\" é/Ping.lua:10: calls are nested more than 32 deep",
            "assets/scripts/Truck.lua:12: index 4 is outside 1 to 3",
        ] {
            assert!(played.log.contains(report), "{mode} does not say {report}:\n{}", played.log);
        }
        states.push(played.state);
        game.run(&["play", "--headless", "--frames", "3", "--input", "start.txt"])
            .failed_with("assets/scripts/Truck.lua:30");

        // `tick` does not count its depth, so only the stacks bound C++ that calls it again.
        let endless = game.run(&["play", "--headless", "--frames", "3", "--input", "select.txt"]);
        if mode == "native_cpp" {
            endless.failed_with("stack overflow").failed_with("assets/scripts/Truck.lua:");
        } else {
            let log = endless.succeeded().stderr;
            assert!(log.contains("Truck.lua:27: calls are nested too deeply"), "{log}");
        }
    }
    assert!(states.iter().all(|state| *state == states[0]));
}

#[test]
fn every_example_ends_in_the_same_state_in_each_mode_and_after_each_conversion() {
    let examples = repository().join("examples").read_dir_utf8().unwrap();
    let names: Vec<_> = examples.map(|entry| entry.unwrap().file_name().to_owned()).collect();
    assert!(names.contains(&"cube".to_owned()));
    // Only its own xtask can build csv-table, so its playtest compares the modes.
    for name in names.into_iter().filter(|name| name != "csv-table") {
        let mut game = Game::copy_of(crate::PSXTASK, &format!("examples/{name}"));
        let play = |game: &Game| game.play(120, "10 0 Start\n20 0 Right Cross\n70 0 Up").state;
        let [native, bytecode, source] = MODES.map(|mode| {
            game.set_mode(mode);
            play(&game)
        });
        assert_eq!(native, bytecode, "{name}");
        assert_eq!(native, source, "{name}");
        for _ in ["there", "back"] {
            game.convert_classes();
            assert_eq!(without_sources(&native), without_sources(&play(&game)), "{name}");
        }
    }
}

/// A dump without the lines at which runs wait, or the names of their variables.
fn without_sources(dump: &Value) -> Value {
    match dump {
        Value::Array(items) => items.iter().map(without_sources).collect(),
        Value::Object(fields) => {
            let kept = fields.iter().filter(|(key, _)| !["at", "locals"].contains(&key.as_str()));
            kept.map(|(key, value)| (key, without_sources(value))).collect()
        }
        _ => dump.clone(),
    }
}
