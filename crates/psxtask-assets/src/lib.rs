//! Cooks a game's assets for the PlayStation: bytes in, bytes out.
//!
//! [`cook`] turns one of the author's files into the data that the engine reads. [`bundle`] packs
//! scenes with their cooked assets, and gives each its place in VRAM or sound RAM. Nothing here
//! touches the file system: a cooker reads through [`Files`].

mod blend;
pub mod bundle;
pub mod card;
pub mod collision;
mod cooked;
mod data;
pub mod disc;
pub mod effect;
pub mod font;
#[cfg(test)]
mod layout;
pub mod mesh;
pub mod navigation;
pub mod preview;
pub mod schema;
pub mod sheet;
pub mod sidecar;
pub mod sound;
mod source;
pub mod texture;
pub mod tilemap;
pub mod timeline;
pub mod usage;
pub mod vram;
mod xml;

use epok_model::{AssetKey, AssetKind, Diagnostic, Registry};

pub use crate::cooked::{Cooked, Needs, Part};
pub use crate::source::{Files, MAX_FILE_SIZE, Source};
use crate::usage::Usage;

/// The result of cooking.
pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// Cooks one asset. Only timelines, which name properties and methods, depend on `registry`.
pub fn cook(key: &AssetKey, files: &dyn Files, registry: &Registry) -> Result<Cooked> {
    cook_used(key, files, registry, Usage::default())
}

/// Cooks one asset to suit what the game does with it.
pub fn cook_used(
    key: &AssetKey,
    files: &dyn Files,
    registry: &Registry,
    usage: Usage,
) -> Result<Cooked> {
    if let Some(cooked) = built_in(key) {
        return Ok(cooked);
    }
    let source = Source::open(files, &key.path)?.with_usage(usage);
    let cooked = match key.kind {
        AssetKind::Texture => texture::cook(&source),
        AssetKind::Mesh => mesh::cook(&source),
        AssetKind::AudioClip => sound::cook(&source),
        AssetKind::Music => sound::music::cook(&source),
        AssetKind::TileMap => tilemap::cook(&source),
        AssetKind::Font => font::cook(&source),
        AssetKind::ParticleEffect => effect::cook(&source),
        AssetKind::CollisionMesh => collision::cook(&source),
        AssetKind::NavigationMesh => navigation::cook(&source),
        AssetKind::Timeline => timeline::cook(&source, registry),
        AssetKind::Text => unreachable!("a text has no file"),
    }?;
    Ok(Cooked { warnings: source.take_warnings(), defaulted: source.take_defaulted(), ..cooked })
}

fn built_in(key: &AssetKey) -> Option<Cooked> {
    match key.kind {
        AssetKind::Mesh => mesh::built_in(&key.path),
        AssetKind::CollisionMesh => collision::built_in(&key.path),
        AssetKind::Font => key.is_built_in().then(font::built_in),
        AssetKind::Text => Some(font::text(&key.path)),
        _ => None,
    }
}
