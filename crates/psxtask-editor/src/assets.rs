//! Cooks one asset for the page to draw.

use std::io;

use anyhow::Result;
use camino::Utf8Path;
use epok_model::AssetKey;
use psxtask_assets::preview::{self, Preview};
use psxtask_assets::{Files, MAX_FILE_SIZE};
use psxtask_build::{Disk, Files as _};

/// The preview's outline, and the bytes of its vertices and then of its images.
pub fn preview(root: &Utf8Path, key: &AssetKey) -> Result<(Preview, Vec<u8>)> {
    let preview = preview::of(key, &Inside(Disk::new(root)))?;
    let vertices = preview.surfaces.iter().flat_map(|surface| surface.vertices.as_flattened());
    let mut bytes: Vec<u8> = vertices.flat_map(|number| number.to_le_bytes()).collect();
    preview.images.iter().for_each(|image| bytes.extend_from_slice(image.pixels.as_flattened()));
    Ok((preview, bytes))
}

/// The files that are inside the game, also where a link or a model's own path leads.
struct Inside(Disk);

impl Files for Inside {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        psxtask_project::check_inside(self.0.root(), path).map_err(io::Error::other)?;
        self.0.read(path, MAX_FILE_SIZE)
    }

    fn names_in(&self, folder: &str) -> Vec<String> {
        self.0.list(folder).unwrap_or_default().into_iter().map(|entry| entry.name).collect()
    }
}
