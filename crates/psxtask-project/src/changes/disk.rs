//! The file system's operations, each safe to interrupt.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};

use camino::{Utf8Path, Utf8PathBuf};

use super::Entry;

/// As many links as Linux follows in one path.
const MAX_LINKS: usize = 40;

impl Entry {
    /// What is at `path`, without following a link there.
    pub(crate) fn read(path: &Utf8Path) -> io::Result<Option<Entry>> {
        let metadata = match path.symlink_metadata() {
            Err(error) if is_absence(&error) => return Ok(None),
            metadata => metadata?,
        };
        if metadata.is_symlink() {
            Ok(Some(Entry::Link { target: path.read_link_utf8()?.into() }))
        } else if metadata.is_file() {
            Ok(Some(Entry::File { bytes: fs::read(path)?.into(), mode: os::mode(&metadata) }))
        } else {
            Err(io::Error::other("it is not a regular file"))
        }
    }
}

/// Whether two entries have the same contents, whatever their modes.
pub fn same(a: Option<&Entry>, b: Option<&Entry>) -> bool {
    match (a, b) {
        (Some(Entry::File { bytes: a, .. }), Some(Entry::File { bytes: b, .. })) => a == b,
        _ => a == b,
    }
}

/// Puts an entry at `path`, or deletes what is there.
pub fn put(path: &Utf8Path, entry: Option<&Entry>) -> io::Result<()> {
    let Some(entry) = entry else { return fs::remove_file(path) };
    let old = path.symlink_metadata().ok().filter(Metadata::is_file);
    let staged = staging_path(path);
    remove_staged(path);
    match entry {
        // A rename would part the file from its other names.
        Entry::File { bytes, .. } if has_hard_links(path) => {
            return write_and_sync(File::create(path)?, bytes);
        }
        Entry::File { bytes, mode } => {
            let file = File::create_new(&staged)?;
            match old {
                Some(old) => file.set_permissions(old.permissions())?,
                None => os::set_mode(&file, *mode)?,
            }
            write_and_sync(file, bytes)?;
        }
        Entry::Link { target } => os::symlink(target, &staged)?,
    }
    fs::rename(staged, path)
}

/// Deletes what an interrupted [`put`] left beside `path`, if anything.
pub fn remove_staged(path: &Utf8Path) {
    _ = fs::remove_file(staging_path(path));
}

/// Whether the file has other names, so that [`put`] writes it in place.
pub fn has_hard_links(path: &Utf8Path) -> bool {
    path.symlink_metadata().is_ok_and(|found| found.is_file() && os::link_count(&found) > 1)
}

/// Whether a file, a link or a folder has exactly this name, even where letter case is ignored.
pub fn is_listed(path: &Utf8Path) -> bool {
    let entries = path.parent().and_then(|folder| folder.read_dir_utf8().ok());
    entries.into_iter().flatten().flatten().any(|entry| Some(entry.file_name()) == path.file_name())
}

/// The path without links among its folders. With `follow`, also without one at its end.
pub fn real_path(path: &Utf8Path, follow: bool) -> io::Result<Utf8PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let existing = path.ancestors().skip(1).find(|folder| folder.exists()).unwrap_or(&path);
        path = existing.canonicalize_utf8()?.join(path.strip_prefix(existing).unwrap_or(&path));
        if !follow || !path.is_symlink() {
            return Ok(path);
        }
        path = path.parent().unwrap_or(&path).join(path.read_link_utf8()?);
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

/// Beside the file, so that a rename reaches it, and hidden, so that builds pass over it.
fn staging_path(path: &Utf8Path) -> Utf8PathBuf {
    path.with_file_name(".psxtask-new")
}

fn write_and_sync(mut file: File, bytes: &[u8]) -> io::Result<()> {
    file.write_all(bytes)?;
    file.sync_data()
}

fn is_absence(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

#[cfg(unix)]
mod os {
    use std::fs::{File, Metadata, Permissions};
    use std::io;
    pub use std::os::unix::fs::symlink;
    use std::os::unix::fs::{MetadataExt, PermissionsExt};

    pub fn mode(metadata: &Metadata) -> Option<u32> {
        Some(metadata.mode() & 0o7777)
    }

    pub fn set_mode(file: &File, mode: Option<u32>) -> io::Result<()> {
        mode.map_or(Ok(()), |mode| file.set_permissions(Permissions::from_mode(mode)))
    }

    pub fn link_count(metadata: &Metadata) -> u64 {
        metadata.nlink()
    }
}

#[cfg(windows)]
mod os {
    use std::fs::{File, Metadata};
    use std::io;
    pub use std::os::windows::fs::symlink_file as symlink;

    pub fn mode(_: &Metadata) -> Option<u32> {
        None
    }

    pub fn set_mode(_: &File, _: Option<u32>) -> io::Result<()> {
        Ok(())
    }

    pub fn link_count(_: &Metadata) -> u64 {
        1
    }
}
