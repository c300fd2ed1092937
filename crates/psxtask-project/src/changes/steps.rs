//! Checks a change set against the disk, and carries it out one step at a time.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use anyhow::{Context, Result, bail, ensure};
use camino::Utf8Path;

use super::disk::{self, same};
use super::{ChangeSet, Edit, Entry, Move, Stale};
use crate::paths;

/// One operation. A step that is done already does nothing, so any can be taken again.
pub enum Step<'a> {
    Edit(&'a Edit),
    Move(&'a Move),
    RemoveFolder(&'a str),
}

impl ChangeSet {
    /// The same changes by their real paths, which stay valid while links are being moved. Those
    /// that links lead out of the game are absolute. `root` has no links.
    pub(super) fn resolve(&self, root: &Utf8Path) -> Result<ChangeSet> {
        let real = |path: &str, follow| -> Result<String> {
            ensure!(paths::is_normal(path), "{path} is not a path from the game's root");
            let real = disk::real_path(&root.join(path), follow)
                .with_context(|| format!("cannot open {path}"))?;
            Ok(from_root(root, &real))
        };
        let mut edits = BTreeMap::new();
        for edit in &self.edits {
            let edit = Edit { path: real(&edit.path, !edit.is_of_link())?, ..edit.clone() };
            if edits.insert(edit.path.clone(), edit.clone()).is_some_and(|other| other != edit) {
                bail!("{} has two names, which need different changes", edit.path);
            }
        }
        let step =
            |step: &Move| Ok(Move { from: real(&step.from, false)?, to: real(&step.to, false)? });
        let hash = |(path, hash): (&String, &String)| Ok((real(path, true)?, hash.clone()));
        let folders = self.empty_folders.iter().map(|folder| real(folder, false));
        Ok(ChangeSet {
            edits: edits.into_values().collect(),
            moves: self.moves.iter().map(step).collect::<Result<_>>()?,
            expected: self.expected.iter().map(hash).collect::<Result<_>>()?,
            empty_folders: folders.collect::<Result<_>>()?,
        })
    }

    /// Fails unless every file is as it was read, and every move has a free place to go.
    pub(super) fn check(&self, root: &Utf8Path) -> Result<()> {
        let stale = |path: &String| Stale { path: path.clone() };
        for Edit { path, before, .. } in &self.edits {
            ensure!(same(read(root, path)?.as_ref(), before.as_ref()), stale(path));
        }
        for (path, hash) in &self.expected {
            let found = fs::read(root.join(path)).map(|bytes| blake3::hash(&bytes).to_string());
            ensure!(found.is_ok_and(|found| found == *hash), stale(path));
        }
        for step in &self.moves {
            ensure!(step.is_at(root, &step.from), stale(&step.from));
            ensure!(!step.is_at(root, &step.to), stale(&step.to));
        }
        let ends: Vec<_> = self.moves.iter().flat_map(|step| [&step.from, &step.to]).collect();
        for (index, end) in ends.iter().enumerate() {
            let overlaps =
                |other: &&String| paths::inside(end, other).or(paths::inside(other, end)).is_some();
            ensure!(!ends[..index].iter().any(overlaps), "{end} overlaps another move");
        }
        Ok(())
    }

    /// The folders that the changes need and that do not exist yet, outermost first.
    pub(super) fn missing_folders(&self, root: &Utf8Path) -> Vec<String> {
        let created = self.edits.iter().filter(|edit| edit.after.is_some()).map(|edit| &edit.path);
        let places = created.chain(self.moves.iter().map(|step| &step.to));
        let missing = places.flat_map(|path| {
            let folders = Utf8Path::new(path).ancestors().skip(1);
            folders.take_while(|folder| !root.join(folder).exists()).map(Utf8Path::to_string)
        });
        missing.collect::<BTreeSet<_>>().into_iter().collect()
    }

    pub(super) fn steps(&self) -> impl Iterator<Item = Step<'_>> {
        let folders = self.empty_folders.iter().rev().map(|folder| Step::RemoveFolder(folder));
        self.edits.iter().map(Step::Edit).chain(self.moves.iter().map(Step::Move)).chain(folders)
    }

    /// Takes one step, unless someone else has changed its file: then it gives that file's path.
    pub(super) fn take(&self, step: Step, root: &Utf8Path) -> Result<Option<String>> {
        match step {
            Step::Edit(edit) => self.edit(edit, root),
            Step::Move(step) => step.make(root),
            Step::RemoveFolder(folder) => {
                // It fails where the folder is not empty, and that one is meant to stay.
                _ = fs::remove_dir(root.join(folder));
                Ok(None)
            }
        }
    }

    fn edit(&self, edit: &Edit, root: &Utf8Path) -> Result<Option<String>> {
        // When an interrupted change is undone, some files have never left their first place.
        let moved = self
            .moves
            .iter()
            .find_map(|step| step.carry(&edit.path).filter(|_| !step.is_at(root, &step.from)));
        let path = moved.unwrap_or_else(|| edit.path.clone());
        let file = root.join(&path);
        let found = read(root, &path)?;
        if same(found.as_ref(), edit.after.as_ref()) {
            disk::remove_staged(&file);
            return Ok(None);
        }
        let is_cut_short = || disk::has_hard_links(&file) && edit.starts_with(found.as_ref());
        if !same(found.as_ref(), edit.before.as_ref()) && !is_cut_short() {
            return Ok(Some(path));
        }
        fs::create_dir_all(file.parent().unwrap_or(root))
            .and_then(|()| disk::put(&file, edit.after.as_ref()))
            .with_context(|| format!("cannot write {path}"))?;
        Ok(None)
    }
}

impl Edit {
    /// Whether `found` is what an interrupted write of either side, in place, would leave.
    fn starts_with(&self, found: Option<&Entry>) -> bool {
        let Some(Entry::File { bytes: start, .. }) = found else { return false };
        let mut sides = self.before.iter().chain(&self.after);
        sides.any(|side| matches!(side, Entry::File { bytes, .. } if bytes.starts_with(start)))
    }
}

impl Move {
    /// Whether something is at one end of the move.
    fn is_at(&self, root: &Utf8Path, end: &str) -> bool {
        if self.from.to_lowercase() == self.to.to_lowercase() {
            disk::is_listed(&root.join(end))
        } else {
            root.join(end).symlink_metadata().is_ok()
        }
    }

    fn make(&self, root: &Utf8Path) -> Result<Option<String>> {
        let Move { from, to } = self;
        match (self.is_at(root, from), self.is_at(root, to)) {
            (false, true) => Ok(None),
            (true, false) => {
                let target = root.join(to);
                fs::create_dir_all(target.parent().unwrap_or(root))
                    .and_then(|()| fs::rename(root.join(from), &target))
                    .with_context(|| format!("cannot move {from} to {to}"))?;
                Ok(None)
            }
            _ => Ok(Some(to.clone())),
        }
    }
}

fn read(root: &Utf8Path, path: &str) -> Result<Option<Entry>> {
    Entry::read(&root.join(path)).with_context(|| format!("cannot read {path}"))
}

/// With `/` separators, and from the root where it can be, so that a journal moves with its game.
fn from_root(root: &Utf8Path, path: &Utf8Path) -> String {
    match path.strip_prefix(root) {
        Ok(inside) => inside.iter().collect::<Vec<_>>().join("/"),
        Err(_) => path.to_string(),
    }
}
