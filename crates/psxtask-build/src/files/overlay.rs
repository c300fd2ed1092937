//! Edits that have not reached the disk.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use camino::Utf8Path;

use super::{Entry, Files, check_size, join};

/// Some files, with others written over them or removed. Clones share the bytes.
#[derive(Clone, Debug, Default)]
pub struct Overlay<F> {
    base: F,
    /// `None` stands for a removed file.
    edits: BTreeMap<String, Option<Arc<[u8]>>>,
}

/// A game that exists only in memory.
pub type Memory = Overlay<Empty>;

/// No files at all.
#[derive(Clone, Copy, Debug, Default)]
pub struct Empty;

impl<F> Overlay<F> {
    /// The same files as `base`.
    pub fn new(base: F) -> Self {
        Overlay { base, edits: BTreeMap::new() }
    }

    /// Adds or replaces a file, and adds the folders that lead to it.
    pub fn write(&mut self, path: impl Into<String>, bytes: impl AsRef<[u8]>) {
        self.edits.insert(path.into(), Some(bytes.as_ref().into()));
    }

    /// Hides a file. Its folder stays.
    pub fn remove(&mut self, path: impl Into<String>) {
        self.edits.insert(path.into(), None);
    }
}

impl<F: Files> Files for Overlay<F> {
    fn root(&self) -> &Utf8Path {
        self.base.root()
    }

    fn read(&self, path: &str, limit: u64) -> io::Result<Vec<u8>> {
        match self.edits.get(path) {
            Some(Some(bytes)) => check_size(bytes.len() as u64, limit).map(|()| bytes.to_vec()),
            Some(None) => Err(io::ErrorKind::NotFound.into()),
            None => self.base.read(path, limit),
        }
    }

    fn list(&self, folder: &str) -> io::Result<Vec<Entry>> {
        let prefix = join(folder, "");
        let edits = self.edits.range(prefix.clone()..);
        let edits: Vec<_> =
            edits.map_while(|(path, bytes)| Some((path.strip_prefix(&prefix)?, bytes))).collect();
        let has_written = || edits.iter().any(|(_, bytes)| bytes.is_some());
        let saved = match self.base.list(folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound && has_written() => Vec::new(),
            saved => saved?,
        };
        let mut entries: BTreeMap<_, _> = saved.into_iter().map(|e| (e.name.clone(), e)).collect();
        for (inside, bytes) in edits {
            let name = inside.split('/').next().unwrap_or(inside).to_owned();
            let is_folder = name != inside;
            if bytes.is_some() {
                entries.entry(name.clone()).or_insert(Entry { name, is_folder, is_link: false });
            } else if !is_folder {
                entries.remove(&name);
            }
        }
        Ok(entries.into_values().collect())
    }
}

impl Files for Empty {
    fn root(&self) -> &Utf8Path {
        Utf8Path::new("")
    }

    fn read(&self, _: &str, _: u64) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn list(&self, _: &str) -> io::Result<Vec<Entry>> {
        Err(io::ErrorKind::NotFound.into())
    }
}
