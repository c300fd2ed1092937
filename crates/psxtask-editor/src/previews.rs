//! What a screen runs: the game, or the game with a scene that shows one file.

use anyhow::{Context, Result};
use epok_model::{AssetKind, Domain, Value};
use epok_scene::Node;
use psxtask_build::{Reader, SCENES};
use psxtask_debugger::Debugger;
use psxtask_emu::Profiler;
use psxtask_player::BuildOptions;
use psxtask_project::{ActorEdit, Command, Snapshot, ValueEdit, to_text};
use serde::Deserialize;
use serde_json::{Value as Json, json};

/// The name of the scene that a preview adds to the game.
const SCENE: &str = "editor-preview";

const BACKGROUND: [f64; 3] = [0.1, 0.11, 0.14];

/// What a screen shows.
#[derive(Clone, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Subject {
    /// The game, from its first scene or from the one in this file.
    Game {
        scene: Option<String>,
        profile: bool,
    },
    /// The game as an MCP client starts it: in the scene of this name, paused, with a blank card.
    Trial {
        scene: Option<String>,
    },
    /// The first frame of a scene or a prefab.
    Stage {
        file: String,
    },
    /// An effect, in 2D, or else in 3D from this many metres away.
    Effect {
        path: String,
        distance: Option<f64>,
    },
    /// A model that plays a clip, seen from in front of the sphere that holds it.
    Model {
        path: String,
        clip: String,
        center: [f64; 3],
        radius: f64,
    },
    Timeline {
        path: String,
    },
}

impl Subject {
    pub fn is_debugged(&self) -> bool {
        matches!(self, Subject::Game { profile: false, .. } | Subject::Trial { .. })
    }
}

/// How to build and start a subject.
pub struct Recipe {
    pub build: BuildOptions,
    pub scene: Option<String>,
}

pub fn recipe(snapshot: &Snapshot, subject: &Subject) -> Result<Recipe> {
    let actors = match subject {
        Subject::Game { scene, profile } => {
            let flags = if *profile { Profiler::FLAGS.into() } else { Debugger::FLAGS.into() };
            let scene = scene.as_deref().and_then(|file| scene_name(snapshot, file));
            return Ok(Recipe { build: BuildOptions { flags, ..BuildOptions::default() }, scene });
        }
        Subject::Trial { scene } => {
            let build = BuildOptions { flags: Debugger::FLAGS.into(), ..BuildOptions::default() };
            return Ok(Recipe { build, scene: scene.clone() });
        }
        Subject::Stage { file } => match scene_name(snapshot, file) {
            Some(name) => return Ok(showing(name, Reader::new(snapshot.files()).text(file)?)),
            None => vec![
                json!({ "name": "owner", "class": snapshot.outline(file)?.actors[0].object.class }),
            ],
        },
        Subject::Effect { path, distance } => {
            let effect = [component("Effect", json!({ "effect": path, "play_on_start": true }))];
            match distance {
                Some(distance) => {
                    with_camera([0.0, distance / 4.0, *distance], "epok.Actor3D", &effect)
                }
                None => {
                    let camera = component("Camera2D", json!({ "background": BACKGROUND }));
                    vec![json!({ "class": "epok.Actor2D", "component": [camera, effect[0]] })]
                }
            }
        }
        Subject::Model { path, clip, center: [x, y, z], radius } => {
            let parts = [
                component("Mesh", json!({ "mesh": path })),
                component("Animator", json!({ "clip": clip })),
            ];
            with_camera([*x, *y, z + 2.8 * radius], "epok.Actor3D", &parts)
        }
        Subject::Timeline { path } => return timeline(snapshot, path),
    };
    Ok(showing(SCENE.to_owned(), to_text(&json!({ "actor": actors }))))
}

/// The first scene in which an actor has the timeline, with that playing from the start; or else an
/// actor of the timeline's class on its own.
fn timeline(snapshot: &Snapshot, path: &str) -> Result<Recipe> {
    let analysis = snapshot.analysis();
    let is_it = |value: &Value| matches!(value, Value::Asset(key) if key.kind == AssetKind::Timeline && key.path == path);
    for scene in &analysis.scenes {
        let mut components = scene.actors.iter().flat_map(|actor| {
            actor.instance.components.iter().map(|component| (&actor.instance, component))
        });
        let found = components.find(|(_, it)| it.values.values().any(|set| is_it(&set.value)));
        let (Some((actor, component)), Some(file)) =
            (found, analysis.sources.scenes.get(&scene.name))
        else {
            continue;
        };
        let set = |(property, value): (&str, Json)| ValueEdit {
            actor: actor.name.clone(),
            component: Some(component.name.clone()),
            property: property.to_owned(),
            value: Some(value),
        };
        let values =
            [("play_on_start", json!(true)), ("speed", json!(1)), ("looping", json!(false))];
        let edit = ActorEdit::Set { values: values.map(set).into() };
        let changes = snapshot.plan(&Command::Actors { file: file.clone(), edit })?.changes;
        let files = snapshot.files().with_changes(&changes);
        let stand_ins = changes.paths().into_iter().chain([file.clone()]).map(|file| {
            let name = scene_name(snapshot, &file)
                .with_context(|| format!("{file} is not in {SCENES}"))?;
            Ok((name, Reader::new(&files).text(&file)?))
        });
        let build = BuildOptions {
            stand_ins: stand_ins.collect::<Result<_>>()?,
            ..BuildOptions::default()
        };
        return Ok(Recipe { build, scene: Some(scene.name.clone()) });
    }

    let file = Node::parse(path, &Reader::new(snapshot.files()).text(path)?)?;
    let class = file.get("class").and_then(|class| class.text("").ok()).unwrap_or("epok.Actor3D");
    let mut parts = vec![component("Timeline", json!({ "timeline": path, "play_on_start": true }))];
    let known = analysis.registry.find_class(class);
    let actors =
        if known.is_some_and(|class| analysis.registry.domain(&class.name) == Domain::World3D) {
            let prefab = known.and_then(|class| analysis.prefabs.get(&class.name));
            parts.extend(prefab.is_none().then(|| component("Mesh", json!({ "mesh": "cube" }))));
            with_camera([0.0, 1.0, 8.0], class, &parts)
        } else {
            vec![json!({ "class": class, "component": parts })]
        };
    Ok(showing(SCENE.to_owned(), to_text(&json!({ "actor": actors }))))
}

fn showing(scene: String, text: String) -> Recipe {
    let stand_ins = [(scene.clone(), text)].into();
    Recipe { build: BuildOptions { stand_ins, ..BuildOptions::default() }, scene: Some(scene) }
}

fn scene_name(snapshot: &Snapshot, file: &str) -> Option<String> {
    let mut scenes = snapshot.analysis().sources.scenes.iter();
    scenes.find(|(_, path)| *path == file).map(|(name, _)| name.clone())
}

fn component(kind: &str, properties: Json) -> Json {
    json!({ "class": format!("epok.{kind}Component"), "properties": properties })
}

/// An actor at the origin, and a camera that looks along -Z.
fn with_camera(position: [f64; 3], class: &str, components: &[Json]) -> Vec<Json> {
    let far_plane = (4.0 * position[2].abs()).clamp(64.0, 1000.0);
    let camera = component("Camera", json!({ "background": BACKGROUND, "far_plane": far_plane }));
    vec![
        json!({ "class": "epok.Actor3D", "position": position, "component": [camera] }),
        json!({ "class": class, "component": components }),
    ]
}
