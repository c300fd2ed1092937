//! An export's folder, which its user may have added to or changed.
//!
//! The folder's manifest lists each exported file with its hash. A file is replaced or removed only
//! while it still has that hash, since only then is it known to hold none of the user's work.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use anyhow::{Context as _, Result, ensure};
use camino::{Utf8Component, Utf8Path};
use epok_model::Mode;
use psxtask_graph::{Digest, Task, copy_if_changed, write_if_changed};
use serde::{Deserialize, Serialize};

use super::{Content, Files, Kind};
use crate::build::Session;
use crate::{Game, Versions};

const MANIFEST: &str = "psxtask-export.json";

#[derive(Serialize)]
struct Manifest<'a> {
    game: &'a str,
    kind: Kind,
    lua_execution: Mode,
    psxtask: &'a str,
    tools: Option<Versions>,
    #[serde(flatten)]
    listing: Listing,
}

/// The files that exports wrote, by path and hash.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Listing {
    files: BTreeMap<String, String>,
    /// While an export is being written, the files of the one that it replaces.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    replacing: BTreeSet<(String, String)>,
}

impl Listing {
    fn read(folder: &Utf8Path) -> Option<Listing> {
        serde_json::from_slice(&fs::read(folder.join(MANIFEST)).ok()?).ok()
    }

    /// Every entry, without any path that leads out of the folder.
    fn entries(self) -> BTreeSet<(String, String)> {
        let is_inside = |path: &str| {
            Utf8Path::new(path).components().all(|part| matches!(part, Utf8Component::Normal(_)))
        };
        self.files.into_iter().chain(self.replacing).filter(|(path, _)| is_inside(path)).collect()
    }
}

/// Refuses a wrong folder before anything is built.
pub fn check_destination(game: &Game, out: &Utf8Path) -> Result<()> {
    ensure!(
        !game.root.starts_with(out) && !game.folder.starts_with(out),
        "{out} holds the game or its outputs"
    );
    ensure!(!out.starts_with(game.root.join("assets")), "{out} is among the game's assets");
    let is_free = match out.read_dir() {
        Ok(mut entries) => entries.next().is_none(),
        Err(_) => out.symlink_metadata().is_err(),
    };
    // `clean` leaves the user's files in the default folders, with no manifest.
    let is_default = out.parent() == Some(&game.folder.join(super::DEFAULT_FOLDER));
    ensure!(
        is_free || is_default || Listing::read(out).is_some(),
        "{out} exists and is not an earlier export, so it is left alone; choose another --out"
    );
    Ok(())
}

pub fn write(
    session: &mut Session,
    out: &Utf8Path,
    kind: Kind,
    files: &Files,
    tools: Option<Versions>,
) -> Result<()> {
    let mut listing = Listing::default();
    for (path, content) in files {
        let digest = match content {
            Content::Copy(source) => Digest::of_file(source)?,
            Content::Bytes(bytes) => Digest::of(bytes),
        };
        listing.files.insert(path.clone(), digest.to_string());
    }
    let (game, lua_execution) = (session.game.name.as_str(), session.mode);
    let psxtask = env!("CARGO_PKG_VERSION");
    let manifest = Manifest { game, kind, lua_execution, psxtask, tools, listing };
    let digest = Digest::of(&serde_json::to_vec(&manifest)?);
    let task = Task::new(format!("export to {out}")).shared();
    let step = task.value("the files", format_args!("{digest:.8}")).action(|job| {
        replace(out, manifest, files)?;
        // As outputs, the graph would remove them by its own rules.
        files.keys().for_each(|path| job.maintains(out.join(path)));
        job.maintains(out.join(MANIFEST));
        Ok(())
    });
    session.graph.run(vec![step])
}

fn replace(out: &Utf8Path, mut manifest: Manifest, files: &Files) -> Result<()> {
    let earlier = Listing::read(out).unwrap_or_default().entries();
    let mut in_the_way = Vec::new();
    for (path, new) in &manifest.listing.files {
        let present = Digest::of_file(&out.join(path))?;
        let entry = (path.clone(), present.to_string());
        if present != Digest::ABSENT && entry.1 != *new && !earlier.contains(&entry) {
            in_the_way.push(path.as_str());
        }
    }
    ensure!(
        in_the_way.is_empty(),
        "nothing was exported, since it would overwrite your own or changed files in {out}: {}; \
         move them away, or choose another --out",
        in_the_way.join(", ")
    );

    let save = |manifest: &Manifest| {
        let text = serde_json::to_string_pretty(manifest)? + "\n";
        write_if_changed(&out.join(MANIFEST), text.as_bytes())
    };
    // An export that is interrupted leaves some files of each, and the next must know them all.
    manifest.listing.replacing = earlier;
    save(&manifest)?;
    let obsolete = manifest.listing.replacing.iter().filter(|(path, _)| !files.contains_key(path));
    remove_unchanged(out, obsolete)?;
    for (path, content) in files {
        match content {
            Content::Bytes(bytes) => write_if_changed(&out.join(path), bytes)?,
            Content::Copy(source) => copy_if_changed(source, &out.join(path))?,
        }
    }
    manifest.listing.replacing.clear();
    save(&manifest)
}

/// Removes what was exported to the folders in `parent`, and the folders that are then empty.
pub fn remove_all(parent: &Utf8Path) -> Result<()> {
    for entry in parent.read_dir_utf8().with_context(|| format!("cannot list {parent}"))? {
        let folder = entry?.into_path();
        if let Some(listing) = Listing::read(&folder) {
            remove_unchanged(&folder, &listing.entries())?;
            remove_file(&folder.join(MANIFEST), parent)?;
        }
    }
    let _ = fs::remove_dir(parent);
    Ok(())
}

fn remove_unchanged<'a>(
    out: &Utf8Path,
    entries: impl IntoIterator<Item = &'a (String, String)>,
) -> Result<()> {
    for (path, digest) in entries {
        let file = out.join(path);
        // No export makes a link, so one is the user's, and so is what lies behind it.
        let is_linked = file.ancestors().take_while(|part| *part != out).any(Utf8Path::is_symlink);
        if !is_linked && file.is_file() && Digest::of_file(&file)?.to_string() == *digest {
            remove_file(&file, out)?;
        }
    }
    Ok(())
}

/// Also removes the folders below `top` that this leaves empty.
fn remove_file(file: &Utf8Path, top: &Utf8Path) -> Result<()> {
    fs::remove_file(file).with_context(|| format!("cannot remove {file}"))?;
    let mut folders = file.ancestors().skip(1).take_while(|folder| *folder != top);
    let _ = folders.try_for_each(fs::remove_dir);
    Ok(())
}
