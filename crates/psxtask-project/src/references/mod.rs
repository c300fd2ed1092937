//! Every way in which one of a game's files names another, and how to spell each anew.
//!
//! | Holder | Module | Names |
//! | --- | --- | --- |
//! | Scenes, prefabs, the manifest, other TOML | `documents` | Assets, classes, scenes |
//! | Lua, Blueprints and C++ | `code` | Assets, classes, scenes and their indices, headers |
//! | Tiled's files | `tiled` | Tilesets, images, templates, classes, file properties |
//! | glTF, OBJ, MTL, FBX | `models`, `wavefront` | Buffers, materials, images |
//! | BMFont | `fonts` | Pages |
//!
//! Some references are spelt nowhere, such as that from an asset to its settings; `index` adds them.

mod code;
mod documents;
mod fonts;
mod index;
mod models;
mod scanner;
mod spelling;
mod tiled;
mod trees;
mod wavefront;

use std::ops::Range;

use epok_model::{Location, Name};
use serde::{Deserialize, Serialize};

pub(crate) use index::Index;
pub(crate) use spelling::splice;

/// A place where one file names another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reference {
    pub location: Location,
    /// The bytes of the file that spell it, with the quotes of a [`Syntax::Quoted`] path.
    pub span: Range<usize>,
    /// The file or folder that it leads to, from the game's root. It may be missing.
    pub target: String,
    pub spelling: Spelling,
}

/// How a reference names its target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Spelling {
    Path {
        base: Base,
        syntax: Syntax,
        /// The `Table` of `hall.glb#Table`.
        fragment: Option<String>,
    },
    /// The bare name of a class that the target declares.
    Class(Name),
    /// A scene's name, in quotes.
    Scene,
    /// The file is a symbolic link.
    Link,
    /// It follows from a rule, or is written where it cannot be rewritten.
    Implied,
}

/// The folder that a path starts from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Base {
    Root,
    Scripts,
    /// The folder of the file that holds the path.
    Holder,
}

/// How a path is escaped.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Syntax {
    /// A string of TOML, JSON, Lua or C++.
    Quoted,
    /// A JSON string that holds a URI.
    Uri,
    /// The value of an XML attribute.
    Xml,
    Plain,
}
