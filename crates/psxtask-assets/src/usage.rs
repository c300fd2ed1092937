//! What a game's scenes and scripts do with their assets, which the files alone cannot tell.

use std::collections::{BTreeMap, BTreeSet};

use epok_model::{AssetKey, AssetKind, Diagnostic, Location};
use serde::{Deserialize, Serialize};

use crate::mesh::rig::usage::{self as rig, AnimationUsage, Wanted};
use crate::{Cooked, font, sheet};

/// What one scene, with everything that it can spawn, shows.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SceneUsage {
    /// Text that a property holds, or that a script passes to `set_text`.
    pub texts: Vec<Mention>,
    /// The names given to a sprite's `flipbook`, `play` and `play_once`.
    pub flipbooks: Vec<Mention>,
    /// Its texts that are translations, each with what it says.
    pub translations: Vec<(AssetKey, String)>,
    /// Each textured component, with its `texture` if it has one.
    pub textures: Vec<(Option<AssetKey>, Drawn)>,
    /// Its animated meshes, and the clips and bones that it names.
    pub animation: AnimationUsage,
}

/// A string in a scene, a prefab or a script.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Mention {
    /// The string.
    pub text: String,
    /// The font, texture or mesh that it goes with, when the same component names both.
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
    /// For a mesh that is animated, the names that it may be asked for.
    pub animated: Option<Wanted>,
}

impl Usage {
    /// The usage of each font, texture and mesh among `assets`.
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

        let usage = |key: &AssetKey| match key.kind {
            AssetKind::Font => Some(Usage { characters: characters.clone(), ..Usage::default() }),
            AssetKind::Texture => {
                let drawn = drawn.get(&Some(key)).cloned().unwrap_or_default();
                Some(Usage { drawn, ..Usage::default() })
            }
            AssetKind::Mesh => {
                Some(Usage { animated: Wanted::of(key, scenes), ..Usage::default() })
            }
            _ => None,
        };
        assets.into_iter().filter_map(|key| Some((key.clone(), usage(key)?))).collect()
    }
}

/// A scene's cooked assets.
pub type Assets<'a> = BTreeMap<&'a AssetKey, &'a Cooked>;

/// Finds the characters that fonts lack, and the names that no flipbook, clip or bone has.
pub fn check(scenes: &[(&SceneUsage, &Assets)]) -> Vec<Diagnostic> {
    // A script may be in several scenes, and need a flipbook in only one.
    let mut flipbooks = BTreeMap::<_, BTreeSet<_>>::new();
    let mut faults = BTreeSet::from_iter(rig::check(scenes));
    for (usage, assets) in scenes {
        faults.extend(usage.texts.iter().filter_map(|text| missing_characters(text, assets)));
        for mention in &usage.flipbooks {
            let sheets = mention.candidates(AssetKind::Texture, assets);
            flipbooks.entry(mention).or_default().extend(sheets.flat_map(sheet::flipbook_names));
        }
    }
    flipbooks.retain(|mention, known| !known.contains(mention.text.as_str()));
    faults.extend(flipbooks.iter().map(|(mention, known)| unknown_flipbook(mention, known)));
    faults.into_iter().collect()
}

impl Mention {
    /// The assets of a kind that it may go with.
    fn candidates<'a>(
        &self,
        kind: AssetKind,
        assets: &Assets<'a>,
    ) -> impl Iterator<Item = &'a Cooked> {
        let may_be =
            move |key: &AssetKey| self.asset.as_ref().map_or(key.kind == kind, |it| it == key);
        assets.iter().filter(move |(key, _)| may_be(key)).map(|(_, cooked)| *cooked)
    }
}

fn missing_characters(mention: &Mention, assets: &Assets) -> Option<Diagnostic> {
    const MOST_LISTED: usize = 8;
    let fonts: Vec<_> = mention.candidates(AssetKind::Font, assets).collect();
    let text = mention.text.replace("{}", "0123456789");
    let is_missing = |&character: &char| {
        !matches!(character, '\n' | '\r') && !fonts.iter().any(|font| font::has(font, character))
    };
    let missing: BTreeSet<_> = text.chars().filter(is_missing).collect();
    if missing.is_empty() || fonts.is_empty() {
        return None;
    }
    let spelt = |&character: &char| format!("{character:?} (U+{:04X})", u32::from(character));
    let mut list = missing.iter().take(MOST_LISTED).map(spelt).collect::<Vec<_>>().join(", ");
    if missing.len() > MOST_LISTED {
        list += &format!(" and {} more", missing.len() - MOST_LISTED);
    }
    let message = match &mention.asset {
        Some(font) => format!("the font `{}` lacks {list}", font.path),
        None => format!("the scene's fonts lack {list}"),
    };
    Some(Diagnostic::warning(mention.location.clone(), message))
}

fn unknown_flipbook(mention: &Mention, known: &BTreeSet<&str>) -> Diagnostic {
    let name = &mention.text;
    let message = match &mention.asset {
        Some(texture) => format!("`{}` has no flipbook named `{name}`", texture.path),
        None => format!("no texture of the scene has a flipbook named `{name}`"),
    };
    let error = Diagnostic::error(mention.location.clone(), message);
    if known.is_empty() {
        error.hint("a named flipbook is a tag of an Aseprite file")
    } else {
        error.suggest(name, known)
    }
}
