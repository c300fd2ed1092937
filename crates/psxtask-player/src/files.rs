//! The user's files that a run reads and writes.

use std::fs;

use anyhow::{Context, Result, bail};
use camino::Utf8Path;
use psxtask_build::Diagnostics;
use psxtask_emu::Recording;

/// Reads a file of `play --input`.
pub fn read_recording(path: &Utf8Path) -> Result<Recording> {
    let recording = Recording::parse(path.as_str(), &read_text(path)?);
    Ok(recording.map_err(|error| Diagnostics::new(".", vec![error]))?)
}

/// Refuses a file that has two of these roles, since writing it for one would destroy the other.
pub fn check_distinct(files: &[(&str, &Utf8Path)]) -> Result<()> {
    for (index, (role, path)) in files.iter().enumerate() {
        if let Some((other, _)) = files[..index].iter().find(|(_, it)| is_same_file(it, path)) {
            bail!("{path} is both {other} and {role}; give each a file of its own");
        }
    }
    Ok(())
}

/// Whether two paths lead to one ordinary file, or will. A device or a pipe stores nothing.
pub fn is_same_file(a: &Utf8Path, b: &Utf8Path) -> bool {
    if a.exists() || b.exists() {
        return a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false);
    }
    std::path::absolute(a).is_ok_and(|a| std::path::absolute(b).is_ok_and(|b| a == b))
}

pub(crate) fn read(path: &Utf8Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {path}"))
}

pub(crate) fn read_text(path: &Utf8Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {path}"))
}
