use psxtask_testkit::MODES;
use serde_json::json;

use crate::game;

#[test]
fn a_reflected_class_works_with_its_lua_subclass_in_every_mode() {
    let mut game = game("classes").settings("lua_profile = 2");
    for mode in MODES {
        game.set_mode(mode);
        let played = game.play(3, "");
        let property = |actor, name| played.property(actor, name).clone();
        assert_eq!(played.number("private", "health"), 90.0, "{mode}: a default argument");
        assert_eq!([property("captain", "mood"), property("private", "mood")], ["Alert", "Idle"]);
        assert_eq!(property("captain", "was_alert"), true, "{mode}");
        assert_eq!(property("captain", "bounty"), 42, "{mode}: C++ reaches the Lua override");
        assert_eq!(property("captain", "seen")["alive"], json!(false), "{mode}");
        assert_eq!(property("captain", "seen")["health"].as_f64(), Some(-5.0), "{mode}");
        assert_eq!(property("private", "touches"), 3, "{mode}: the member colliders overlap");
    }
}

#[test]
fn check_reports_a_header_at_its_own_line_and_writes_the_definitions() {
    let game = game("classes").settings("lua_profile = 2");
    game.run(&["check"]).succeeded();
    let definitions = game.read(".epok/lua/epok.d.lua");
    for line in [
        "---@class Sentry : epok.Actor3D",
        "---@field public health Fixed",
        "---@field public super Sentry",
        "---@param amount? Fixed\nfunction class:wound(amount) end",
        "---@enum Mood",
        "function dice.twice(n) end",
        "function epok.physics.raycast(from, to, mask) end",
    ] {
        assert!(definitions.contains(line), "{line}");
    }

    let header = game.read("assets/scripts/Sentry.hpp");
    game.write("assets/scripts/Sentry.hpp", header.replace("health > 0", "helth > 0"));
    game.run(&["check"]).failed_with("assets/scripts/Sentry.hpp:18:66: use of undeclared");
}
