//! The names that the authoring commands use until they move to [`Analysis::new`].

use camino::Utf8PathBuf;
use epok_model::Registry;

use crate::{Analysis, Options};

pub type Game = crate::CheckedGame;

/// A game's folder, and how to read it.
pub struct Project {
    pub root: Utf8PathBuf,
    pub locked: bool,
    pub options: Options,
}

impl Analysis {
    /// The game's classes, as far as they could be read.
    pub fn registry(&self) -> Option<&Registry> {
        Some(&self.registry)
    }
}
