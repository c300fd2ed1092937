//! Writing and removing files.
//!
//! What is in the output folder belongs to the build. Any other path is the user's: it may be a
//! link, a device or a pipe, and a file there keeps its permissions.

use std::fs::{self, File, Metadata};
use std::io::{self, BufRead, BufReader, Read};

use anyhow::{Context, Result};
use camino::Utf8Path;

use crate::Digest;
use crate::files::is_absence;

/// Writes to a path that the user chose, creating its folder. A reader of a file sees the old bytes
/// or the new, and one that already holds these keeps its timestamp. Links, devices and pipes are
/// written through.
pub fn write_if_changed(path: &Utf8Path, bytes: &[u8]) -> Result<()> {
    if holds(path, bytes).unwrap_or(false) { Ok(()) } else { write_through(path, bytes) }
}

/// The same with the bytes of another file, of any size.
pub fn copy_if_changed(source: &Utf8Path, path: &Utf8Path) -> Result<()> {
    let file = File::open(source).with_context(|| format!("cannot read {source}"))?;
    let is_same = path.is_file() && Digest::of_file(path)? == Digest::of_file(source)?;
    if is_same { Ok(()) } else { write_through(path, file) }
}

fn write_through(path: &Utf8Path, mut content: impl Read) -> Result<()> {
    create_parent(path)?;
    let write = || match fs::metadata(path) {
        Ok(metadata) if can_replace(path, &metadata) => {
            // A rename would succeed on a file that the user has protected.
            File::options().append(true).open(path)?;
            let target = path.canonicalize_utf8()?;
            write_beside(&target, content, |file| file.set_permissions(metadata.permissions()))
        }
        Err(_) if !path.is_symlink() => write_beside(path, content, |_| Ok(())),
        _ => io::copy(&mut content, &mut File::create(path)?).map(drop),
    };
    write().with_context(|| format!("cannot write {path}"))
}

/// Whether renaming a new file over this one loses no hard link to it, and no open stream's.
#[cfg(unix)]
fn can_replace(path: &Utf8Path, metadata: &Metadata) -> bool {
    // `/dev/stdout` and its like are links to whatever file a descriptor has open.
    let mut chain = std::iter::successors(Some(path.to_owned()), |link| {
        Some(link.parent()?.join(link.read_link_utf8().ok()?))
    });
    metadata.is_file()
        && std::os::unix::fs::MetadataExt::nlink(metadata) == 1
        && !chain.any(|link| link.starts_with("/proc") || link.starts_with("/dev/fd"))
}

#[cfg(not(unix))]
fn can_replace(_: &Utf8Path, metadata: &Metadata) -> bool {
    metadata.is_file()
}

/// Writes a file in the output folder, unless it already holds these bytes.
pub fn write_output(path: &Utf8Path, bytes: &[u8]) -> Result<()> {
    if holds(path, bytes).unwrap_or(false) { Ok(()) } else { replace_output(path, bytes) }
}

/// A reader sees the old bytes, none, or the new. A rename over the old file would close that gap,
/// but ext4 then starts to write the new one to the disk, which takes as long again.
pub fn replace_output(path: &Utf8Path, bytes: &[u8]) -> Result<()> {
    create_parent(path)?;
    let remove_old = |_: &File| {
        let _ = fs::remove_file(path);
        Ok(())
    };
    write_beside(path, bytes, remove_old).with_context(|| format!("cannot write {path}"))
}

fn write_beside(
    path: &Utf8Path,
    mut content: impl Read,
    before_rename: impl FnOnce(&File) -> io::Result<()>,
) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    // Opening it ourselves gives the usual permissions in place of tempfile's private ones.
    let mut file = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    io::copy(&mut content, file.as_file_mut())?;
    before_rename(file.as_file())?;
    file.persist(path)?;
    Ok(())
}

/// Reads no further than the first difference, and never from a pipe or a device.
fn holds(path: &Utf8Path, mut bytes: &[u8]) -> io::Result<bool> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() || metadata.len() != bytes.len() as u64 {
        return Ok(false);
    }
    let mut file = BufReader::with_capacity(bytes.len().clamp(1, 64 << 10), File::open(path)?);
    loop {
        let piece = file.fill_buf()?;
        match bytes.strip_prefix(piece) {
            Some(rest) if !piece.is_empty() => {
                file.consume(bytes.len() - rest.len());
                bytes = rest;
            }
            rest => return Ok(rest.is_some_and(<[u8]>::is_empty)),
        }
    }
}

/// Removes whatever is at a path in the output folder.
pub fn remove_output(path: &Utf8Path) -> Result<()> {
    let result = fs::symlink_metadata(path).and_then(|metadata| {
        if metadata.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) }
    });
    match result {
        Err(error) if is_absence(&error) => Ok(()),
        result => result.with_context(|| format!("cannot remove {path}")),
    }
}

/// Removes a file that a task wrote among the user's, unless the user has changed it since.
/// A folder is removed only if it is empty.
pub fn remove_if_unchanged(path: &Utf8Path, written: Digest) -> Result<()> {
    match fs::symlink_metadata(path) {
        Ok(metadata) if metadata.is_dir() => _ = fs::remove_dir(path),
        Ok(metadata) if metadata.is_file() && Digest::of_file(path)? == written => {
            remove_output(path)?;
        }
        _ => {}
    }
    Ok(())
}

pub fn create_parent(path: &Utf8Path) -> Result<()> {
    let folder = path.parent().with_context(|| format!("{path} is not in a folder"))?;
    fs::create_dir_all(folder).with_context(|| format!("cannot create {folder}"))
}
