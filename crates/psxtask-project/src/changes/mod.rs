//! Changes to a game's files that apply whole or not at all.
//!
//! Applying a [`ChangeSet`] takes the game's lock, checks every file against what was read, writes
//! the inverse to a journal, makes the changes, and deletes the journal. A journal that is still
//! there belongs to a process that was killed, and [`recover`] applies it.

mod bytes;
mod disk;
mod journal;
mod steps;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use anyhow::Result;
use camino::Utf8Path;
use serde::{Deserialize, Serialize};

pub use bytes::Bytes;
pub(crate) use journal::Lock;
pub use journal::{Recovery, recover};

use crate::paths;

/// Edits, and then moves. Paths start at the game's root and are those from before the moves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ChangeSet {
    pub edits: Vec<Edit>,
    /// None starts or ends inside another.
    pub moves: Vec<Move>,
    /// The BLAKE3 hash of each further file that must still be as it was read.
    pub expected: BTreeMap<String, String>,
    /// Folders to delete at the end if they are empty, outermost first.
    pub empty_folders: Vec<String>,
}

/// Creates, replaces or deletes one file or link. An edit of a file goes through a link to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edit {
    pub path: String,
    pub before: Option<Entry>,
    pub after: Option<Entry>,
}

/// What is at a path.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    File {
        bytes: Bytes,
        /// The Unix permissions to create it with. A file that exists keeps its own.
        mode: Option<u32>,
    },
    Link {
        target: String,
    },
}

/// Renames a file, a link or a folder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Move {
    pub from: String,
    pub to: String,
}

/// The error for a file that is not as a change set expects it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stale {
    pub path: String,
}

impl ChangeSet {
    /// Makes the changes in the game at `root`, and gives the change set that undoes them.
    ///
    /// On an error, which may be a [`Stale`], the files are as they were.
    pub fn apply(&self, root: &Utf8Path) -> Result<ChangeSet> {
        Lock::take(root)?.apply(self)
    }

    /// The changes that undo these. Only [`ChangeSet::apply`] knows which folders it had to make.
    pub fn inverse(&self) -> ChangeSet {
        let edit = |Edit { path, before, after }: &Edit| Edit {
            path: self.path_after(path),
            before: after.clone(),
            after: before.clone(),
        };
        let back = |Move { from, to }: &Move| Move { from: to.clone(), to: from.clone() };
        let expected = self.expected.iter();
        ChangeSet {
            edits: self.edits.iter().map(edit).collect(),
            moves: self.moves.iter().map(back).collect(),
            expected: expected.map(|(path, hash)| (self.path_after(path), hash.clone())).collect(),
            empty_folders: Vec::new(),
        }
    }

    /// These changes and then the `next`, as one. `None` if the next move what these have moved,
    /// or fill a place that these have left.
    pub fn then(&self, next: &ChangeSet) -> Option<ChangeSet> {
        let overlap = |a: &str, b: &str| paths::inside(a, b).or(paths::inside(b, a)).is_some();
        let ends = |it: &Move| [it.from.clone(), it.to.clone()];
        let is_moved =
            |path: String| self.moves.iter().flat_map(ends).any(|it| overlap(&it, &path));
        let is_vacated = |it: &Edit| self.moves.iter().any(|step| step.carry(&it.path).is_some());
        if next.moves.iter().flat_map(ends).any(is_moved) || next.edits.iter().any(is_vacated) {
            return None;
        }
        let (back, mut whole) = (self.inverse(), self.clone());
        for edit in &next.edits {
            let path = back.path_after(&edit.path);
            match whole.edits.iter_mut().find(|earlier| earlier.path == path) {
                Some(earlier) => earlier.after.clone_from(&edit.after),
                None => whole.edits.push(Edit { path, ..edit.clone() }),
            }
        }
        for (path, hash) in &next.expected {
            let path = back.path_after(path);
            if self.edits.iter().all(|edit| edit.path != path) {
                whole.expected.insert(path, hash.clone());
            }
        }
        whole.edits.retain(|edit| edit.before != edit.after);
        whole.moves.extend_from_slice(&next.moves);
        whole.empty_folders.extend_from_slice(&next.empty_folders);
        Some(whole)
    }

    /// Each path that it edits, and both ends of each move.
    pub fn paths(&self) -> BTreeSet<String> {
        let edited = self.edits.iter().map(|edit| self.path_after(&edit.path));
        edited.chain(self.moves.iter().flat_map(|it| [it.from.clone(), it.to.clone()])).collect()
    }

    /// Where the moves take a path.
    pub fn path_after(&self, path: &str) -> String {
        let moved = self.moves.iter().find_map(|step| step.carry(path));
        moved.unwrap_or_else(|| path.to_owned())
    }

    /// Makes applying fail unless the file still holds these bytes.
    pub fn expect(&mut self, path: &str, bytes: &[u8]) {
        self.expected.insert(path.to_owned(), crate::content_hash(bytes));
    }
}

impl Edit {
    /// Gives a file new contents. With no `before`, it creates the file.
    pub fn write(path: &str, before: Option<&[u8]>, after: &[u8]) -> Edit {
        let file = |bytes: &[u8]| Entry::File { bytes: bytes.into(), mode: None };
        Edit { path: path.to_owned(), before: before.map(file), after: Some(file(after)) }
    }

    fn is_of_link(&self) -> bool {
        self.before.iter().chain(&self.after).any(|entry| matches!(entry, Entry::Link { .. }))
    }
}

impl Move {
    /// The new path of what is at `path`, if this moves it.
    pub fn carry(&self, path: &str) -> Option<String> {
        paths::inside(path, &self.from).map(|rest| format!("{}{rest}", self.to))
    }
}

impl fmt::Display for Stale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} has changed since it was read, so nothing was done", self.path)
    }
}

impl std::error::Error for Stale {}
