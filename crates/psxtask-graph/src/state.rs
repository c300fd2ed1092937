//! What is kept between builds: every known file's last state, and each task's record.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;

use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::files::{FileState, MIN_PARALLEL_BATCH};
use crate::record::{FileDigest, Record};
use crate::{Digest, Roots, codec, write};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(usize);

struct Entry {
    key: String,
    state: FileState,
    /// Whether this build has examined it. Once serves every task.
    current: bool,
}

/// The table of files.
pub struct Files {
    pub roots: Roots,
    known: Vec<Entry>,
    ids: FxHashMap<String, FileId>,
}

impl Files {
    pub fn id(&mut self, path: &Utf8Path) -> FileId {
        let key = self.roots.key(path);
        self.ids.get(&key).copied().unwrap_or_else(|| self.add(key, FileState::NONE))
    }

    fn add(&mut self, key: String, state: FileState) -> FileId {
        let id = FileId(self.known.len());
        self.ids.insert(key.clone(), id);
        self.known.push(Entry { key, state, current: false });
        id
    }

    pub fn path(&self, file: FileId) -> Utf8PathBuf {
        self.roots.path(&self.known[file.0].key)
    }

    pub fn shown(&self, file: FileId) -> Utf8PathBuf {
        self.roots.shown(&self.known[file.0].key)
    }

    pub fn is_current(&self, file: FileId) -> bool {
        self.known[file.0].current
    }

    pub fn state(&self, file: FileId) -> FileState {
        self.known[file.0].state
    }

    /// The file's digest when this build first looked at it.
    pub fn digest(&mut self, file: FileId) -> Result<Digest> {
        if self.is_current(file) { Ok(self.state(file).digest) } else { self.refresh(file) }
    }

    pub fn see(&mut self, path: &Utf8Path) -> Result<FileDigest> {
        let file = self.id(path);
        Ok((file, self.digest(file)?))
    }

    pub fn refresh(&mut self, file: FileId) -> Result<Digest> {
        let known = &mut self.known[file.0];
        known.state = known.state.refresh(&self.roots.path(&known.key))?;
        known.current = true;
        Ok(known.state.digest)
    }

    /// Looks, on every core, at those of the files that this build has not seen.
    pub fn examine_all(&mut self, files: impl IntoIterator<Item = FileId>) -> Result<()> {
        let mut unseen: Vec<_> = files.into_iter().filter(|&file| !self.is_current(file)).collect();
        unseen.sort_unstable();
        unseen.dedup();
        self.refresh_all(&unseen)
    }

    pub fn refresh_all(&mut self, files: &[FileId]) -> Result<()> {
        let refresh = |&file: &FileId| self.state(file).refresh(&self.path(file));
        let states: Vec<_> =
            files.par_iter().with_min_len(MIN_PARALLEL_BATCH).map(refresh).collect();
        for (file, state) in files.iter().zip(states) {
            let known = &mut self.known[file.0];
            (known.state, known.current) = (state?, true);
        }
        Ok(())
    }

    /// Takes a file out of this build's view, since the build itself is about to change it.
    pub fn forget(&mut self, file: FileId) {
        self.known[file.0].current = false;
    }

    /// Brings it back as it was last seen, since the build left it alone after all.
    pub fn remember(&mut self, file: FileId) {
        self.known[file.0].current = true;
    }

    /// Removes an output that no task writes any more, unless another has taken it over.
    pub fn remove_obsolete(&self, (file, written): FileDigest) -> Result<()> {
        let known = &self.known[file.0];
        match Roots::is_in_outputs(&known.key) {
            _ if known.current => Ok(()),
            true => write::remove_output(&self.path(file)),
            false => write::remove_if_unchanged(&self.path(file), written),
        }
    }

    /// The files that this build has looked at.
    pub fn current(&self) -> impl Iterator<Item = (FileId, &str, FileState)> {
        let current = self.known.iter().enumerate().filter(|(_, known)| known.current);
        current.map(|(index, known)| (FileId(index), known.key.as_str(), known.state))
    }
}

/// A task's scope and name. Shared tasks have the empty scope.
pub type TaskKey = (String, String);

pub struct State {
    pub files: Files,
    pub records: BTreeMap<TaskKey, Record>,
}

/// The state as it is stored.
#[derive(Serialize, Deserialize)]
struct Stored<'a> {
    #[serde(borrow)]
    files: Vec<(&'a str, FileState)>,
    records: Vec<StoredRecord<'a>>,
}

#[derive(Serialize, Deserialize)]
struct StoredRecord<'a> {
    key: Cow<'a, TaskKey>,
    values: Cow<'a, [(String, String)]>,
    /// The declared inputs, the discovered ones and the outputs. Each is an index into the table of
    /// files, with a digest only where it is not the table's.
    files: [Vec<(usize, Option<Box<Digest>>)>; 3],
}

impl State {
    /// A missing or damaged file gives the empty state, from which everything is built again.
    pub fn load(roots: &Roots) -> Self {
        let bytes = fs::read(Self::path(roots)).unwrap_or_default();
        let mut files =
            Files { roots: roots.clone(), known: Vec::new(), ids: FxHashMap::default() };
        let Some(stored) = codec::decode::<Stored>(&bytes) else {
            return Self { files, records: BTreeMap::new() };
        };
        files.ids.reserve(stored.files.len());
        for (key, state) in stored.files {
            files.add(key.to_owned(), state);
        }
        let seen = |(index, digest): (usize, Option<Box<Digest>>)| {
            (FileId(index), digest.map_or(files.known[index].state.digest, |digest| *digest))
        };
        let record = |stored: StoredRecord| {
            let [declared, discovered, outputs] =
                stored.files.map(|list| list.into_iter().map(seen).collect());
            let values = stored.values.into_owned();
            (stored.key.into_owned(), Record { values, declared, discovered, outputs })
        };
        let records = stored.records.into_iter().map(record).collect();
        Self { files, records }
    }

    /// Writes the state, leaving out the files that nothing refers to any more.
    pub fn save(&self) -> Result<()> {
        let mut is_used: Vec<bool> = self.files.known.iter().map(|known| known.current).collect();
        for record in self.records.values() {
            let outputs = record.outputs.iter().map(|seen| seen.0);
            record.inputs().chain(outputs).for_each(|file| is_used[file.0] = true);
        }
        let mut files = Vec::new();
        let mut indices = Vec::with_capacity(is_used.len());
        for (known, used) in self.files.known.iter().zip(is_used) {
            indices.push(files.len());
            files.extend(used.then_some((known.key.as_str(), known.state)));
        }
        let entry = |&(file, digest): &FileDigest| {
            let is_outdated = digest != self.files.state(file).digest;
            (indices[file.0], is_outdated.then(|| Box::new(digest)))
        };
        let records = self.records.iter().map(|(key, record)| StoredRecord {
            key: Cow::Borrowed(key),
            values: Cow::Borrowed(&record.values),
            files: [&record.declared, &record.discovered, &record.outputs]
                .map(|list| list.iter().map(entry).collect()),
        });
        codec::save(&Self::path(&self.files.roots), &Stored { files, records: records.collect() })
    }

    fn path(roots: &Roots) -> Utf8PathBuf {
        roots.outputs.join("state")
    }
}
