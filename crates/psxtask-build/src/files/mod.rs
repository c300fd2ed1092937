//! A game's files: on the disk, in memory, or on the disk with unsaved edits over them.

mod overlay;
mod reader;

use std::sync::Arc;
use std::{fs, io};

use camino::{Utf8Path, Utf8PathBuf};

pub use overlay::{Empty, Memory, Overlay};
pub use reader::Reader;
pub(crate) use reader::{is_absence, not_utf8, unreadable};

/// The largest header, scene or settings file: far above real use.
pub const MAX_TEXT_BYTES: u64 = 16 << 20;

/// Read access to a game. Paths start at its root unless absolute, and `""` is the root itself.
pub trait Files: Send + Sync {
    /// Where the game is on the disk, for messages. It is empty for a game in memory.
    fn root(&self) -> &Utf8Path;

    /// The bytes of a file. One of more than `limit` bytes is refused unread.
    fn read(&self, path: &str, limit: u64) -> io::Result<Vec<u8>>;

    /// What a folder holds, in name order.
    fn list(&self, folder: &str) -> io::Result<Vec<Entry>>;
}

/// A name in a folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub name: String,
    /// Whether it is a folder, or a link to one that does not contain the link.
    pub is_folder: bool,
    pub is_link: bool,
}

/// The files as they are saved.
#[derive(Clone, Debug)]
pub struct Disk {
    root: Utf8PathBuf,
}

impl Disk {
    /// The game whose manifest is in this folder.
    pub fn new(root: impl Into<Utf8PathBuf>) -> Disk {
        Disk { root: root.into() }
    }
}

impl Files for Disk {
    fn root(&self) -> &Utf8Path {
        &self.root
    }

    fn read(&self, path: &str, limit: u64) -> io::Result<Vec<u8>> {
        let file = self.root.join(path);
        let metadata = fs::metadata(&file)?;
        if !metadata.is_file() {
            // Reading a FIFO would wait for ever.
            return Err(io::Error::new(io::ErrorKind::IsADirectory, "it is not a regular file"));
        }
        check_size(metadata.len(), limit)?;
        fs::read(file)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<Entry>> {
        let folder = self.root.join(folder);
        let is_above = |link: &std::path::Path| {
            let target = link.canonicalize().ok();
            folder.ancestors().any(|ancestor| ancestor.canonicalize().ok() == target)
        };
        let mut entries = Vec::new();
        for entry in fs::read_dir(&folder)? {
            let entry = entry?;
            let kind = entry.file_type()?;
            let is_link = kind.is_symlink();
            let is_folder =
                kind.is_dir() || (is_link && entry.path().is_dir() && !is_above(&entry.path()));
            let name = entry.file_name().to_string_lossy().into_owned();
            entries.push(Entry { name, is_folder, is_link });
        }
        entries.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        Ok(entries)
    }
}

macro_rules! forward_files {
    ($pointer:ty) => {
        impl<F: Files + ?Sized> Files for $pointer {
            fn root(&self) -> &Utf8Path {
                (**self).root()
            }

            fn read(&self, path: &str, limit: u64) -> io::Result<Vec<u8>> {
                (**self).read(path, limit)
            }

            fn list(&self, folder: &str) -> io::Result<Vec<Entry>> {
                (**self).list(folder)
            }
        }
    };
}
forward_files!(&F);
forward_files!(Arc<F>);

fn check_size(size: u64, limit: u64) -> io::Result<()> {
    if size <= limit {
        return Ok(());
    }
    let message = format!("it is larger than the limit of {} MiB", limit >> 20);
    Err(io::Error::new(io::ErrorKind::FileTooLarge, message))
}

/// Whether the path ends in one of these extensions, in any letter case.
pub fn has_extension(path: &str, extensions: &[&str]) -> bool {
    let found = Utf8Path::new(path).extension();
    found.is_some_and(|found| extensions.iter().any(|known| known.eq_ignore_ascii_case(found)))
}

/// The folder and the name of a path.
pub(crate) fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

/// The inverse of [`split`].
pub(crate) fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { [folder, "/", name].concat() }
}
