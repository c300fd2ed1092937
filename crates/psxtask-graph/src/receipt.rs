//! Proof that a finished build still stands.

use std::fmt::Debug;
use std::fs;

use anyhow::Result;
use camino::Utf8PathBuf;
use serde::{Deserialize, Serialize};

use crate::files::FileState;
use crate::{Digest, Options, Roots, Step, codec};

/// Names the list of every file that a scope's last build read or wrote.
///
/// A build's later waves are declared from its parameters, and from what its earlier waves read and
/// wrote. So with the same program, parameters, first wave and files, it would run no task.
pub struct Receipt {
    roots: Roots,
    path: Utf8PathBuf,
    key: Digest,
}

/// A build that has nothing to do.
pub struct UpToDate {
    /// What was given to [`Graph::finish`](crate::Graph::finish).
    pub note: String,
    /// What [`Graph::inputs`](crate::Graph::inputs) gave.
    pub inputs: Vec<Utf8PathBuf>,
}

#[derive(Serialize, Deserialize)]
struct Stored<'a> {
    key: Digest,
    note: &'a str,
    files: Vec<(&'a str, FileState)>,
}

impl Options<'_> {
    /// The receipt of the build that starts with these steps. `parameters` is the one value that
    /// the code which declares its later waves is given.
    pub fn receipt(&self, parameters: &dyn Debug, first_wave: &[Step]) -> Receipt {
        let tasks: Vec<_> = first_wave.iter().map(Step::task).collect();
        let key = Digest::of(format!("{:?}", (&self.program, parameters, tasks)).as_bytes());
        let path = self.roots.outputs.join(format!("{}.receipt", self.scope));
        Receipt { roots: self.roots.clone(), path, key }
    }
}

impl Receipt {
    /// `None` unless the same build has finished before, and none of its files has changed.
    pub fn check(&self) -> Option<UpToDate> {
        let bytes = fs::read(&self.path).ok()?;
        let mut stored = codec::decode::<Stored>(&bytes).filter(|stored| stored.key == self.key)?;
        let mut has_new_stamps = false;
        for (key, old) in &mut stored.files {
            let new =
                old.refresh(&self.roots.path(key)).ok().filter(|new| new.digest == old.digest)?;
            has_new_stamps |= new != *old;
            *old = new;
        }
        if has_new_stamps {
            // This only spares the next run some hashing, so a read-only folder is no failure.
            let _ = codec::save(&self.path, &stored);
        }
        let inputs = self.roots.outside_outputs(stored.files.iter().map(|file| file.0));
        Some(UpToDate { note: stored.note.to_owned(), inputs })
    }

    pub(crate) fn write(&self, note: &str, files: Vec<(&str, FileState)>) -> Result<()> {
        codec::save(&self.path, &Stored { key: self.key, note, files })
    }
}
