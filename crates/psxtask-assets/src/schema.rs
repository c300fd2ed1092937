//! The JSON Schemas of the TOML files that cookers read, from which an editor makes its forms.

use epok_model::AssetKind;
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema};

use crate::{effect, font, mesh, sound, texture, tilemap, timeline};

/// Of an effect's or a timeline's own file, and for other kinds of `<file>.toml`.
pub fn of_kind(kind: AssetKind, extension: &str) -> Option<Schema> {
    Some(match (kind, extension) {
        (AssetKind::Texture, _) => of::<texture::Settings>(),
        (AssetKind::Mesh, _) => of::<mesh::Settings>(),
        (AssetKind::AudioClip, _) => of::<sound::Settings>(),
        (AssetKind::TileMap, _) => of::<tilemap::Settings>(),
        (AssetKind::Font, "fnt" | "xml") => of::<font::bmfont::Settings>(),
        (AssetKind::Font, "ttf" | "otf" | "ttc") => of::<font::outline::Settings>(),
        (AssetKind::Font, _) => of::<font::grid::Settings>(),
        (AssetKind::ParticleEffect, _) => of::<effect::Effect>(),
        (AssetKind::Timeline, _) => of::<timeline::File>(),
        _ => return None,
    })
}

/// A type's schema, with those of its parts written in place.
pub fn of<T: JsonSchema>() -> Schema {
    let settings = SchemaSettings::default().with(|settings| settings.inline_subschemas = true);
    settings.into_generator().into_root_schema_for::<T>()
}
