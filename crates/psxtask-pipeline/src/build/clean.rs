//! Removing a game's outputs.

use std::fs;

use anyhow::{Context as _, Result};
use camino::Utf8PathBuf;

use super::{Build, Session};
use crate::{Pipeline, export};

impl Pipeline {
    /// Empties the game's output folder, and returns it. What users put among exports stays.
    pub fn clean(&self) -> Result<Utf8PathBuf> {
        let game = self.game_without_settings()?;
        if !game.folder.exists() {
            return Ok(game.folder);
        }
        let lock = Session::open(&Build::new(self, &game), "clean")?;
        for entry in game.folder.read_dir_utf8()? {
            let entry = entry?;
            let removed = match entry.file_name() {
                // A build that waits on this file would otherwise hold a lock of its own.
                psxtask_graph::LOCK_FILE => continue,
                export::DEFAULT_FOLDER => {
                    export::remove_all(entry.path())?;
                    continue;
                }
                _ if entry.file_type()?.is_dir() => fs::remove_dir_all(entry.path()),
                _ => fs::remove_file(entry.path()),
            };
            removed.with_context(|| format!("cannot remove {}", entry.path()))?;
        }
        drop(lock);
        Ok(game.folder)
    }
}
