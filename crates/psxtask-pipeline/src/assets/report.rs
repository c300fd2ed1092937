//! The scenes' VRAM and sound RAM, for `size`.

use std::fs;

use anyhow::{Context, Result};
use camino::{Utf8Path, Utf8PathBuf};
use psxtask_assets::bundle::Memory;

use super::{COOKED, INVENTORY, Library, SceneRoots};
use crate::size::Budget;
use crate::{Built, Game};

/// What each scene takes of the memories that it has to itself. With `vram_map`, also draws the
/// first scene's VRAM there, and each other's beside it with the scene's name added.
pub(crate) fn report(
    game: &Game,
    built: &Built,
    vram_map: Option<&Utf8Path>,
) -> Result<Vec<Budget>> {
    let scenes: Vec<SceneRoots> = serde_json::from_slice(&fs::read(built.stage.join(INVENTORY))?)?;
    let roots = scenes.iter().flat_map(|scene| scene.roots.clone());
    let library = Library::load(&game.folder.join(COOKED), roots, |_, _| Ok(()))?;

    let mut budgets = Vec::new();
    for (index, scene) in scenes.iter().enumerate() {
        let contents = scene.contents(&library, &[]);
        budgets.extend([Memory::Vram, Memory::Sound].map(|memory| Budget {
            name: format!("{} ({})", memory.name(), scene.name),
            used: contents.usage(memory).total() as u64,
            capacity: memory.budget() as u64,
        }));
        if let Some(first) = vram_map {
            let path = if index == 0 { first.to_owned() } else { beside(first, &scene.name) };
            fs::write(&path, contents.draw_vram()?)
                .with_context(|| format!("cannot write {path}"))?;
        }
    }
    Ok(budgets)
}

fn beside(first: &Utf8Path, scene: &str) -> Utf8PathBuf {
    let stem = first.file_stem().unwrap_or_default();
    first.with_file_name(format!("{stem}-{}.png", scene.replace('/', "-")))
}
