//! The files through which a Lua language server knows a game's classes.

use anyhow::Result;
use camino::Utf8Path;
use epok_codegen::definitions;
use epok_model::{Profile, Registry};

use crate::write_if_changed;

const DEFINITIONS: &str = ".epok/lua/epok.d.lua";
/// The server reads either, and the first is written if there is neither.
const SERVER_SETTINGS: [&str; 2] = [".luarc.json", ".luarc.jsonc"];

/// What [`write_editor_files`] writes or looks for, from the game's root.
pub const EDITOR_FILES: [&str; 3] = [DEFINITIONS, SERVER_SETTINGS[0], SERVER_SETTINGS[1]];

/// Brings the definitions up to date, and adds the server's settings if the game has none.
pub fn write_editor_files(root: &Utf8Path, registry: &Registry, profile: Profile) -> Result<()> {
    write_if_changed(&root.join(DEFINITIONS), definitions::lua(registry, profile).as_bytes())?;
    if SERVER_SETTINGS.iter().all(|name| root.join(name).symlink_metadata().is_err()) {
        write_if_changed(&root.join(SERVER_SETTINGS[0]), definitions::LUARC.as_bytes())?;
    }
    Ok(())
}
