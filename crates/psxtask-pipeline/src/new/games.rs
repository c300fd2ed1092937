//! The games that `new` starts from. Each folder of `games/` links to an example's files, and
//! `cargo package` follows the links.

use std::fs;

use anyhow::{Context, Result};
use camino::{Utf8Path, Utf8PathBuf};
use include_dir::{Dir, include_dir};
use toml::Table;

use crate::build::stage::files_below;

/// The copy that `build.rs` made, for a tool whose sources are gone.
static EMBEDDED: Dir = include_dir!("$OUT_DIR/games");

/// The example's `Cargo.toml`. Under that name, Cargo would leave its folder out of the package.
const MANIFEST: &str = "manifest.toml";

/// The games that a new one can start from.
pub fn names() -> impl Iterator<Item = &'static str> {
    EMBEDDED.dirs().filter_map(|folder| folder.path().to_str())
}

/// What a new game takes from an example.
pub struct Example {
    /// Its `[package.metadata.psx]`.
    pub settings: Table,
    /// Its assets and playtests.
    pub files: Vec<(Utf8PathBuf, Vec<u8>)>,
}

impl Example {
    /// Editing an example does not recompile the tool, so the sources count while they exist.
    pub fn read(name: &str) -> Result<Self> {
        let in_sources = Utf8Path::new(env!("CARGO_MANIFEST_DIR")).join("games").join(name);
        if in_sources.is_dir() {
            return Self::read_folder(&in_sources);
        }
        let unpacked = tempfile::tempdir()?;
        EMBEDDED.extract(&unpacked)?;
        Self::read_folder(&Utf8PathBuf::try_from(unpacked.path().join(name))?)
    }

    fn read_folder(folder: &Utf8Path) -> Result<Self> {
        let read = |path: &Utf8Path| {
            fs::read(folder.join(path)).with_context(|| format!("cannot read {folder}/{path}"))
        };
        let manifest: Option<Table> = toml::from_slice(&read(MANIFEST.into())?).ok();
        let settings = manifest.as_ref().and_then(|manifest| {
            manifest.get("package")?.get("metadata")?.get("psx")?.as_table().cloned()
        });
        let settings = settings.with_context(|| {
            format!("{folder}/{MANIFEST} is not a game's; does the checkout have symbolic links?")
        })?;

        let mut files = Vec::new();
        for part in ["assets", "tests"].map(Utf8Path::new) {
            for path in files_below(&folder.join(part)).into_iter().map(|path| part.join(path)) {
                files.push((path.clone(), read(&path)?));
            }
        }
        Ok(Self { settings, files })
    }
}
