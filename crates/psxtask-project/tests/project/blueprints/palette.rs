//! The nodes that the registry gives, and their pins.

use psxtask_project::graphs::{NodeTemplate, Pin, PinPlace, Side};
use psxtask_project::{BlueprintEdit, Command};

use super::PATH;
use crate::Game;

const THING: &str = r#"extends = "epok.Actor3D"
[graphs.tick]
entry = { next = "aim" }
where = { node = "get", name = "position" }
parts = { node = "split", inputs = { value = { from = "where" } } }
aim = { node = "call", function = "epok.look_at", inputs = { target = { from = "where" } } }
"#;
const DOOR: &str = "local Door = epok.Actor3D:extend()\n--- In degrees.\nDoor.angle = 0.0\n\
    --- Swings it.\n---@param target Fixed\n---@return Bool\nfunction Door:open(target) return true end\nreturn Door\n";

fn game() -> Game {
    Game::new(&[(PATH, THING), ("assets/scripts/Door.lua", DOOR)])
}

fn shown(pins: &[Pin]) -> Vec<String> {
    let optional = |pin: &Pin| if pin.is_optional { "?" } else { "" };
    pins.iter()
        .map(|pin| {
            format!("{}{}: {}", pin.name, optional(pin), pin.type_name.as_deref().unwrap_or("any"))
        })
        .collect()
}

#[test]
fn the_games_own_members_are_nodes_with_their_pins_and_docs() {
    let palette = game().snapshot().node_palette(PATH).unwrap();
    let find = |category: &str, title: &str| {
        palette.iter().find(|it| it.category == category && it.title == title)
    };
    let NodeTemplate { doc, pins, node, .. } = find("Door", "open").unwrap();
    assert_eq!((doc.as_str(), pins.runs), ("Swings it.", true));
    assert_eq!(shown(&pins.inputs), ["target: ActorRef<Door>", "target_: Fixed"]);
    assert_eq!(shown(&pins.outputs), ["result: Bool"]);
    assert_eq!(node.to_toml(), r#"{ node = "call", method = "open", inputs = { target_ = 0.0 } }"#);
    assert_eq!(find("Door", "set angle").unwrap().doc, "In degrees.");
    assert!(!find("epok.math", "epok.math.sin").unwrap().pins.runs);
    assert_eq!(
        shown(&find("Events", "trigger_event").unwrap().pins.outputs),
        ["other: ActorRef", "phase: epok.TriggerPhase"]
    );
    assert!(find("Events", "tick").is_none() && find("epok.Object", "parent's tick").is_some());
}

#[test]
fn the_compiler_gives_each_function_the_pins_that_the_palette_promises() {
    let game = game();
    let mut palette = game.snapshot().node_palette(PATH).unwrap();
    palette.retain(|it| it.node.settings.function.is_some());
    assert_eq!(palette.len(), game.snapshot().analysis().registry.library_functions().count());
    let nodes = palette.iter().map(|it| it.node.clone()).collect();
    game.run(&Command::Blueprint {
        path: PATH.into(),
        edit: BlueprintEdit::AddNodes { graph: "tick".into(), nodes },
    })
    .unwrap();
    let view = game.snapshot().blueprint(PATH).unwrap();
    for (template, added) in palette.iter().zip(&view.nodes[0][4..]) {
        let names = |pins: &[Pin]| {
            Vec::from_iter(
                pins.iter().filter(|pin| pin.default.is_some()).map(|pin| pin.name.clone()),
            )
        };
        assert_eq!(names(&added.pins.inputs), names(&template.pins.inputs), "{}", template.title);
        assert_eq!(added.pins.exits, template.pins.exits, "{}", template.title);
    }
}

#[test]
fn a_broken_graph_still_shows_its_pins_and_mistakes() {
    let view = game().snapshot().blueprint(PATH).unwrap();
    let [entry, _, parts, aim] = &view.nodes[0][..] else { panic!("{view:?}") };
    assert_eq!(shown(&entry.pins.outputs), ["delta_seconds: Fixed"]);
    assert_eq!(shown(&parts.pins.outputs), ["x: Fixed", "y: Fixed", "z: Fixed"]);
    assert_eq!(shown(&aim.pins.inputs), ["actor: ActorRef", "target: Vector3"]);
    assert_eq!(
        (aim.line, aim.diagnostics[0].message.as_str()),
        (6, "tick.aim: The input `actor` is missing")
    );
    assert!(view.blueprint.graphs[0].nodes.iter().all(|node| node.position.is_some()));
    assert_eq!(
        serde_json::from_value::<psxtask_project::graphs::BlueprintView>(serde_json::json!(view))
            .unwrap()
            .nodes,
        view.nodes
    );
}

#[test]
fn a_pin_is_offered_the_nodes_that_accept_it() {
    let snapshot = game().snapshot();
    let offers = |node: &str, side, pin: &str| {
        let place = PinPlace { graph: "tick".into(), node: node.into(), side, pin: pin.into() };
        let offers = snapshot.nodes_accepting(PATH, &place).unwrap().into_iter();
        Vec::from_iter(offers.map(|offer| format!("{} {}", offer.template.title, offer.pin)))
    };
    for (offers, accepted, refused) in [
        (
            offers("where", Side::Output, "value"),
            ["epok.math.length v", "split value", "set scale value"],
            ["epok.math.sin", "less", "branch"],
        ),
        (
            offers("aim", Side::Input, "actor"),
            ["self value", "epok.find result", "cast Door value"],
            ["epok.math.sin", "add", "get angle"],
        ),
        (
            offers("entry", Side::Exit, ""),
            ["branch ", "open ", "epok.wait "],
            ["add", "epok.math.sin", "get angle"],
        ),
    ] {
        accepted.iter().for_each(|offer| assert!(offers.contains(&offer.to_string()), "{offer}"));
        refused.iter().for_each(|title| {
            assert!(!offers.iter().any(|it| it.starts_with(&format!("{title} "))), "{title}")
        });
    }
}
