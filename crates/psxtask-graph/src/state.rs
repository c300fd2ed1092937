//! What is kept between builds: every known file's last sighting, and each task's record.

use std::collections::BTreeMap;
use std::fs;

use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::codec::{Reader, Writer};
use crate::files::{LEAST_SHARE, Sighting, replace_output};
use crate::record::{Record, Seen};
use crate::{Digest, Roots};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(usize);

struct Known {
    key: String,
    sighting: Sighting,
    /// Whether this build has looked at it. One look serves every task.
    current: bool,
}

/// The table of files.
pub struct Files {
    pub roots: Roots,
    known: Vec<Known>,
    ids: FxHashMap<String, FileId>,
}

impl Files {
    pub fn id(&mut self, path: &Utf8Path) -> FileId {
        let key = self.roots.key(path);
        self.ids.get(&key).copied().unwrap_or_else(|| self.add(key, Sighting::NONE))
    }

    fn add(&mut self, key: String, sighting: Sighting) -> FileId {
        let id = FileId(self.known.len());
        self.ids.insert(key.clone(), id);
        self.known.push(Known { key, sighting, current: false });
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

    pub fn sighting(&self, file: FileId) -> Sighting {
        self.known[file.0].sighting
    }

    /// The file's digest when this build first looked at it.
    pub fn digest(&mut self, file: FileId) -> Result<Digest> {
        if self.is_current(file) { Ok(self.sighting(file).digest) } else { self.look_again(file) }
    }

    pub fn see(&mut self, path: &Utf8Path) -> Result<Seen> {
        let file = self.id(path);
        Ok((file, self.digest(file)?))
    }

    pub fn look_again(&mut self, file: FileId) -> Result<Digest> {
        let known = &mut self.known[file.0];
        known.sighting = known.sighting.renew(&self.roots.path(&known.key))?;
        known.current = true;
        Ok(known.sighting.digest)
    }

    /// Looks, on every core, at those of the files that this build has not seen.
    pub fn look_at_all(&mut self, files: impl IntoIterator<Item = FileId>) -> Result<()> {
        let mut unseen: Vec<_> = files.into_iter().filter(|&file| !self.is_current(file)).collect();
        unseen.sort_unstable();
        unseen.dedup();
        self.look_again_at_all(&unseen)
    }

    pub fn look_again_at_all(&mut self, files: &[FileId]) -> Result<()> {
        let renew = |&file: &FileId| self.sighting(file).renew(&self.path(file));
        let sightings: Vec<_> = files.par_iter().with_min_len(LEAST_SHARE).map(renew).collect();
        for (file, sighting) in files.iter().zip(sightings) {
            let known = &mut self.known[file.0];
            (known.sighting, known.current) = (sighting?, true);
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

    /// The files that this build has looked at.
    pub fn current(&self) -> impl Iterator<Item = (FileId, &str, Sighting)> {
        let current = self.known.iter().enumerate().filter(|(_, known)| known.current);
        current.map(|(index, known)| (FileId(index), known.key.as_str(), known.sighting))
    }
}

/// A task's scope and name. Shared tasks have the empty scope.
pub type TaskKey = (String, String);

pub struct State {
    pub files: Files,
    pub records: BTreeMap<TaskKey, Record>,
}

impl State {
    pub fn empty(roots: &Roots) -> Self {
        let files = Files { roots: roots.clone(), known: Vec::new(), ids: FxHashMap::default() };
        Self { files, records: BTreeMap::new() }
    }

    /// A missing or damaged file gives the empty state, from which everything is built again.
    pub fn load(roots: &Roots) -> Self {
        let empty = || Self::empty(roots);
        let bytes = fs::read(Self::path(roots)).unwrap_or_default();
        Reader::open(&bytes).and_then(|reader| empty().read(reader)).unwrap_or_else(empty)
    }

    fn path(roots: &Roots) -> Utf8PathBuf {
        roots.outputs.join("state")
    }

    fn read(mut self, mut reader: Reader) -> Option<Self> {
        let count = reader.count()?;
        self.files.known.reserve(count);
        self.files.ids.reserve(count);
        for _ in 0..count {
            self.files.add(reader.text()?.to_owned(), Sighting::read(&mut reader)?);
        }
        let pair =
            |reader: &mut Reader| Some((reader.text()?.to_owned(), reader.text()?.to_owned()));
        let seen = |reader: &mut Reader| {
            let tagged = reader.count()?;
            let (file, is_outdated) = (tagged / 2, tagged % 2 == 1);
            let latest = self.files.known.get(file)?.sighting.digest;
            Some((FileId(file), if is_outdated { reader.digest()? } else { latest }))
        };
        for _ in 0..reader.count()? {
            let key = pair(&mut reader)?;
            let record = Record {
                values: reader.list(pair)?,
                declared: reader.list(seen)?,
                discovered: reader.list(seen)?,
                outputs: reader.list(seen)?,
            };
            self.records.insert(key, record);
        }
        Some(self)
    }

    /// Writes the state, leaving out the files that nothing refers to any more.
    pub fn save(&self) -> Result<()> {
        let mut is_used: Vec<bool> = self.files.known.iter().map(|known| known.current).collect();
        for record in self.records.values() {
            record
                .inputs()
                .chain(record.outputs.iter().map(|seen| seen.0))
                .for_each(|file| is_used[file.0] = true);
        }
        let mut writer = Writer::new();
        writer.count(is_used.iter().filter(|&&used| used).count());
        let mut numbers = Vec::with_capacity(is_used.len());
        let mut next_number = 0;
        for (known, used) in self.files.known.iter().zip(is_used) {
            numbers.push(next_number);
            if used {
                writer.text(&known.key);
                known.sighting.write(&mut writer);
                next_number += 1;
            }
        }
        writer.count(self.records.len());
        for ((scope, name), record) in &self.records {
            writer.text(scope);
            writer.text(name);
            writer.count(record.values.len());
            for (name, value) in &record.values {
                writer.text(name);
                writer.text(value);
            }
            for list in [&record.declared, &record.discovered, &record.outputs] {
                writer.count(list.len());
                for &(file, digest) in list {
                    // Nearly always the table of files has this digest already.
                    let is_outdated = digest != self.files.sighting(file).digest;
                    writer.count(numbers[file.0] * 2 + usize::from(is_outdated));
                    if is_outdated {
                        writer.digest(digest);
                    }
                }
            }
        }
        replace_output(&Self::path(&self.files.roots), &writer.seal())
    }
}
