//! A game as an editable model, for every front door: the terminal, an editor, a language server.
//!
//! ```text
//! GameFiles (disk + unsaved text) -> Snapshot -> inspect, references
//!                         Command -> Snapshot::plan -> ChangeSet -> apply -> its inverse
//! ```
//!
//! Only [`ChangeSet::apply`], [`recover`] and [`record_identities`] write anything. Commands and
//! their results are plain data, which serde can send anywhere.

mod changes;
mod commands;
mod files;
mod identities;
pub mod inspect;
mod paths;
mod references;
mod snapshot;

pub use changes::{Bytes, ChangeSet, Edit, Entry, Move, Recovery, Stale, recover};
pub use commands::{Command, Plan, Refusal};
pub use files::GameFiles;
pub use identities::record_identities;
pub use references::{Base, Reference, Spelling, Syntax};
pub use snapshot::Snapshot;

/// The folder of everything that commands move or delete.
pub const ASSETS: &str = "assets";

const MANIFEST: &str = "Cargo.toml";
