//! What a path holds, as a digest, and when `stat` may stand in for hashing it again.

use std::fmt;
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result};
use camino::{Utf8Path, Utf8PathBuf};
use serde::{Deserialize, Serialize};

/// Below this many files, starting a thread costs more than it saves.
pub const MIN_PARALLEL_BATCH: usize = 64;

/// The BLAKE3 hash of a file's bytes, or of the names in a folder.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub struct Digest(pub(crate) [u8; 32]);

impl Digest {
    /// Stands for a path with nothing at it.
    pub const ABSENT: Self = Self([0; 32]);

    /// Hashes bytes.
    pub fn of(bytes: &[u8]) -> Self {
        Self(blake3::hash(bytes).into())
    }

    /// Hashes a file without holding it in memory.
    pub fn of_file(path: &Utf8Path) -> Result<Self> {
        Ok(FileState::NONE.refresh(path)?.digest)
    }
}

/// Hexadecimal; a precision shortens it.
impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&blake3::Hash::from(self.0).to_hex())
    }
}

/// The two folders that recorded paths are relative to, so that a project can move.
#[derive(Clone, Debug)]
pub struct Roots {
    /// The canonical folder of the sources. Tasks' relative paths start here.
    pub sources: Utf8PathBuf,
    /// The folder of the outputs, which also holds the state and the lock.
    pub outputs: Utf8PathBuf,
}

/// Starts the key of a path in the output folder. No real path holds it.
const IN_OUTPUTS: &str = "\0";

impl Roots {
    /// The name under which an absolute path is recorded.
    pub(crate) fn key(&self, path: &Utf8Path) -> String {
        let below = |root: &Utf8Path| {
            path.as_str().strip_prefix(root.as_str())?.strip_prefix(std::path::is_separator)
        };
        match below(&self.outputs) {
            Some(rest) => [IN_OUTPUTS, rest].concat(),
            None => below(&self.sources).unwrap_or(path.as_str()).to_owned(),
        }
    }

    pub(crate) fn is_in_outputs(key: &str) -> bool {
        key.starts_with(IN_OUTPUTS)
    }

    /// The paths of those keys that are not in the output folder.
    pub(crate) fn outside_outputs<'a>(
        &self,
        keys: impl Iterator<Item = &'a str>,
    ) -> Vec<Utf8PathBuf> {
        keys.filter(|key| !Self::is_in_outputs(key)).map(|key| self.path(key)).collect()
    }

    pub(crate) fn path(&self, key: &str) -> Utf8PathBuf {
        let (root, rest) = match key.strip_prefix(IN_OUTPUTS) {
            Some(rest) => (&self.outputs, rest),
            None => (&self.sources, key),
        };
        // `join` would allocate twice.
        let mut path = Utf8PathBuf::with_capacity(root.as_str().len() + 1 + rest.len());
        path.extend([root.as_str(), rest]);
        path
    }

    /// A path as people read it: from the sources' folder where it is inside.
    pub(crate) fn shown(&self, key: &str) -> Utf8PathBuf {
        let path = self.path(key);
        path.strip_prefix(&self.sources).unwrap_or(&path).to_owned()
    }
}

/// What `stat` says of a path. All zeros when it is absent.
#[derive(Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
struct Stamp {
    size: u64,
    modified: u64,
    changed: u64,
    inode: u64,
}

impl Stamp {
    fn of(metadata: &Metadata) -> Self {
        let modified = metadata.modified().map_or(0, nanoseconds);
        #[cfg(unix)]
        let (changed, inode) = {
            use std::os::unix::fs::MetadataExt;
            (metadata.ctime() as u64 * SECOND + metadata.ctime_nsec() as u64, metadata.ino())
        };
        #[cfg(not(unix))]
        let (changed, inode) = (modified, metadata.created().map_or(0, nanoseconds));
        Self { size: metadata.len(), modified, changed, inode }
    }

    /// Whether any edit after `now` must change the stamp: the file system's clock has moved on.
    fn is_settled(&self, now: SystemTime) -> bool {
        let counts_whole_seconds = self.changed.is_multiple_of(SECOND);
        let tick = if counts_whole_seconds { 2 * SECOND } else { SECOND / 50 };
        self.changed + tick < nanoseconds(now)
    }
}

const SECOND: u64 = Duration::from_secs(1).as_nanos() as u64;

fn nanoseconds(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).map_or(0, |elapsed| elapsed.as_nanos() as u64)
}

/// What a path held when it was last examined.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileState {
    pub digest: Digest,
    stamp: Stamp,
    /// Whether an equal stamp proves an equal digest.
    trusted: bool,
    is_folder: bool,
}

impl FileState {
    pub const NONE: Self = Self {
        digest: Digest::ABSENT,
        stamp: Stamp { size: 0, modified: 0, changed: 0, inode: 0 },
        trusted: true,
        is_folder: false,
    };

    /// Examines the path again, hashing only if the stamp leaves a doubt.
    pub fn refresh(&self, path: &Utf8Path) -> Result<Self> {
        match self.examine(path) {
            Err(error) if is_absence(&error) => Ok(Self::NONE),
            result => result.with_context(|| format!("cannot read {path}")),
        }
    }

    fn examine(&self, path: &Utf8Path) -> io::Result<Self> {
        let metadata = fs::metadata(path)?;
        let stamp = Stamp::of(&metadata);
        if self.trusted && stamp == self.stamp {
            return Ok(*self);
        }
        let trusted = stamp.is_settled(SystemTime::now());
        let mut hasher = blake3::Hasher::new();
        if metadata.is_dir() {
            for (name, kind) in entries(path)? {
                hasher.update(name.as_bytes()).update(&[
                    0,
                    kind.is_dir().into(),
                    kind.is_symlink().into(),
                ]);
            }
        } else if metadata.is_file() {
            hasher.update_reader(File::open(path)?)?;
        }
        Ok(Self {
            digest: Digest(hasher.finalize().into()),
            stamp,
            trusted,
            is_folder: metadata.is_dir(),
        })
    }

    /// Whether the path can have held anything else between the two states. A file that was edited
    /// and then restored counts; a folder in which an editor kept a swap file does not, nor does a
    /// file that only got a new hard link or new permissions.
    pub fn may_differ_from(&self, later: &Self) -> bool {
        let written = |stamp: &Stamp| (stamp.modified, stamp.inode);
        self.digest != later.digest
            || (!self.is_folder && written(&self.stamp) != written(&later.stamp))
    }

    pub fn file_changed_since(&self, start: SystemTime) -> bool {
        !self.is_folder
            && (nanoseconds(start)..nanoseconds(SystemTime::now())).contains(&self.stamp.changed)
    }
}

pub fn is_absence(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

/// A folder's entries by name, without hidden files and editors' backups.
fn entries(folder: &Utf8Path) -> io::Result<Vec<(String, fs::FileType)>> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if !(name.starts_with('.')
            || name.ends_with('~')
            || name.starts_with('#') && name.ends_with('#'))
        {
            entries.push((name, entry.file_type()?));
        }
    }
    entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    Ok(entries)
}

/// Visits a folder, then everything in it, without following links to folders.
pub fn walk(folder: &Utf8Path, visit: &mut dyn FnMut(&Utf8Path, bool) -> Result<()>) -> Result<()> {
    visit(folder, true)?;
    let entries = match entries(folder) {
        Err(error) if is_absence(&error) => return Ok(()),
        result => result.with_context(|| format!("cannot list {folder}"))?,
    };
    for (name, kind) in entries {
        let path = folder.join(name);
        if kind.is_dir() { walk(&path, visit)? } else { visit(&path, false)? }
    }
    Ok(())
}
