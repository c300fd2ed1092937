//! The inputs of a build that lie outside the game's folders, or are links out of them.
//!
//! They are few and scattered, and some do not exist yet, so their timestamps are polled.

use std::collections::HashMap;
use std::time::SystemTime;

use camino::{Utf8Path, Utf8PathBuf};

/// A file's time and size, or `None` if it is absent.
type Stamp = Option<(SystemTime, u64)>;

pub struct PolledFiles {
    /// Each as it was when the last build began.
    stamps: HashMap<Utf8PathBuf, Stamp>,
    build_start: SystemTime,
}

impl Default for PolledFiles {
    fn default() -> Self {
        PolledFiles { stamps: HashMap::new(), build_start: SystemTime::now() }
    }
}

impl PolledFiles {
    pub fn start_build(&mut self) {
        self.build_start = SystemTime::now();
        self.stamps.iter_mut().for_each(|(path, stamp)| *stamp = stamp_of(path));
    }

    /// Adds those of a build's inputs that are not in one of the `watched` folders.
    pub fn add(&mut self, inputs: impl Iterator<Item = Utf8PathBuf>, watched: &[Utf8PathBuf]) {
        for path in inputs {
            let real = path.canonicalize_utf8().unwrap_or_else(|_| path.clone());
            let is_watched = watched.iter().any(|folder| real.starts_with(folder));
            if !is_watched && !self.stamps.contains_key(&path) {
                // One that was saved during the build counts as changed.
                let stamp = stamp_of(&path).filter(|(time, _)| *time < self.build_start);
                self.stamps.insert(path, stamp);
            }
        }
    }

    pub fn have_changed(&self) -> bool {
        self.stamps.iter().any(|(path, stamp)| stamp_of(path) != *stamp)
    }
}

fn stamp_of(path: &Utf8Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
