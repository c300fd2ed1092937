//! Everything that is known of a game at one moment.

use std::sync::OnceLock;

use epok_model::Diagnostic;
use epok_reflect::Unavailable;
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
