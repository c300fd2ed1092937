//! The limits of scenes and prefabs, their format on the console, and placing from a level.

use std::process::Command;

use epok_scene::Step;
use psxtask_testkit::{Game, Outcome, repository};

use crate::game;

/// The errors and warnings of `check`.
fn diagnostics(game: &Game) -> Vec<String> {
    game.run(&["check"]).diagnostics().into_iter().map(|line| line.to_string()).collect()
}

#[test]
fn includes_nest_exactly_32_deep() {
    let mut game = game().scene("s33", "");
    for level in 0..33 {
        game = game.scene(&format!("s{level}"), &format!("include = [\"s{}\"]\n", level + 1));
    }
    game.set("scenes = [\"s1\"]");
    game.run(&["check"]).succeeded();
    game.set("scenes = [\"s0\"]");
    assert_eq!(diagnostics(&game), ["assets/scenes/s32.toml:1:12: Includes nest at most 32 deep"]);
}

#[test]
fn a_chain_of_prefabs_ends_exactly_64_classes_deep() {
    let extend = |game: &Game, number: usize, parent: &str| {
        game.write(&format!("assets/prefabs/P{number}.toml"), format!("extends = \"{parent}\"\n"));
    };
    // Object, Actor and Actor3D are the first three.
    let game = game().scene("main", "[[actor]]\nclass = \"P64\"\n");
    extend(&game, 4, "Actor3D");
    (5..=64).for_each(|number| extend(&game, number, &format!("P{}", number - 1)));
    game.run(&["check"]).succeeded();

    (65..=300).for_each(|number| extend(&game, number, &format!("P{}", number - 1)));
    let found = diagnostics(&game);
    assert!(
        found.len() == 1 && found[0].starts_with("assets/prefabs/P65.toml:1:11: "),
        "{found:?}"
    );
    assert!(found[0].contains("64 classes deep"), "{found:?}");

    extend(&game, 4, "P300");
    game.run(&["check"]).failed_with("assets/prefabs/P");
}

#[test]
fn chains_of_relatives_have_exactly_256_links() {
    let chain = |key: &str, links: usize| -> String {
        let actor = |number| format!("[[actor]]\nname = \"a{number}\"\nclass = \"Actor3D\"\n");
        let linked = (1..=links).map(|n| format!("{}{key} = \"a{}\"\n", actor(n), n - 1));
        [actor(0)].into_iter().chain(linked).collect()
    };
    for key in ["attach", "parent"] {
        let game = game().scene("main", &chain(key, 256));
        game.run(&["check"]).succeeded();
        game.write("assets/scenes/main.toml", chain(key, 4000));
        let place = format!("assets/scenes/main.toml:{}:10", 3 + 4 * 257);
        assert_eq!(
            diagnostics(&game),
            [format!("{place}: A chain of `{key}` has at most 256 links")]
        );
    }
}

#[test]
fn the_console_has_the_same_opcodes() {
    let same = |step: &Step| format!("static_assert(int(Step::{step:?}) == {});\n", *step as u8);
    let case = |step: &Step| format!("case Step::{step:?}: break;\n");
    let source = format!(
        "#include \"epok/core/scene.hpp\"\nusing epok::scene::Step;\n{}\
         void has_no_others(Step step) {{ switch (step) {{\n{}}} }}\n",
        String::from_iter(Step::ALL.iter().map(same)),
        String::from_iter(Step::ALL.iter().map(case)),
    );
    let game = game().file("steps.cpp", source);
    let mut compiler = Command::new("c++");
    compiler.args(["-std=c++20", "-fsyntax-only", "-Werror=switch", "-I"]);
    Outcome::of(compiler.arg(repository().join("runtime")).arg(game.root().join("steps.cpp")))
        .succeeded();
}

const LEVEL: &str = r#"{
  "asset": { "version": "2.0" },
  "scenes": [{ "nodes": [0, 1, 2, 3, 4] }],
  "cameras": [{ "type": "perspective", "perspective": { "yfov": 1.0, "znear": 0.1 } }],
  "nodes": [
    { "name": "Coin", "translation": [1, 0, 0], "scale": [2, 3, 4], "extras": { "worth": 5, "shiny": 1 } },
    { "name": "Coin.001", "translation": [2, 0, 0], "extras": { "wroth": 6 } },
    { "name": "Start" },
    { "name": "Exit" },
    { "name": "Camera", "camera": 0 }
  ]
}"#;

fn level(scene: &str) -> Game {
    let coin =
        "local Coin = epok.Actor3D:extend()\nCoin.worth = 1\nCoin.shiny = false\nreturn Coin\n";
    game()
        .script("Coin", coin)
        .file("assets/prefabs/Coin.toml", "scale = [0.5, 0.5, 2]\n")
        .file("assets/prefabs/Gem.toml", "extends = \"Coin\"\n")
        .file("assets/level.gltf", LEVEL)
        .scene("main", &format!("[[actor]]\nfrom = \"assets/level.gltf\"\n{scene}"))
}

/// The actors and components that `inspect` shows, each with the values that files give it.
fn placed(game: &Game) -> Vec<String> {
    let shown = game.run(&["inspect", "main"]).succeeded().stdout;
    let brief = |line: &str| {
        let words: Vec<_> = line.split(" override at").next()?.split_whitespace().collect();
        let is_set = line.contains(" override at") && words[0] != "rotation";
        (is_set || ["actor", "component", "active"].contains(&words[0])).then(|| words.join(" "))
    };
    shown.lines().filter_map(brief).collect()
}

#[test]
fn a_level_gives_scales_and_properties_and_a_scene_overrides_one_actor() {
    let game = level(
        "at = \"Coin\"\n[[actor.override]]\nname = \"Coin.001\"\nclass = \"Gem\"\nactive = false\n\
         properties.worth = 9\n",
    );
    let expected = [
        "actor Coin: Coin",
        "position Vector3 = [1.0, 0.0, 0.0]",
        "scale Vector3 = [1.0, 1.5, 8.0]",
        "worth Int32 = 5",
        "shiny Bool = true",
        "actor Coin.001: Gem",
        "position Vector3 = [2.0, 0.0, 0.0]",
        "scale Vector3 = [0.5, 0.5, 2.0]",
        "worth Int32 = 9",
        "active = false",
    ];
    assert_eq!(placed(&game), expected);
    let unused = "warning: A custom property is not used: Gem has no property wroth";
    assert_eq!(diagnostics(&game), [format!("assets/scenes/main.toml:2:8: {unused}")]);
}

#[test]
fn at_takes_a_list_and_a_camera_is_placed_only_as_one() {
    let actors = |scene: &str| {
        let mut lines = placed(&level(scene));
        lines.retain(|line| line.contains(':'));
        lines
    };
    assert_eq!(
        actors("at = [\"Exit\", \"St*\"]\nclass = \"Coin\"\n"),
        ["actor Start: Coin", "actor Exit: Coin"]
    );
    assert_eq!(
        actors("at = \"Camera\"\n"),
        ["actor Camera: epok.Actor3D", "component CameraComponent: epok.CameraComponent"]
    );
    assert_eq!(actors("class = \"Coin\"\n").len(), 4);
}

#[test]
fn a_name_that_the_level_lacks_is_an_error() {
    for (scene, error) in [
        (
            "at = [\"Exit\", \"Strat\"]",
            "3:15: assets/level.gltf has no empty or object named Strat",
        ),
        (
            "at = \"Coin\"\n[[actor.override]]\nname = \"Exit\"",
            "5:8: This table places no actor named Exit",
        ),
    ] {
        level(scene).run(&["check"]).failed_with(error);
    }
}
