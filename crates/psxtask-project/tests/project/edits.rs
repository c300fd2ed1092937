//! Edits of actors and keys: what they write, what they refuse, and how they are undone.

use psxtask_project::{Applied, Command, Project, content_hash};
use serde_json::{Value, json};

use super::{Game, contents};

const SCENE: &str = "assets/scenes/main.toml";

const GUARD: &str = "local Guard = epok.Actor3D:extend()\nGuard.speed = 1.0\n\
    Guard.target = epok.ActorRef()\nreturn Guard\n";

const MAIN: &str = r#"# The courtyard.

# Walks about.
[[actor]]
name = "guard"
class = "Guard"
position = [1.0, 0, 2] # by the gate
properties = { target = "hero" }

[[actor]]
name = "hero"
class = "Actor3D"
position = [10, 0, 0]
rotation = [0, 90, 0]

[[actor.component]]
class = "MeshComponent"
"#;

fn open(scene: &str) -> (Game, Project) {
    let game = Game::new(&[(SCENE, scene), ("assets/scripts/Guard.lua", GUARD)]);
    let project = Project::open(&game.root, game.options.clone()).unwrap();
    (game, project)
}

fn run(project: &mut Project, commands: Value) -> anyhow::Result<Applied> {
    project.apply("edit", &serde_json::from_value::<Vec<Command>>(commands).unwrap(), None)
}

fn edit_in(project: &mut Project, file: &str, edit: Value) -> anyhow::Result<Applied> {
    run(project, json!([{ "command": "actors", "file": file, "edit": edit }]))
}

fn edit(project: &mut Project, edit: Value) -> Applied {
    edit_in(project, SCENE, edit).unwrap()
}

fn set(actor: &str, component: Option<&str>, property: &str, value: Value) -> Value {
    let value =
        json!({ "actor": actor, "component": component, "property": property, "value": value });
    json!({ "action": "set", "values": [value] })
}

#[test]
fn a_value_changes_one_line_whatever_the_line_ends() {
    let saved_as = [
        MAIN.to_owned(),
        format!("\u{feff}{}", MAIN.replace('\n', "\r\n")),
        MAIN.replace('\n', "\r"),
    ];
    for text in saved_as {
        let (game, mut project) = open(&text);
        edit(&mut project, set("guard", None, "position", json!([1, 0.5, 2])));
        edit(&mut project, set("guard", None, "speed", json!(2.5)));
        let expected = text.replace("[1.0, 0, 2]", "[1.0, 0.5, 2]");
        assert_eq!(game.read(SCENE), expected.replace("\"hero\" }", "\"hero\", speed = 2.5 }"));
        edit(&mut project, set("guard", None, "speed", Value::Null));
        assert_eq!(game.read(SCENE), expected);
    }
}

#[test]
fn actors_that_are_not_under_headers_are_edited_in_their_own_style() {
    let text = "actor = [\n  { name = \"a\", class = \"Guard\" },\n  { class = \"Guard\" },\n]\n";
    let (game, mut project) = open(text);
    edit(&mut project, set("a", None, "target", json!("Guard#2")));
    edit(&mut project, json!({ "action": "add", "class": "Guard" }));
    let expected = r#"actor = [
  { name = "a", class = "Guard", properties = { target = "guard2" } },
  { class = "Guard", name = "guard2" },
  { name = "guard", class = "Guard" },
]
"#;
    assert_eq!(game.read(SCENE), expected);
}

#[test]
fn a_wrong_value_or_a_failed_batch_changes_nothing() {
    let (game, mut project) = open(MAIN);
    let (before, revision) = (contents(&game.root), project.revision());
    let error = edit_in(&mut project, SCENE, set("guard", None, "speed", json!(1e9))).unwrap_err();
    assert!(error.to_string().contains("outside the range of Fixed"), "{error}");
    let good = json!({ "command": "new_scene", "name": "cave" });
    let bad =
        json!({ "command": "set_key", "path": "Cargo.toml", "keys": ["video"], "value": "vhs" });
    run(&mut project, json!([good, bad])).unwrap_err();
    let commands: Vec<Command> = serde_json::from_value(json!([good])).unwrap();
    project.apply("stale", &commands, Some(revision + 1)).unwrap_err();
    project.apply_unless("cancelled", &commands, Some(revision), || true).unwrap_err();
    assert_eq!((contents(&game.root), project.revision()), (before, revision));
    assert!(!project.snapshot().analysis().diagnostics.has_errors());
}

#[test]
fn references_follow_a_rename_a_copy_and_a_removal() {
    let (game, mut project) = open(MAIN);
    edit(&mut project, json!({ "action": "rename", "actor": "hero", "name": "Mira \"M\"" }));
    assert_eq!(game.read(SCENE), MAIN.replace("\"hero\"", "'Mira \"M\"'"));
    project.undo().unwrap();

    let text = project.snapshot().copy_actors(SCENE, &["guard".into(), "hero".into()]).unwrap();
    let pasted = edit(&mut project, json!({ "action": "paste", "text": text }));
    assert_eq!(pasted.added, ["guard2", "hero2"]);
    let outline = project.snapshot().outline(SCENE).unwrap();
    assert_eq!(outline.actors[2].object.values["target"].value, "hero2");
    assert_eq!(outline.actors[3].components[0].class, "epok.MeshComponent");

    edit(&mut project, json!({ "action": "remove", "actors": ["hero", "guard2", "hero2"] }));
    let guard = MAIN.split("\n[[actor]]\nname = \"hero\"").next().unwrap();
    assert_eq!(game.read(SCENE), guard.replace("\"hero\"", "\"\""));
}

