//! What an author can ask of a game's files. Planning a command reads and never writes.

mod actors;
mod blueprint;
mod convert;
mod damage;
mod move_files;
mod new_class;
mod remove;
mod rename;
mod write;

use std::fmt;

use epok_model::{Diagnostic, Location};
use psxtask_build::Reader;
use psxtask_build::identity::{self, IdentityMap};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

pub use self::actors::{ActorEdit, NewActor, ValueEdit};
pub use self::blueprint::BlueprintEdit;
pub use self::write::SETTINGS_KEYS;
use crate::identities::map_edit;
use crate::{ASSETS, Bytes, ChangeSet, Edit, Key, Snapshot, paths};

/// A change to a game's files. Paths start at the game's root, with `/` separators.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "command", rename_all = "snake_case", deny_unknown_fields)]
pub enum Command {
    /// Creates a Lua class or a Blueprint from the template, with its identity.
    NewClass {
        name: String,
        parent: String,
        /// Under `assets/scripts`, or `assets/blueprints`.
        #[serde(default)]
        folder: String,
        #[serde(default)]
        blueprint: bool,
    },
    /// Turns a Lua class into a Blueprint or a Blueprint into Lua, and keeps its identity.
    Convert { path: String },
    /// Edits a Blueprint. The edit may leave errors in it.
    Blueprint { path: String, edit: BlueprintEdit },
    /// Moves or renames a file or a folder, and rewrites what names it.
    Move {
        from: String,
        /// The new path, or a folder to move into: one that exists, or that ends in `/`.
        to: String,
        /// Whether to go on though it breaks the game.
        #[serde(default)]
        force: bool,
    },
    /// Deletes a file, with its identity or its settings.
    Remove {
        path: String,
        /// Whether to go on though the game may use it.
        #[serde(default)]
        force: bool,
    },
    /// Renames what is named at a line and a column of a file, both from 1, wherever it is named:
    /// a class, a member, a local, a node, an actor, a scene or an asset.
    Rename { path: String, line: u32, column: u32, name: String },
    /// Creates an empty scene.
    NewScene { name: String },
    /// Edits the actors of a scene's or a prefab's file. It is refused if that brings an error.
    Actors { file: String, edit: ActorEdit },
    /// Sets one key of a TOML file, or with no value removes it. In `Cargo.toml` the keys start
    /// below `package.metadata.psx`. It is refused if that brings an error.
    SetKey {
        path: String,
        keys: Vec<Key>,
        #[serde(default)]
        value: Option<Json>,
    },
    /// Writes a whole file under `assets`, errors or not.
    Write {
        path: String,
        contents: Bytes,
        /// The hash of the file as it was read. With none, there must be no such file yet.
        #[serde(default)]
        replaces: Option<String>,
    },
}

/// What a command comes to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub changes: ChangeSet,
    /// What is left for the author to look at, by the paths from after the changes.
    pub warnings: Vec<Diagnostic>,
    /// The names of the actors or nodes that it makes or renames.
    pub added: Vec<String>,
}

/// Why a command cannot be carried out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Refusal {
    pub message: String,
    /// The places in the game that stand in its way, if there are any.
    pub diagnostics: Vec<Diagnostic>,
}

impl Snapshot {
    /// Works out the changes that a command makes.
    pub fn plan(&self, command: &Command) -> Result<Plan, Refusal> {
        match command {
            Command::NewClass { name, parent, folder, blueprint } => {
                new_class::plan(self, name, parent, folder, *blueprint)
            }
            Command::Convert { path } => convert::plan(self, path),
            Command::Blueprint { path, edit } => blueprint::plan(self, path, edit),
            Command::Move { from, to, force } => move_files::plan(self, from, to, *force),
            Command::Remove { path, force } => remove::plan(self, path, *force),
            Command::Rename { path, line, column, name } => {
                rename::plan(self, &Location::new(path.as_str(), *line, *column), name)
            }
            Command::NewScene { name } => write::scene(self, name),
            Command::Actors { file, edit } => actors::plan(self, file, edit),
            Command::SetKey { path, keys, value } => write::key(self, path, keys, value.as_ref()),
            Command::Write { path, contents, replaces } => {
                write::file(self, path, contents, replaces.as_deref())
            }
        }
    }

    /// The edit of the identity map that `change` makes, if it makes one.
    fn edit_identities(
        &self,
        change: impl FnOnce(&mut IdentityMap),
    ) -> Result<Option<Edit>, Refusal> {
        let edit = || {
            let text = Reader::new(self.files()).optional_text(identity::FILE)?;
            let mut map = IdentityMap::parse(text.as_deref().unwrap_or_default())?;
            change(&mut map);
            map_edit(text.as_deref(), &map)
        };
        edit().map_err(|error| {
            Refusal::new("the identity map must be repaired first").at(vec![error])
        })
    }
}

impl Command {
    /// Judges an edit of values by the game that it leaves. Other commands do that as they plan.
    pub(crate) fn check_result(
        &self,
        errors_before: &[Diagnostic],
        after: &Snapshot,
        changes: &ChangeSet,
    ) -> Result<(), Refusal> {
        let is_judged = matches!(self, Command::Actors { .. } | Command::SetKey { .. });
        let errors = damage::new_errors(errors_before, after, changes);
        match errors.first() {
            Some(first) if is_judged => Err(Refusal::new(&first.message).at(errors)),
            _ => Ok(()),
        }
    }
}

impl Refusal {
    pub(crate) fn new(message: impl fmt::Display) -> Refusal {
        Refusal { message: message.to_string(), diagnostics: Vec::new() }
    }

    pub(crate) fn at(self, diagnostics: Vec<Diagnostic>) -> Refusal {
        Refusal { diagnostics, ..self }
    }
}

impl From<epok_reflect::Unavailable> for Refusal {
    fn from(error: epok_reflect::Unavailable) -> Refusal {
        Refusal::new(error)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Refusal {}

/// Returns a [`Refusal`] with this message unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err(Refusal::new(format_args!($($message)+)));
        }
    };
}
use require;

fn check_under_assets(path: &str) -> Result<(), Refusal> {
    let is_inside = paths::is_normal(path) && paths::inside(path, ASSETS).is_some();
    require!(is_inside, "{path} is not under {ASSETS}");
    Ok(())
}
