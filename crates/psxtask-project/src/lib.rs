//! A game as an editable model, for every front door: the terminal, an editor, a language server.
//!
//! ```text
//! GameFiles (disk + unsaved text) -> Snapshot -> inspect, references, queries
//!                         Command -> Snapshot::plan -> ChangeSet -> apply -> its inverse
//! ```
//!
//! A [`Project`] keeps a game open, with a revision and a history of edits to undo.
//!
//! Only it, [`ChangeSet::apply`], [`recover`] and [`record_identities`] write anything. Commands and
//! their results are plain data, which serde can send anywhere.

mod buffers;
pub mod catalog;
mod changes;
mod commands;
mod document;
mod files;
mod forms;
pub mod graphs;
mod identities;
pub mod inspect;
pub mod outline;
mod paths;
mod project;
mod queries;
mod references;
mod snapshot;
mod stage;
mod stamps;
pub mod values;

pub use buffers::Buffers;
pub use catalog::FileKind;
pub use changes::{Bytes, ChangeSet, Edit, Entry, Move, Recovery, Stale, recover};
pub use commands::{
    ActorEdit, BlueprintEdit, Command, NewActor, Plan, Refusal, SETTINGS_KEYS, ValueEdit,
};
pub use document::{Key, to_json, to_text};
pub use files::GameFiles;
pub use forms::Form;
pub use identities::record_identities;
pub use project::{Applied, Project, check_inside};
pub use queries::{
    Completions, OpenCall, Place, Queries, Signature, Symbol, SymbolKind, offset_of,
};
pub use references::{Base, Reference, Spelling, Syntax};
pub use snapshot::Snapshot;
pub use stage::Origin;

/// The folder of everything that commands move or delete.
pub const ASSETS: &str = "assets";

/// The file of a game's settings.
pub const MANIFEST: &str = "Cargo.toml";

/// What tells one version of a file from another.
pub fn content_hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_string()
}
