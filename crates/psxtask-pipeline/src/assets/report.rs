//! What the assets take of each memory, for `size`.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::{fs, iter};

use anyhow::{Context, Result};
use camino::{Utf8Path, Utf8PathBuf};
use epok_model::{AssetKey, AssetKind};
use psxtask_assets::Needs;
use psxtask_assets::bundle::Memory;

use super::{COOKED, INVENTORY, Library, SceneRoots};
use crate::size::{Asset, Budget, Report};
use crate::{Built, Game};

/// Adds each asset, and what each scene takes of the memories that it has to itself. With
/// `vram_map`, also draws the first scene's VRAM there, and each other's beside it with the scene's
/// name added.
pub(crate) fn report(
    game: &Game,
    built: &Built,
    vram_map: Option<&Utf8Path>,
    report: &mut Report,
) -> Result<()> {
    let scenes: Vec<SceneRoots> = serde_json::from_slice(&fs::read(built.stage.join(INVENTORY))?)?;
    let roots = scenes.iter().flat_map(|scene| scene.roots.clone());
    let library = Library::load(&game.folder.join(COOKED), roots, |_, _| Ok(()))?;

    let mut loaded = BTreeSet::new();
    for (index, scene) in scenes.iter().enumerate() {
        let contents = scene.contents(&library, &[]);
        loaded.extend(contents.assets.keys().copied());
        report.budgets.extend([Memory::Vram, Memory::Sound].map(|memory| Budget {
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
    report.assets = measure_assets(&library, &loaded)?;
    Ok(())
}

/// Counts only what is `loaded`, since a scene may need just one form of a texture.
fn measure_assets(library: &Library, loaded: &BTreeSet<&AssetKey>) -> Result<Vec<Asset>> {
    let mut assets = Vec::new();
    for (key, cooked) in library.assets().iter().filter(|(key, _)| key.kind != AssetKind::Text) {
        let parts = cooked.parts.iter().map(|part| (&part.key, &part.cooked));
        let pieces = iter::once((key, cooked)).chain(parts).filter(|(key, _)| loaded.contains(key));
        let [main_ram, vram, sound_ram] = [Memory::Main, Memory::Vram, Memory::Sound]
            .map(|memory| pieces.clone().map(|(_, piece)| memory.taken_by(piece) as u64).sum());
        let is_streamed = cooked.needs == Needs::Disc;
        let disc = if is_streamed { fs::metadata(library.data_file(key))?.len() } else { 0 };
        let (name, kind, triangles) = (key.path.clone(), key.kind, cooked.triangles);
        assets.push(Asset { name, kind, main_ram, vram, sound_ram, disc, triangles });
    }
    assets.sort_by_key(|asset| Reverse(asset.main_ram));
    Ok(assets)
}

fn beside(first: &Utf8Path, scene: &str) -> Utf8PathBuf {
    let stem = first.file_stem().unwrap_or_default();
    first.with_file_name(format!("{stem}-{}.png", scene.replace('/', "-")))
}