#[test]
fn reparenting_keeps_the_place_in_the_world() {
    let (game, mut project) = open(MAIN);
    edit(&mut project, json!({ "action": "reparent", "actors": ["guard"], "parent": "hero" }));
    // A quarter turn to the left takes the hero's +X to the world's -Z, and its +Z to +X.
    let text = game.read(SCENE);
    assert!(text.contains("position = [-2, 0, -9] # by the gate"), "{text}");
    assert!(text.contains("inside = \"hero\"\nrotation = [0, -90, 0]"), "{text}");
    let cycle = json!({ "action": "reparent", "actors": ["hero"], "parent": "guard" });
    edit_in(&mut project, SCENE, cycle).unwrap_err();
}

#[test]
fn a_prefab_is_made_edited_and_overridden() {
    let (game, mut project) = open(MAIN);
    edit(
        &mut project,
        json!({ "action": "make_prefab", "actors": ["guard", "hero"], "name": "Pair" }),
    );
    let prefab = "assets/prefabs/Pair.toml";
    let expected = r#"extends = "Guard"
properties = { target = "hero" }

[[child]]
name = "hero"
class = "Actor3D"
position = [9, 0, -2]
rotation = [0, 90, 0]

[[child.component]]
class = "MeshComponent"
"#;
    assert_eq!(game.read(prefab), expected);
    let instance = game.read(SCENE);
    assert!(instance.ends_with("class = \"Pair\"\nposition = [1.0, 0, 2] # by the gate\n"));

    let mesh = Some("MeshComponent");
    edit_in(&mut project, prefab, set("hero", mesh, "mesh", json!("sphere"))).unwrap();
    edit(&mut project, set("guard.hero", mesh, "unlit", json!(true)));
    let outline = project.snapshot().outline(SCENE).unwrap();
    let values = &outline.actors[1].components[0].values;
    assert_eq!((values["mesh"].file.as_str(), values["mesh"].is_own), (prefab, false));
    assert_eq!((values["unlit"].file.as_str(), values["unlit"].is_own), (SCENE, true));
    edit(&mut project, set("guard.hero", mesh, "unlit", Value::Null));
    assert_eq!(game.read(SCENE), instance);
    edit_in(&mut project, SCENE, json!({ "action": "remove", "actors": ["guard.hero"] }))
        .unwrap_err();
}

#[test]
fn a_change_from_outside_is_seen_and_never_overwritten() {
    let (game, mut project) = open(MAIN);
    edit(&mut project, set("guard", None, "speed", json!(3)));
    let (revision, outside) = (project.revision(), format!("# Mine.\n{}", game.read(SCENE)));
    project.sync().unwrap();
    assert_eq!(project.revision(), revision);
    game.write(SCENE, &outside);
    project.undo().unwrap_err();
    assert_eq!((game.read(SCENE), project.revision()), (outside.clone(), revision + 1));
    edit(&mut project, set("guard", None, "speed", json!(4)));
    assert_eq!(game.read(SCENE), outside.replace("speed = 3", "speed = 4"));

    let write = |path: &str, replaces: Option<String>| json!([{ "command": "write", "path": path, "contents": { "text": "" }, "replaces": replaces }]);
    run(&mut project, write(SCENE, Some(content_hash(outside.as_bytes())))).unwrap_err();
    run(&mut project, write(SCENE, None)).unwrap_err();
    run(&mut project, write("assets/../x", None)).unwrap_err();
    let elsewhere = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(elsewhere.path(), game.root.join("assets/out")).unwrap();
    run(&mut project, write("assets/out/x", None)).unwrap_err();
    assert_eq!(elsewhere.path().read_dir().unwrap().count(), 0);
}

#[test]
fn random_edits_keep_the_game_sound_and_undo_to_the_same_bytes() {
    let (game, mut project) = open(MAIN);
    let (start, mut random, mut done) = (contents(&game.root), fastrand::Rng::with_seed(7), 0);
    for step in 0..120 {
        let actors = project.snapshot().outline(SCENE).unwrap().actors;
        let mut any = || random.choice(&actors).map_or("", |actor| &actor.object.name);
        let (one, other) = (any(), any());
        let edit = match step % 8 {
            0 => json!({ "action": "add", "class": "Guard", "position": [step, 0, 1] }),
            1 => set(one, None, "target", json!(other)),
            2 => json!({ "action": "reparent", "actors": [one], "parent": other }),
            3 => json!({ "action": "add_component", "actors": [one], "class": "LightComponent" }),
            4 => json!({ "action": "rename", "actor": one, "name": format!("n{step}") }),
            5 => {
                json!({ "action": "paste", "text": project.snapshot().copy_actors(SCENE, &[one.into()]).ok().unwrap_or_default() })
            }
            6 if step % 16 == 6 => {
                json!({ "action": "make_prefab", "actors": [one], "name": format!("P{step}") })
            }
            6 => {
                json!({ "action": "remove_component", "actors": [one], "component": "LightComponent" })
            }
            _ => json!({ "action": "remove", "actors": [one] }),
        };
        done += usize::from(edit_in(&mut project, SCENE, edit).is_ok());
    }
    assert!(done > 80, "only {done} edits were taken");
    game.assert_has_no_errors();
    assert_eq!(project.snapshot().outline(SCENE), game.snapshot().outline(SCENE));
    let end = contents(&game.root);
    while project.history()[0].is_some() {
        project.undo().unwrap();
    }
    assert_eq!(contents(&game.root), start);
    while project.history()[1].is_some() {
        project.redo().unwrap();
    }
    assert_eq!(contents(&game.root), end);
}
