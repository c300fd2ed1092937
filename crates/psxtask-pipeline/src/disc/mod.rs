//! The tasks that put a game on a disc, and the tables through which it finds things there.

mod boot_rom;
mod image;
mod tables;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};

use anyhow::{Context as _, Result};
use camino::{Utf8Path, Utf8PathBuf};
use epok_model::{AssetId, Diagnostic, Location};
use psxtask_assets::Source;
use psxtask_assets::disc::{Content, Label, Track};
use psxtask_graph::Job;

pub use self::image::image;
pub use self::tables::prepare;
use crate::Game;

/// What a game reads from its disc while it runs.
#[derive(Clone, Debug, Default)]
pub struct Contents {
    /// The bundle of each scene. It is empty when the scenes are linked in.
    pub scenes: Vec<Utf8PathBuf>,
    /// Each track's cooked sound.
    pub tracks: Vec<(AssetId, Utf8PathBuf)>,
}

impl Contents {
    fn files(&self) -> impl Iterator<Item = &Utf8PathBuf> {
        self.scenes.iter().chain(self.tracks.iter().map(|(_, sound)| sound))
    }

    /// The scenes' order, which their files' contents do not show.
    fn scene_names(&self) -> String {
        self.scenes.iter().filter_map(|scene| scene.file_name()).collect::<Vec<_>>().join(", ")
    }

    fn sounds(&self) -> Result<Vec<StoredFile<'_>>> {
        self.tracks.iter().map(|(_, sound)| StoredFile::new(sound)).collect()
    }

    /// Pairs the result of [`Contents::sounds`] with the ids.
    fn tracks<'a>(&self, sounds: &'a [StoredFile]) -> Vec<Track<'a>> {
        self.tracks.iter().zip(sounds).map(|(&(id, _), sound)| Track { id, sound }).collect()
    }
}

/// A file that an earlier task wrote.
struct StoredFile<'a> {
    path: &'a Utf8Path,
    size: u64,
}

impl<'a> StoredFile<'a> {
    fn new(path: &'a Utf8Path) -> Result<Self> {
        let size = fs::metadata(path).with_context(|| format!("cannot read {path}"))?.len();
        Ok(Self { path, size })
    }
}

impl Content for StoredFile<'_> {
    fn size(&self) -> u64 {
        self.size
    }

    fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(File::open(self.path)?))
    }
}

/// The game's checked title, product code and save id.
pub fn label(game: &Game) -> Result<Label> {
    Label::new(&game.name, &game.settings)
        .map_err(|(key, message)| manifest_error(game, key, message))
}

/// Reads with `parse` the file that the manifest names under `key`, if it names one.
fn read_named<T>(
    job: &mut Job,
    game: &Game,
    (key, path): (&str, &Option<String>),
    parse: impl FnOnce(&Source) -> psxtask_assets::Result<T>,
) -> Result<Option<T>> {
    let Some(path) = path else { return Ok(None) };
    let bytes = job.read(path).map_err(|cause| manifest_error(game, key, format!("{cause:#}")))?;
    let files = BTreeMap::from([(path.clone(), bytes)]);
    Ok(Some(parse(&Source::open(&files, path)?)?))
}

/// A fault in the value of one of the game's settings.
fn manifest_error(game: &Game, key: &str, message: String) -> anyhow::Error {
    let text = fs::read_to_string(game.root.join("Cargo.toml")).unwrap_or_default();
    let offset = toml_edit::Document::parse(&text).ok().and_then(|manifest| {
        let path = ["package", "metadata", "psx", key];
        Some(path.iter().try_fold(manifest.as_item(), |item, name| item.get(name))?.span()?.start)
    });
    Diagnostic::error(Location::of_offset("Cargo.toml", &text, offset.unwrap_or(0)), message).into()
}
