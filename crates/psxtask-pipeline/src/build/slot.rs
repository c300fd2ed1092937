//! A value that one task makes and later ones use.

use std::fs;
use std::sync::OnceLock;

use anyhow::{Context, Result};
use camino::{Utf8Path, Utf8PathBuf};
use psxtask_build::Stored;
use psxtask_graph::Job;

/// An output file and the value in it. The file is read only if its task did not run in this build,
/// and a task that did asks for the value.
pub struct Slot<T> {
    path: Utf8PathBuf,
    value: OnceLock<T>,
}

impl<T: Stored> Slot<T> {
    pub fn new(path: Utf8PathBuf) -> Self {
        Self { path, value: OnceLock::new() }
    }

    pub fn path(&self) -> &Utf8Path {
        &self.path
    }

    pub fn put(&self, job: &mut Job, value: T) -> Result<()> {
        job.write(&self.path, self.value.get_or_init(|| value).to_bytes())
    }

    pub fn get(&self) -> Result<&T> {
        match self.value.get() {
            Some(value) => Ok(value),
            None => load(&self.path).map(|value| self.value.get_or_init(|| value)),
        }
    }

    pub fn into_value(self) -> Result<T> {
        self.value.into_inner().map_or_else(|| load(&self.path), Ok)
    }
}

fn load<T: Stored>(path: &Utf8Path) -> Result<T> {
    let read = || T::from_bytes(&fs::read(path)?);
    read().with_context(|| format!("cannot read {path}"))
}
