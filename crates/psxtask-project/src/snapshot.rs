//! Everything that is known of a game at one moment.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use epok_model::Diagnostic;
use epok_reflect::Unavailable;
use epok_scene::Node;
use psxtask_build::{Analysis, Options};

use crate::references::Index;
use crate::{ChangeSet, GameFiles, Reference, paths};

/// A pure function of a game's files: it writes nothing and runs no program. It survives their
/// errors, so a broken script still has its class, and a broken scene its actors.
pub struct Snapshot {
    files: GameFiles,
    options: Options,
    analysis: Analysis,
    /// It reads every map and model, which most questions do not need.
    index: OnceLock<Index>,
}

impl Snapshot {
    /// Reads a game. It fails only if the game has C++ headers and libclang is missing.
    pub fn new(files: GameFiles, options: Options) -> Result<Snapshot, Unavailable> {
        let analysis = Analysis::new(&files, &options)?;
        Ok(Snapshot { files, options, analysis, index: OnceLock::new() })
    }

    /// The game as it would be after the changes.
    pub fn after(&self, changes: &ChangeSet) -> Result<Snapshot, Unavailable> {
        Snapshot::new(self.files.with_changes(changes), self.options.clone())
    }

    /// The game as it would be if a file held this text.
    pub fn with_unsaved(&self, path: &str, text: &str) -> Result<Snapshot, Unavailable> {
        Snapshot::new(self.files.with_unsaved(path, text), self.options.clone())
    }

    /// Becomes the snapshot of `files`, which differ from its own only at the `changed` paths. An
    /// edit of a script or a scene checks only what it can affect.
    pub fn update(
        &mut self,
        files: GameFiles,
        changed: &BTreeSet<String>,
    ) -> Result<(), Unavailable> {
        if self.update_partly(files, changed)? {
            self.complete();
        }
        Ok(())
    }

    /// The part of that which an editor waits for. It tells whether [`Snapshot::complete`] is due.
    pub(crate) fn update_partly(
        &mut self,
        files: GameFiles,
        changed: &BTreeSet<String>,
    ) -> Result<bool, Unavailable> {
        let is_partial = self.analysis.reread(&files, changed).is_some();
        if !is_partial {
            self.analysis = Analysis::new(&files, &self.options)?;
        }
        (self.files, self.index) = (files, OnceLock::new());
        Ok(is_partial)
    }

    pub(crate) fn complete(&mut self) {
        self.analysis.complete(&self.files);
        self.index = OnceLock::new();
    }

    /// For when the changes that lie over its files have reached the disk.
    pub(crate) fn settle(&mut self) {
        self.files = self.files.settled();
    }

    /// A scene's or a prefab's file, as far as it can be parsed.
    pub(crate) fn parsed(&self, path: &str) -> Option<&Node> {
        let scene = paths::scene_name(path).and_then(|name| self.analysis.scene_files.get(name));
        let node = scene.or_else(|| self.analysis.prefab_files.get(paths::prefab_name(path)?));
        node.filter(|node| node.location.file == path)
    }

    pub(crate) fn errors(&self) -> Vec<Diagnostic> {
        self.analysis.diagnostics.list.iter().filter(|found| found.is_error()).cloned().collect()
    }

    /// The files that it was made from.
    pub fn files(&self) -> &GameFiles {
        &self.files
    }

    /// The settings, classes, scenes and diagnostics.
    pub fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    /// Every reference from one file to another, in the order of their places.
    pub fn references(&self) -> &[Reference] {
        &self.index().references
    }

    /// The references by which other files use this one, or a folder that holds it.
    pub fn uses_of<'a>(&'a self, path: &'a str) -> impl Iterator<Item = &'a Reference> {
        self.references().iter().filter(move |reference| {
            reference.location.file != path && paths::inside(path, &reference.target).is_some()
        })
    }

    /// The places that may name this file too, also in itself, but that errors keep from being
    /// understood.
    pub fn possible_uses_of(&self, path: &str) -> Vec<Diagnostic> {
        self.index().possible_uses_of(path, &self.files, &self.analysis.registry)
    }

    /// The files under `assets`, and those elsewhere that they name.
    pub(crate) fn paths(&self) -> impl Iterator<Item = &str> {
        self.index().paths.iter().map(String::as_str)
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::new(&self.files, &self.analysis))
    }
}
