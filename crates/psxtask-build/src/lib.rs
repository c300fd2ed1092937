//! Generates the C++ of a psxtask game: a project goes in, and generated files come out.
//!
//! [`Analysis::new`] reads a game's [`Files`] and changes nothing. If it finds no error, it gives a
//! [`CheckedGame`] to generate from. A build script does both with [`Build`].
//!
//! An analysis has stages, which a build runs as separate tasks and keeps as [`Stored`] values:
//!
//! | Stage | Reads | Gives |
//! | --- | --- | --- |
//! | [`Sources::find`] | The folders' listings | [`Sources`] |
//! | [`CppParser::reflect`] | A header and what it includes | [`ParsedCpp`] |
//! | [`Declared::new`] | Those, and the prefabs | [`Declared`] |
//! | [`Declared::check_scripts`] | The scripts | [`Classes`], [`Methods`] |
//! | [`CppParser::scan`] | A unit and what it includes | [`ParsedCpp`] |
//! | [`CheckedScene::read`] | A scene, its includes and the prefabs | [`CheckedScene`] |
//! | [`Stages::into_game`] | All of them | [`CheckedGame`] |

mod analysis;
mod animation;
mod build_script;
mod classes;
mod cpp;
mod diagnostics;
mod editor;
mod files;
mod generate;
pub mod identity;
mod levels;
mod lints;
mod manifest;
mod misnamed;
mod requirements;
mod reread;
mod scenes;
mod sources;
mod stages;
mod stored;
mod translations;
mod usage;
mod uses;

pub use analysis::{Analysis, Options, read_identities};
pub use build_script::Build;
pub use classes::{Classes, Declared, Methods, ScriptIds, script_unit};
pub use cpp::{CppCache, CppParser, ParsedCpp};
pub use diagnostics::Diagnostics;
pub use editor::{EDITOR_FILES, write_editor_files};
pub use epok_compiler::class_name;
pub use epok_reflect::CppUse;
pub use files::{
    Disk, Empty, Entry, Files, MAX_TEXT_BYTES, Memory, Overlay, Reader, has_extension,
};
pub use generate::{
    BuildVariant, CheckedGame, Chunk, CookedScene, Generated, engine_file, engine_sources,
};
pub use manifest::{locate_setting, read_settings};
pub use psxtask_graph::write_if_changed;
pub use scenes::CheckedScene;
pub use sources::Sources;
pub use stages::Stages;
pub use stored::Stored;

/// The folder of a game's Lua and C++.
pub const SCRIPTS: &str = "assets/scripts";
/// The folder of a game's Blueprints.
pub const BLUEPRINTS: &str = "assets/blueprints";
/// The folder of a game's scenes.
pub const SCENES: &str = "assets/scenes";
/// The folder of a game's prefabs.
pub const PREFABS: &str = "assets/prefabs";
