//! Cooks an image file that a scene, a script or an effect names.
//!
//! An image that is too large for one texture has two forms. The asset itself is scaled to fit, for
//! meshes and particles. Its parts hold every pixel, for sprites and images.

use epok_model::{AssetKey, AssetKind};

use super::fit::Fitted;
use super::{Depth, MAX_SIDE, Picture, Settings, encode};
use crate::usage::{Drawn, SceneUsage};
use crate::{Cooked, Part, Result, Source};

/// Cooks an image file.
pub fn cook(source: &Source) -> Result<Cooked> {
    let settings: Settings = source.settings()?;
    let image = Picture::decode(&source.bytes).map_err(|message| source.error(message))?;
    let size = settings.size_of(&image);
    if size.iter().all(|&side| side <= MAX_SIDE) {
        return Ok(encode(&image.averaged(size), settings.depth));
    }

    let fitted = Fitted::new(&image, size.map(|side| side.min(MAX_SIDE)));
    let drawn = &source.usage().drawn;
    if drawn.is_empty() || drawn.contains(&Drawn::Mesh) {
        let Picture { width, height, .. } = fitted.picture;
        source.note(format!(
            "the image is {}x{}, and is scaled to {width}x{height} on meshes and particles",
            image.width, image.height
        ));
    }
    let parts = match drawn.len() == 1 && drawn.contains(&Drawn::Mesh) {
        true => Vec::new(),
        false => flat_form(source, &image.averaged(size), settings.depth)?,
    };
    Ok(Cooked { parts, ..encode(&fitted.picture, settings.depth.or(fitted.depth())) })
}

fn flat_form(source: &Source, image: &Picture, _: Option<Depth>) -> Result<Vec<Part>> {
    Err(source.error(format!(
        "the image is {}x{}, and one that is drawn flat is at most {MAX_SIDE}x{MAX_SIDE}",
        image.width, image.height
    )))
}

/// The part through which sprites and images draw a texture that has two forms.
pub fn sheet_key(texture: &AssetKey) -> AssetKey {
    AssetKey::new(AssetKind::Texture, format!("{}#sheet", texture.path))
}

/// Which of a texture's two forms a scene needs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Forms {
    /// The asset itself.
    pub scaled: bool,
    /// Its parts.
    pub flat: bool,
}

impl Forms {
    /// The forms of a texture that the scene or one of its scripts names. One that no component
    /// starts with may be given to any of them.
    pub fn needed(texture: &AssetKey, scene: &SceneUsage) -> Self {
        let is_named = scene.textures.iter().any(|(key, _)| key.as_ref() == Some(texture));
        let users =
            scene.textures.iter().filter(|(key, _)| !is_named || key.as_ref() == Some(texture));
        let (meshes, flat): (Vec<_>, Vec<_>) = users.partition(|(_, way)| *way == Drawn::Mesh);
        Self { scaled: !meshes.is_empty() || flat.is_empty(), flat: !flat.is_empty() }
    }
}
