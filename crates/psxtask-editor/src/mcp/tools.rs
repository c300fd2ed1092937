//! The tools. Their doc comments and types are what a client is told of them.

use std::sync::atomic::Ordering;

use anyhow::{Result, anyhow};
use psxtask_assets::schema;
use psxtask_pipeline::export;
use psxtask_project::{Command, FileKind, Project};
use schemars::transform::{RecursiveTransform, Transform};
use schemars::{JsonSchema, Schema};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::{Call, api};
use crate::game::OpenGame;

#[derive(Deserialize, JsonSchema)]
#[serde(tag = "name", content = "arguments", rename_all = "snake_case", deny_unknown_fields)]
enum Tool {
    /// Describes a class or a scene, with what it inherits and where each value comes from. With no
    /// name, lists the scenes, classes, files and diagnostics.
    #[schemars(extend("readOnly" = true))]
    Inspect { name: Option<String> },
    /// Finds the functions, methods, events, classes and enums that scripts can use.
    #[schemars(extend("readOnly" = true))]
    Api {
        /// Words that a declaration or its comment must all have.
        search: String,
        /// A Blueprint's file, to find nodes for it instead.
        blueprint: Option<String>,
    },
    /// Gives a source file's text, and the hash that a `write` command needs to replace it. For a
    /// Blueprint it adds the Lua that it equals, and for an asset the schema of its settings.
    #[schemars(extend("readOnly" = true))]
    Read { path: String },
    /// Carries out all of the commands or none, as one step to undo, and gives the diagnostics.
    Apply {
        /// The revision that the commands were made for. If the files have changed since, nothing is done.
        revision: u64,
        /// What the history calls this step.
        label: String,
        commands: Vec<Command>,
    },
    /// Takes back the latest step, whether it was made here or in the editor.
    Undo {
        revision: u64,
        /// Makes again the step that was last taken back, instead.
        #[serde(default)]
        redo: bool,
    },
    /// Cooks the assets and compiles the game, and gives what it uses of the console's memories.
    Build {
        #[serde(default)]
        release: bool,
        /// Exports it as this instead, and gives the folder.
        export: Option<export::Kind>,
    },
    /// Plays the game on the emulated console, which waits between calls. It starts the game if need
    /// be, and after an edit goes on with the new code. It gives the tick, the log and any crash.
    Play(Play),
}

/// What is given is done in this order.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Play {
    /// Starts afresh in this scene, with a blank memory card.
    pub start: Option<String>,
    /// Goes back to the end of this tick. The past starts at the latest edit.
    pub rewind_to: Option<u32>,
    /// What each port's pad holds during these ticks, as a recording spells it: `["Cross Right"]`.
    #[serde(default)]
    pub hold: Vec<String>,
    /// How many ticks to run. A second has 60.
    #[serde(default)]
    #[schemars(range(max = Play::MAX_TICKS))]
    pub ticks: u32,
    /// Whether to give every actor's state.
    #[serde(default)]
    pub state: bool,
    /// Whether to give the frame, as an image.
    #[serde(default)]
    pub screenshot: bool,
}

impl Play {
    pub const MAX_TICKS: u32 = 36_000;
}

/// Each as `tools/list` gives it.
pub fn list() -> Vec<Json> {
    let mut schema = schema::of::<Tool>();
    // Formats such as `uint32` are not JSON Schema's, and a strict client refuses them.
    RecursiveTransform(|it: &mut Schema| drop(it.remove("format"))).transform(&mut schema);
    let schema = schema.to_value();
    let describe = |variant: &Json| {
        json!({
            "name": variant["properties"]["name"]["const"],
            "description": variant["description"],
            "inputSchema": variant["properties"]["arguments"],
            "annotations": { "readOnlyHint": variant["readOnly"] == true, "openWorldHint": false },
        })
    };
    schema["oneOf"].as_array().into_iter().flatten().map(describe).collect()
}

impl Call {
    pub fn answer(self, game: &mut OpenGame) {
        let Call { reply, request, is_cancelled } = self;
        let is_cancelled = || is_cancelled.load(Ordering::Relaxed);
        let tool = match serde_json::from_slice(&request) {
            _ if is_cancelled() => return,
            Ok(tool) => tool,
            Err(error) => return reply.send(Err::<(), _>(anyhow!("wrong arguments: {error}"))),
        };
        game.sync();
        match tool {
            Tool::Inspect { name } => reply.send(inspect(&game.project, name.as_deref())),
            Tool::Api { search, blueprint } => {
                reply.send(api::search(game.project.snapshot(), &search, blueprint.as_deref()))
            }
            Tool::Read { path } => reply.send(read(game, &path)),
            Tool::Apply { revision, label, commands } => {
                let applied = game
                    .edit(|it| it.apply_unless(&label, &commands, Some(revision), is_cancelled));
                reply.send(applied.map(|applied| with_diagnostics(&game.project, json!(applied))));
            }
            Tool::Undo { revision, redo } => {
                let label = game.edit(|it| {
                    it.require_revision(revision)
                        .and_then(|()| if redo { it.redo() } else { it.undo() })
                });
                reply.send(
                    label.map(|label| with_diagnostics(&game.project, json!({ "step": label }))),
                );
            }
            Tool::Build { export: Some(kind), .. } => game.jobs.export(kind, reply),
            Tool::Build { release, .. } => game.jobs.measure(release, reply),
            Tool::Play(play) => game.screens.play(game.project.snapshot(), play, reply),
        }
    }
}

fn inspect(project: &Project, name: Option<&str>) -> Result<Json> {
    let mut answer = json!(project.snapshot().inspect(name)?);
    answer["revision"] = project.revision().into();
    if name.is_some() {
        return Ok(answer);
    }
    answer["files"] = json!(project.snapshot().file_entries());
    Ok(with_diagnostics(project, answer))
}

fn read(game: &OpenGame, path: &str) -> Result<Json> {
    let (mut answer, snapshot) = (json!(game.read(path)?), game.project.snapshot());
    answer["revision"] = game.project.revision().into();
    match snapshot.kind_of(path) {
        FileKind::Blueprint => answer["lua"] = json!(snapshot.converted(path).ok()),
        _ => answer["settings"] = json!(snapshot.form(path).ok()),
    }
    Ok(answer)
}

fn with_diagnostics(project: &Project, mut answer: Json) -> Json {
    answer["revision"] = project.revision().into();
    answer["diagnostics"] = json!(project.snapshot().analysis().diagnostics.list);
    answer
}
