//! Tells which of a game's files have changed on the disk.

use std::collections::{BTreeMap, BTreeSet};
use std::time::SystemTime;

use camino::Utf8Path;
use psxtask_build::Files;
use walkdir::WalkDir;

use crate::{ASSETS, MANIFEST, Snapshot};

/// The time and size of each file, as of some moment.
pub(crate) struct Stamps(BTreeMap<String, Stamp>);

type Stamp = (Option<SystemTime>, u64);

impl Stamps {
    /// They are taken before the game is read, so that a change in between is seen.
    pub fn of(root: &Utf8Path) -> Stamps {
        Stamps(stamps(root, &[]))
    }

    /// The stamps as they are now, and the paths that the snapshot has not seen as they are.
    pub fn compare(&self, snapshot: &Snapshot) -> (Stamps, BTreeSet<String>) {
        let known = snapshot.files();
        let (then, now) = (&self.0, stamps(known.root(), &snapshot.analysis().inputs));
        let differs = |path: &&String| {
            let is_new_input = || !then.contains_key(*path) && !is_always_watched(path);
            then.get(*path) != now.get(*path) && !is_new_input() && !known.is_current(path)
        };
        let paths = now.keys().chain(then.keys().filter(|path| is_always_watched(path)));
        let changed = paths.filter(differs).cloned().collect();
        (Stamps(now), changed)
    }
}

fn is_always_watched(path: &str) -> bool {
    path == MANIFEST
        || [ASSETS, "ProjectSettings"].iter().any(|it| crate::paths::inside(path, it).is_some())
}

/// Of every file that a game is made of, and of the `inputs` elsewhere that its analysis read.
fn stamps(root: &Utf8Path, inputs: &[String]) -> BTreeMap<String, Stamp> {
    let others = inputs.iter().map(String::as_str).filter(|path| !is_always_watched(path));
    let starts = [MANIFEST, ASSETS, "ProjectSettings"].map(|it| (it, usize::MAX));
    let starts = starts.into_iter().chain(others.map(|it| (it, 0)));
    let entries = starts.flat_map(|(start, depth)| {
        WalkDir::new(root.join(start)).follow_links(true).max_depth(depth).into_iter().flatten()
    });
    let stamp = |entry: walkdir::DirEntry| {
        let metadata = entry.metadata().ok().filter(|metadata| metadata.is_file())?;
        let path = Utf8Path::from_path(entry.path())?;
        let path = path
            .strip_prefix(root)
            .unwrap_or(path)
            .as_str()
            .replace(std::path::MAIN_SEPARATOR, "/");
        Some((path, (metadata.modified().ok(), metadata.len())))
    };
    entries.filter_map(stamp).collect()
}
