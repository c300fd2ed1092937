//! Cooks an image file that a scene, a script or an effect names.
//!
//! An image that is too large for one texture has two forms. The asset itself is scaled to fit, for
//! meshes. Its parts are a [sheet](crate::sheet) of every pixel, for sprites and images. So it is
//! with an Aseprite file, whose first form is its first frame.

use epok_model::{AssetKey, AssetKind};

use super::fit::Fitted;
use super::{MAX_SIDE, Picture, Settings, encode};
use crate::usage::{Drawn, SceneUsage};
use crate::{Cooked, Result, Source, sheet};

/// Cooks an image file.
pub fn cook(source: &Source) -> Result<Cooked> {
    let settings: Settings = source.settings()?;
    let sheet::Artwork { image, animation } = sheet::Artwork::read(source)?;
    let size = settings.size_of(&image);
    if size != [image.width, image.height] {
        check_scaling(source, &image, size, animation.is_some())?;
    }
    let fits = size.iter().all(|&side| side <= MAX_SIDE);
    if fits && animation.is_none() {
        return Ok(encode(&image.averaged(size), settings.depth));
    }

    let fitted = Fitted::new(&image, size.map(|side| side.min(MAX_SIDE)));
    let drawn = &source.usage().drawn;
    if drawn.contains(&Drawn::Mesh) && !fits {
        let Picture { width, height, .. } = fitted.picture;
        source.note(format!(
            "the image is {}x{}, and is scaled to {width}x{height} on meshes",
            image.width, image.height
        ));
    }
    let parts = match animation {
        _ if drawn.len() == 1 && drawn.contains(&Drawn::Mesh) => Vec::new(),
        Some(animation) => sheet::cook_animation(source, &animation, settings.depth)?,
        None => sheet::cook(source, &image.averaged(size), settings.depth)?,
    };
    Ok(Cooked { parts, ..encode(&fitted.picture, settings.depth.or(fitted.depth())) })
}

/// `max_size` moves the edges of frames.
fn check_scaling(
    source: &Source,
    image: &Picture,
    size: [u32; 2],
    is_animation: bool,
) -> Result<()> {
    let hint = format!("remove it from `{}.toml`: a sheet may have any size", source.path);
    if is_animation {
        return Err(source.error("`max_size` cannot scale an animation").hint(hint));
    }
    let divides = |frame: [u32; 2], whole: [u32; 2]| {
        (0..2).all(|axis| frame[axis] == 0 || whole[axis].is_multiple_of(frame[axis]))
    };
    for way in &source.usage().drawn {
        if let Drawn::Sprite(frame @ [width, height]) = *way
            && divides(frame, [image.width, image.height])
            && !divides(frame, size)
        {
            let message = format!(
                "`max_size` scales the image to {}x{}, which breaks its frames of {width}x{height}",
                size[0], size[1]
            );
            source.warn(source.error(message).hint(hint.as_str()));
        }
    }
    Ok(())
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
