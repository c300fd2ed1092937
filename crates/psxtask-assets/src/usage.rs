//! What a game's scenes and scripts do with their 2D assets, which the files alone cannot tell.

use std::collections::{BTreeMap, BTreeSet};

use epok_model::{AssetKey, AssetKind, Location};
use serde::{Deserialize, Serialize};

/// What one scene, with everything that it can spawn, shows.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SceneUsage {
    /// Text that a property holds, or that a script passes to `set_text`.
    pub texts: Vec<Mention>,
    /// The names given to a sprite's `flipbook`, `play` and `play_once`.
    pub flipbooks: Vec<Mention>,
    /// Each textured component, with its `texture` if it has one.
    pub textures: Vec<(Option<AssetKey>, Drawn)>,
}

/// A string in a scene, a prefab or a script.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Mention {
    /// The string.
    pub text: String,
    /// The font or the texture that it goes with, when the same component names both.
    pub asset: Option<AssetKey>,
    /// Where it is written.
    pub location: Location,
}

/// How a component draws its texture.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Drawn {
    /// On a mesh.
    Mesh,
    /// As a sprite with this `frame_size`.
    Sprite([u32; 2]),
    /// As an image in a rect of this size, which is zero if the image is tiled.
    Image([u32; 2]),
}

/// The part of a game's usage on which the cooking of one asset depends.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Usage {
    /// For a font, the characters beyond ASCII that it may have to show.
    pub characters: BTreeSet<char>,
    /// For a texture, the ways in which it is drawn.
    pub drawn: BTreeSet<Drawn>,
}

impl Usage {
    /// The usage of each font and texture among `assets`.
    pub fn of<'a>(
        assets: impl IntoIterator<Item = &'a AssetKey>,
        scenes: &[&SceneUsage],
    ) -> BTreeMap<AssetKey, Usage> {
        // A script can move any text to any font.
        let texts = scenes.iter().flat_map(|scene| &scene.texts);
        let characters: BTreeSet<_> =
            texts.flat_map(|it| it.text.chars()).filter(|it| !it.is_ascii()).collect();
        let mut drawn = BTreeMap::<_, BTreeSet<_>>::new();
        for (texture, way) in scenes.iter().flat_map(|scene| &scene.textures) {
            drawn.entry(texture.as_ref()).or_default().insert(*way);
        }
        // A texture that only a script holds is for a mesh if the game draws nothing else.
        let is_flat = drawn.values().flatten().any(|&way| way != Drawn::Mesh);
        let unnamed = if is_flat { BTreeSet::new() } else { BTreeSet::from([Drawn::Mesh]) };

        let usage = |key: &AssetKey| match key.kind {
            AssetKind::Font => Some(Usage { characters: characters.clone(), ..Usage::default() }),
            AssetKind::Texture => {
                let drawn = drawn.get(&Some(key)).unwrap_or(&unnamed).clone();
                Some(Usage { drawn, ..Usage::default() })
            }
            _ => None,
        };
        assets.into_iter().filter_map(|key| Some((key.clone(), usage(key)?))).collect()
    }
}
