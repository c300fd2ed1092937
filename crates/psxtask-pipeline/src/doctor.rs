//! Looks for the tools that a build uses.

use std::process::Command;

use anyhow::Result;

use crate::toolchain::{find_make, find_prefix, first_line};
use crate::tools::{COMPILER, LIBCLANG, MAKE, Probe};
use crate::{Game, Pipeline};

impl Pipeline {
    /// The selected game, or `None` outside any. Wrong settings are still an error.
    pub fn game_if_any(&self) -> Result<Option<Game>> {
        self.game_without_settings().is_ok().then(|| self.game()).transpose()
    }
}

/// Where each tool is, heeding the game's settings.
pub fn probe(game: Option<&Game>) -> Result<Vec<Probe>> {
    let with_version = |path: String, flag| {
        first_line(Command::new(&path).arg(flag)).map(|version| format!("{path} ({version})"))
    };
    let compiler = find_prefix(game)?
        .map(|prefix| with_version(format!("{prefix}-g++"), "-dumpfullversion"))
        .transpose()?;
    let make = find_make().map(|path| with_version(path.into(), "--version")).transpose()?;
    let libclang = epok_reflect::library_path().ok().map(|path| path.display().to_string());
    Ok(vec![
        Probe { tool: &COMPILER, found: compiler, required: true },
        Probe { tool: &MAKE, found: make, required: true },
        Probe { tool: &LIBCLANG, found: libclang, required: false },
    ])
}
