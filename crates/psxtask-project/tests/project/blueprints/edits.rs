//! The commands that change a Blueprint.

use psxtask_project::Command;
use serde_json::{Value as Json, json};

use super::PATH;
use crate::{Game, places};

const THING: &str = r#"# A thing.
extends = 'epok.Actor3D'

[variables]
laps   = { type = "Int32" }  # aligned by hand

[graphs.begin_play]
entry = { next = "count" }
laps = { node = "get", name = "laps" }
# One more.
more = { node = "add", inputs = { a = { from = "laps" }, b = 0x01 } }
count = { node = "set", name = "laps", inputs = { value = { from = "more" } }, next = "odd" }
odd = { node = "sparkle", power = [1, { of = 2 }], inputs = { n = { from = "more" } } }

[layout.begin_play]
entry = [0, 0]
laps = [0, 100]
more = [200, 100]
count = [400, 0]
odd = [600, 0]
"#;

fn edit(
    game: &Game,
    mut edit: Json,
) -> Result<psxtask_project::ChangeSet, psxtask_project::Refusal> {
    if edit["graph"] == true {
        edit["graph"] = json!("begin_play");
    }
    game.run(
        &serde_json::from_value(json!({ "command": "blueprint", "path": PATH, "edit": edit }))
            .unwrap(),
    )
}

