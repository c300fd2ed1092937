//! A game as an editable model.

mod changes;
mod identities;
mod paths;

pub use changes::{Bytes, ChangeSet, Edit, Entry, Move, Recovery, Stale, recover};
pub use identities::record_identities;
