//! How the rest of a game names its assets.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What the name of a translated text starts with.
const TRANSLATIONS: &str = "assets/text#";

/// What an asset is cooked into. The numbers are those of C++'s `epok::AssetKind`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[repr(u8)]
pub enum AssetKind {
    Texture,
    Mesh,
    AudioClip,
    Music,
    Font,
    TileMap,
    Timeline,
    ParticleEffect,
    CollisionMesh,
    /// A string, which stands in place of the path.
    Text,
    NavigationMesh,
}

impl AssetKind {
    /// Every kind, in the order of its number.
    pub const ALL: [AssetKind; 11] = {
        use AssetKind::*;
        [
            Texture,
            Mesh,
            AudioClip,
            Music,
            Font,
            TileMap,
            Timeline,
            ParticleEffect,
            CollisionMesh,
            Text,
            NavigationMesh,
        ]
    };

    /// The kind that scripts and headers spell this way.
    pub fn from_name(name: &str) -> Option<AssetKind> {
        AssetKind::ALL.into_iter().find(|kind| kind.to_string() == name)
    }

    /// The names that stand for an asset of this kind with no file.
    pub fn built_ins(self) -> &'static [&'static str] {
        match self {
            AssetKind::Mesh | AssetKind::CollisionMesh => &["cube", "plane", "sphere"],
            AssetKind::Font => &["default"],
            _ => &[],
        }
    }
}

impl fmt::Display for AssetKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:?}")
    }
}

/// One cooked asset. A file used as two kinds is two assets.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct AssetKey {
    pub kind: AssetKind,
    /// A path from the game's root with `/` separators and perhaps a fragment, or a built-in's name.
    pub path: String,
}

impl AssetKey {
    /// The asset of this kind that is cooked from `path`.
    pub fn new(kind: AssetKind, path: impl Into<String>) -> AssetKey {
        AssetKey { kind, path: path.into() }
    }

    /// The text that the entry with this key gives in the current language.
    pub fn translation(key: &str) -> AssetKey {
        AssetKey::new(AssetKind::Text, format!("{TRANSLATIONS}{key}"))
    }

    /// The key of a text that is a [translation](AssetKey::translation).
    pub fn translation_key(&self) -> Option<&str> {
        self.path.strip_prefix(TRANSLATIONS).filter(|_| self.kind == AssetKind::Text)
    }

    /// The number by which the console knows this asset.
    pub fn id(&self) -> AssetId {
        AssetId(console_id(self.kind as u8, &self.path))
    }

    /// The path without its fragment.
    pub fn file(&self) -> &str {
        AssetKey::split(&self.path).0
    }

    /// Splits `hall.glb#Table` or `serif.ttf#24` into the file and its fragment. Anywhere but after
    /// the extension of such a file, `#` is part of a name.
    pub fn split(path: &str) -> (&str, Option<&str>) {
        const EXTENSIONS: [&str; 6] = ["glb", "gltf", "fbx", "obj", "ttf", "otf"];
        let takes_fragment = |file: &str| {
            let extension = file.rsplit_once('.').map_or("", |(_, extension)| extension);
            EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension))
        };
        let at = path.match_indices('#').map(|(at, _)| at).find(|&at| takes_fragment(&path[..at]));
        at.map_or((path, None), |at| (&path[..at], Some(&path[at + 1..])))
    }

    /// Whether the path names a built-in rather than a file.
    pub fn is_built_in(&self) -> bool {
        self.kind == AssetKind::Text || self.kind.built_ins().contains(&self.path.as_str())
    }
}

/// An asset's number on the console. Zero is the null reference.
///
/// It is a hash, so adding an asset changes no other's id and recompiles nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct AssetId(pub u32);

/// The number that a class reference holds on the console. Zero is the null reference.
pub fn class_ref_id(class_name: &str) -> u32 {
    console_id(u8::MAX, class_name)
}

/// The number by which data calls a method.
pub fn event_id(method_name: &str) -> u32 {
    console_id(0, method_name)
}

/// FNV-1a of the tag and the text, never zero: `epok::console_id` computes it in C++ too.
fn console_id(tag: u8, text: &str) -> u32 {
    let step = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(16_777_619);
    text.bytes().fold(step(2_166_136_261, tag), step).max(1)
}
