//! Paths as users type them.

use anyhow::{Context as _, Result};
use camino::{Utf8Component, Utf8Path, Utf8PathBuf};

use crate::Game;

/// A path that the user typed, from the game's root and with `/` separators.
///
/// It starts from the current folder, unless only the game's root makes sense of it.
pub fn from_root(game: &Game, typed: &Utf8Path) -> Result<String> {
    let here = Utf8Path::new(".").canonicalize_utf8().context("cannot read the current folder")?;
    let inside = |base: &Utf8Path| {
        let path = resolve(&base.join(typed));
        let inside = path.strip_prefix(&game.root).ok()?;
        inside.starts_with("assets").then(|| inside.iter().collect::<Vec<_>>().join("/"))
    };
    let found = if typed.starts_with("assets") { inside(&game.root) } else { None };
    found
        .or_else(|| inside(&here))
        .with_context(|| format!("{typed} is not under {}", game.root.join("assets")))
}

/// Follows `..` and symbolic links in a path whose end need not exist.
fn resolve(path: &Utf8Path) -> Utf8PathBuf {
    let mut resolved = Utf8PathBuf::new();
    for part in path.components() {
        resolved = resolved.canonicalize_utf8().unwrap_or(resolved);
        match part {
            Utf8Component::ParentDir => drop(resolved.pop()),
            part => resolved.push(part),
        }
    }
    resolved
}
