//! Proof that a finished build still stands.

use std::fs;

use anyhow::Result;
use camino::Utf8PathBuf;

use crate::codec::{Reader, Writer};
use crate::files::{Sighting, replace_output};
use crate::{Digest, Roots};

/// Names the list of every file that a scope's last build read or wrote.
pub struct Receipt {
    roots: Roots,
    path: Utf8PathBuf,
    key: Digest,
}

impl Receipt {
    /// `key` must cover everything but files that decides which tasks the build declares.
    pub fn new(roots: &Roots, scope: &str, key: Digest) -> Self {
        Self { roots: roots.clone(), path: roots.outputs.join(format!("{scope}.receipt")), key }
    }

    /// The note that the build left, if its key is ours and none of its files has changed.
    pub fn redeem(&self) -> Option<String> {
        let bytes = fs::read(&self.path).ok()?;
        let mut reader = Reader::open(&bytes)?;
        if reader.digest()? != self.key {
            return None;
        }
        let note = reader.text()?;
        let mut has_new_stamps = false;
        let files = reader.list(|reader| {
            let (key, old) = (reader.text()?, Sighting::read(reader)?);
            let new = old.renew(&self.roots.path(key)).ok()?;
            has_new_stamps |= new != old;
            (new.digest == old.digest).then_some((key, new))
        })?;
        if has_new_stamps {
            // This only spares the next run some hashing, so a read-only folder is no failure.
            let _ = self.write(note, &files);
        }
        Some(note.to_owned())
    }

    pub(crate) fn write(&self, note: &str, files: &[(&str, Sighting)]) -> Result<()> {
        let mut writer = Writer::new();
        writer.digest(self.key);
        writer.text(note);
        writer.count(files.len());
        for (key, sighting) in files {
            writer.text(key);
            sighting.write(&mut writer);
        }
        replace_output(&self.path, &writer.seal())
    }
}