#[test]
fn an_edit_changes_only_what_it_must() {
    let layout = "\n[layout.begin_play]\n";
    let cases: Vec<(Json, Vec<(&str, String)>)> = vec![
        (
            json!({ "edit": "set_parent", "parent": "epok.Actor2D" }),
            vec![("'epok.Actor3D'", "\"epok.Actor2D\"".into())],
        ),
        (
            json!({ "edit": "set_doc", "doc": "Two\nlines" }),
            vec![("# A thing.", "# Two\n# lines".into())],
        ),
        (
            json!({ "edit": "set_doc", "graph": true, "doc": "Starts." }),
            vec![("[graphs.", "# Starts.\n[graphs.".into())],
        ),
        (
            json!({ "edit": "set_variable", "variable": { "name": "laps", "type": "Int32", "default": 2, "doc": "aligned by hand" } }),
            vec![("\"Int32\" }", "\"Int32\", default = 2 }".into())],
        ),
        (
            json!({ "edit": "set_constant", "constant": { "name": "MOST", "type": "Fixed", "default": 1.5, "doc": "Laps." } }),
            vec![(
                "[variables]",
                "[constants]\n# Laps.\nMOST = { type = \"Fixed\", value = 1.5 }\n\n[variables]"
                    .into(),
            )],
        ),
        (
            json!({ "edit": "set_enum", "declared": { "name": "Mood", "variants": [["Shy", 1], ["Bold", 0]] } }),
            vec![("[variables]", "[enums]\nMood = { Shy = 1, Bold = 0 }\n\n[variables]".into())],
        ),
        (
            json!({ "edit": "set_record", "record": { "name": "Item", "fields": [{ "name": "n", "type": "Bool" }] } }),
            vec![(
                "[variables]",
                "[records]\nItem = { n = { type = \"Bool\" } }\n\n[variables]".into(),
            )],
        ),
        (
            json!({ "edit": "add_graph", "name": "hit", "signature": { "parameters": [{ "name": "n", "type": "Int32" }] } }),
            vec![(
                layout,
                format!("\n[graphs.hit]\nentry = {{ parameters = {{ n = \"Int32\" }} }}\n{layout}"),
            )],
        ),
        (
            json!({ "edit": "set_signature", "graph": true, "signature": { "async": true } }),
            vec![("{ next = \"count\"", "{ async = true, next = \"count\"".into())],
        ),
        (
            json!({ "edit": "rename_member", "name": "laps", "to": "turns" }),
            vec![("laps   =", "turns   =".into()), ("name = \"laps\"", "name = \"turns\"".into())],
        ),
        (
            json!({ "edit": "rename_member", "name": "begin_play", "to": "go" }),
            vec![("begin_play", "go".into())],
        ),
        (
            json!({ "edit": "remove_member", "name": "laps" }),
            vec![(
                "\n[variables]\nlaps   = { type = \"Int32\" }  # aligned by hand\n",
                String::new(),
            )],
        ),
        (
            json!({ "edit": "add_nodes", "graph": true, "nodes": [
                { "name": "laps", "kind": "self", "position": { "x": 5, "y": 6 } },
                { "kind": "local", "inputs": [{ "pin": "value", "value": { "from": "laps" } }], "wires": [{ "pin": "next", "to": "elsewhere" }] },
            ] }),
            vec![
                (
                    layout,
                    format!(
                        "laps_2 = {{ node = \"self\" }}\nlocal = {{ node = \"local\", inputs = {{ value = {{ from = \"laps_2\" }} }} }}\n{layout}"
                    ),
                ),
                ("[600, 0]\n", "[600, 0]\nlaps_2 = [5, 6]\n".into()),
            ],
        ),
        (
            json!({ "edit": "remove_nodes", "graph": true, "nodes": ["laps"] }),
            vec![
                ("laps = { node = \"get\", name = \"laps\" }\n", String::new()),
                ("a = { from = \"laps\" }, ", String::new()),
                ("laps = [0, 100]\n", String::new()),
            ],
        ),
        (
            json!({ "edit": "rename_node", "graph": true, "node": "more", "to": "sum" }),
            vec![("more =", "sum =".into()), ("\"more\"", "\"sum\"".into())],
        ),
        (
            json!({ "edit": "set_settings", "graph": true, "node": "laps", "settings": { "name": "position" } }),
            vec![("\"get\", name = \"laps\"", "\"get\", name = \"position\"".into())],
        ),
        (
            json!({ "edit": "set_comment", "graph": true, "node": "more", "comment": "" }),
            vec![("# One more.\n", String::new())],
        ),
        (
            json!({ "edit": "set_input", "graph": true, "node": "more", "pin": "a", "value": "say \"hi\"\n" }),
            vec![("{ from = \"laps\" }", r#""say \"hi\"\n""#.into())],
        ),
        (
            json!({ "edit": "connect", "graph": true, "node": "odd", "pin": "next", "to": "count" }),
            vec![(
                "n = { from = \"more\" } } }",
                "n = { from = \"more\" } }, next = \"count\" }".into(),
            )],
        ),
        (
            json!({ "edit": "connect", "graph": true, "node": "count", "pin": "next" }),
            vec![(", next = \"odd\"", String::new())],
        ),
        (
            json!({ "edit": "move_nodes", "graph": true, "positions": { "more": { "x": -8, "y": 16 } } }),
            vec![("[200, 100]", "[-8, 16]".into())],
        ),
    ];
    for line_end in ["\n", "\r\n"] {
        let game = Game::new(&[(PATH, &THING.replace('\n', line_end))]);
        for (command, replacements) in &cases {
            let undo = edit(&game, command.clone()).unwrap();
            let expected = replacements
                .iter()
                .fold(THING.to_owned(), |text, (old, new)| text.replace(old, new));
            assert_eq!(game.read(PATH), expected.replace('\n', line_end), "{command}");
            undo.apply(&game.root).unwrap();
        }
    }
}

#[test]
fn tidying_changes_only_the_layout() {
    let game = Game::new(&[(PATH, THING)]);
    edit(&game, json!({ "edit": "tidy", "graph": true })).unwrap();
    let text = game.read(PATH);
    assert!(
        text != THING
            && text.split_once("[layout").unwrap().0 == THING.split_once("[layout").unwrap().0
    );
}

#[test]
fn wires_follow_a_parameter() {
    let graph = "[graphs.hit]\nentry = { parameters = { a = \"Bool\", b = \"Bool\" } }\nx = { node = \"and\", inputs = { a = { from = \"entry\" }, b = { from = \"entry.b\" } } }\n";
    let game = Game::new(&[(PATH, &format!("extends = \"epok.Actor3D\"\n{graph}"))]);
    let parameters = ["b", "c"].map(|name| json!({ "name": name, "type": "Bool" }));
    edit(&game, json!({ "edit": "set_signature", "graph": "hit", "signature": { "parameters": parameters } })).unwrap();
    let expected = "entry = { parameters = { b = \"Bool\", c = \"Bool\" } }\nx = { node = \"and\", inputs = { b = { from = \"entry.b\" } } }\n";
    assert!(game.read(PATH).ends_with(expected), "{}", game.read(PATH));
}

#[test]
fn an_edit_that_makes_no_sense_is_refused() {
    let game = Game::new(&[(PATH, THING)]);
    for (command, reason) in [
        (json!({ "edit": "remove_nodes", "graph": true, "nodes": ["entry"] }), "keeps its entry"),
        (
            json!({ "edit": "rename_node", "graph": true, "node": "more", "to": "laps" }),
            "already has",
        ),
        (
            json!({ "edit": "connect", "graph": true, "node": "count", "pin": "else", "to": "odd" }),
            "no execution pin else",
        ),
        (
            json!({ "edit": "connect", "graph": true, "node": "count", "pin": "next", "to": "more" }),
            "no execution pin to lead to",
        ),
        (json!({ "edit": "add_graph", "name": "laps" }), "already declares"),
        (json!({ "edit": "add_graph", "name": "two words" }), "not a usable name"),
        (json!({ "edit": "tidy", "graph": "tick" }), "no graph tick"),
    ] {
        let message = edit(&game, command).unwrap_err().message;
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn new_class_mv_and_rm_know_blueprints() {
    let game = Game::example("blueprints");
    let new = Command::NewClass {
        name: "Gold".into(),
        parent: "Brick".into(),
        folder: "bricks".into(),
        blueprint: true,
    };
    game.run(&new).unwrap();
    let id = |class: &str| game.snapshot().analysis().registry.class(class).unwrap().id.clone();
    let (gold, brick) = (id("Gold"), id("Brick"));
    assert!(
        epok_model::Id::uuid(gold.as_str()).is_some()
            && epok_model::Id::uuid(brick.as_str()).is_some()
    );

    game.mv("assets/blueprints/Brick.toml", "assets/blueprints/bricks/Block.toml").unwrap();
    game.mv("assets/blueprints/Ball.toml", "assets/blueprints/Puck.toml").unwrap();
    game.mv("assets/sounds/miss.wav", "assets/sounds/lost ball.wav").unwrap();
    game.assert_has_no_errors();
    assert_eq!((id("Gold"), id("Block")), (gold, brick));
    assert!(game.read("assets/blueprints/bricks/Gold.toml").starts_with("extends = \"Block\""));
    assert!(game.read("assets/blueprints/Puck.toml").contains("constant = \"Puck.SPEED\""));
    assert!(
        game.read("assets/blueprints/Referee.toml")
            .contains("clip = \"assets/sounds/lost ball.wav\"")
    );

    assert!(
        game.mv("assets/blueprints/Bat.toml", "assets/scripts/Bat.lua")
            .unwrap_err()
            .message
            .contains("convert")
    );
    assert!(
        places(game.rm("assets/sounds/break.wav"))[0]
            .starts_with("assets/blueprints/bricks/Block.toml:")
    );
    game.rm("assets/blueprints/bricks/Gold.toml").unwrap();
    assert!(!game.read("ProjectSettings/LuaClasses.epoksettings").contains("Gold"));
}

#[test]
fn other_files_in_the_folder_stay_what_they_were() {
    let effect = "[[emitter]]\nburst = 3\n";
    let game = Game::new(&[
        ("assets/blueprints/sparks.toml", effect),
        ("assets/blueprints/plan.png.toml", "depth = 4\n"),
    ]);
    assert_eq!(game.snapshot().analysis().diagnostics.list, []);
}

#[test]
fn a_missing_asset_is_reported_at_its_node() {
    let game = Game::example("blueprints");
    std::fs::remove_file(game.root.join("assets/sounds/miss.wav")).unwrap();
    let line = game
        .read("assets/blueprints/Referee.toml")
        .lines()
        .position(|line| line.contains("miss.wav"));
    let found = game.snapshot().analysis().diagnostics.list.clone();
    assert_eq!(
        Vec::from_iter(found.iter().map(|it| it.location.line as usize)),
        [line.unwrap() + 1]
    );
}
