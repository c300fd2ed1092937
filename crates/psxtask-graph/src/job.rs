//! One run of a task.

use std::fs;
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::{Context, Result};
use camino::{Utf8Path, Utf8PathBuf};
use rayon::iter::Either::{Left, Right};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::record::{FileDigest, Record};
use crate::state::FileId;
use crate::{Digest, Processes, Task, files, write};

/// What an action reads and writes through, so that the graph learns what was not declared.
pub struct Job {
    pub(crate) task: Task,
    /// Holds the declared inputs and values as they were before the run.
    pub(crate) record: Record,
    pub(crate) root: Utf8PathBuf,
    /// The output folder. What is written elsewhere lies among the user's files.
    pub(crate) output_root: Utf8PathBuf,
    pub(crate) processes: Arc<Processes>,
    pub(crate) start: SystemTime,
    /// Each with the digest of the bytes that were read, if they passed through here.
    pub(crate) discovered: Vec<(Utf8PathBuf, Option<Digest>)>,
    pub(crate) maintained: Vec<Utf8PathBuf>,
    pub(crate) written: Vec<Utf8PathBuf>,
    /// The last run's outputs as this build found them, by path.
    pub(crate) present: FxHashMap<String, FileDigest>,
    /// Those of them that already held what the task wrote.
    pub(crate) kept: Vec<FileId>,
    pub(crate) complete: bool,
}

impl Job {
    /// The task's declared output files.
    pub fn outputs(&self) -> &[Utf8PathBuf] {
        &self.task.outputs
    }

    /// Reads a file, and makes it an input.
    pub fn read(&mut self, path: impl AsRef<Utf8Path>) -> Result<Vec<u8>> {
        let (shown, path) = (path.as_ref(), self.root.join(&path));
        let bytes = fs::read(&path);
        self.discovered.push((path, bytes.as_deref().ok().map(Digest::of)));
        bytes.with_context(|| format!("cannot read {shown}"))
    }

    /// Reads a UTF-8 file, and makes it an input.
    pub fn read_to_string(&mut self, path: impl AsRef<Utf8Path>) -> Result<String> {
        String::from_utf8(self.read(&path)?)
            .with_context(|| format!("{} is not UTF-8 text", path.as_ref()))
    }

    /// Makes an input of a file that was read or looked for by other means, or of a folder's names.
    pub fn used(&mut self, path: impl AsRef<Utf8Path>) {
        self.discovered.push((self.root.join(path), None));
    }

    /// Makes an input of a file that this task may itself have updated. It is never removed.
    pub fn maintains(&mut self, path: impl AsRef<Utf8Path>) {
        self.maintained.push(self.root.join(path));
    }

    /// Writes an output. A file that already holds these bytes keeps its timestamp.
    pub fn write(&mut self, path: impl AsRef<Utf8Path>, bytes: impl AsRef<[u8]>) -> Result<()> {
        let path = self.root.join(path);
        match path.starts_with(&self.output_root) {
            true => write::write_output(&path, bytes.as_ref())?,
            false => write::write_if_changed(&path, bytes.as_ref())?,
        }
        self.produced(path);
        Ok(())
    }

    /// Writes many texts, on every core, each at its path from a folder among the outputs.
    pub fn write_all<'t>(
        &mut self,
        folder: &Utf8Path,
        texts: &'t [(String, String)],
    ) -> Result<()> {
        let folder = self.root.join(folder);
        // Most are unchanged, which their digests show without a file being opened.
        let sort = |(name, text): &'t (String, String)| {
            let path = folder.join(name);
            match self.present.get(path.as_str()) {
                Some(&(file, digest)) if digest == Digest::of(text.as_bytes()) => Left(file),
                _ => Right((path, text)),
            }
        };
        let (kept, changed): (Vec<_>, Vec<_>) =
            texts.par_iter().with_min_len(files::MIN_PARALLEL_BATCH).partition_map(sort);
        self.kept.extend(kept);
        let write = |(path, text): (Utf8PathBuf, &String)| {
            write::write_output(&path, text.as_bytes()).map(|()| path)
        };
        let written = changed.into_par_iter().with_min_len(files::MIN_PARALLEL_BATCH).map(write);
        written.collect::<Result<Vec<_>>>()?.into_iter().for_each(|path| self.produced(path));
        Ok(())
    }

    /// Writes an output from a file of any size. An equal one keeps its timestamp.
    pub fn copy(&mut self, source: impl AsRef<Utf8Path>, path: impl AsRef<Utf8Path>) -> Result<()> {
        let (source, path) = (self.root.join(source), self.root.join(path));
        let digest = Digest::of_file(&source)?;
        if digest != Digest::of_file(&path)? {
            write::create_parent(&path)?;
            fs::copy(&source, &path).with_context(|| format!("cannot copy {source} to {path}"))?;
        }
        self.discovered.push((source, Some(digest)));
        self.produced(path);
        Ok(())
    }

    /// Makes an output of a file that was written by other means.
    pub fn produced(&mut self, path: impl AsRef<Utf8Path>) {
        let path = self.root.join(path);
        self.present.remove(path.as_str());
        self.written.push(path);
    }

    /// Starts programs that end when the build does.
    pub fn processes(&self) -> &Processes {
        &self.processes
    }

    /// Marks a job of a batch as done, so that it counts even if others fail.
    pub fn complete(&mut self) {
        self.complete = true;
    }
}
