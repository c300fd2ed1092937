//! Turning a finished job into a record of what it read and wrote.

use anyhow::{Result, ensure};
use camino::Utf8Path;
use rustc_hash::FxHashSet;

use super::Graph;
use crate::record::FileDigest;
use crate::state::FileId;
use crate::{Digest, Job, files, write};

impl Graph<'_> {
    pub(super) fn record(&mut self, mut job: Job) -> Result<()> {
        job.record.discovered = self.discovered_inputs(&job)?;
        job.record.outputs = self.settle_outputs(&job)?;
        self.unverified.extend(job.record.inputs());
        let outputs: FxHashSet<FileId> = job.record.outputs.iter().map(|seen| seen.0).collect();
        let old = self.state.records.insert(self.key(&job.task), job.record).unwrap_or_default();
        self.has_unsaved_records = true;
        for output in old.outputs.into_iter().filter(|output| !outputs.contains(&output.0)) {
            self.state.files.remove_obsolete(output)?;
        }
        Ok(())
    }

    fn discovered_inputs(&mut self, job: &Job) -> Result<Vec<FileDigest>> {
        let files = &mut self.state.files;
        let mut listed: FxHashSet<FileId> = job.record.inputs().collect();
        let mut inputs = Vec::new();
        for path in &job.maintained {
            let file = files.id(path);
            if listed.insert(file) {
                inputs.push((file, files.refresh(file)?));
            }
        }
        for (path, read) in &job.discovered {
            let file = files.id(path);
            let was_seen_before = files.is_current(file);
            let digest = files.digest(file)?;
            let is_what_was_read = match read {
                Some(read) => *read == digest,
                None => was_seen_before || !files.state(file).file_changed_since(job.start),
            };
            if !is_what_was_read {
                self.changed.insert(file);
            }
            if listed.insert(file) {
                inputs.push((file, digest));
            }
        }
        Ok(inputs)
    }

    /// Sweeps the folders that a job owns, and looks at what it wrote.
    fn settle_outputs(&mut self, job: &Job) -> Result<Vec<FileDigest>> {
        let files = &mut self.state.files;
        let mut written = FxHashSet::default();
        let paths = job.task.outputs.iter().chain(&job.written);
        let mut in_order: Vec<_> =
            paths.map(|path| files.id(path)).filter(|&file| written.insert(file)).collect();
        files.refresh_all(&in_order)?;
        for &file in job.kept.iter().filter(|&&file| written.insert(file)) {
            files.remember(file);
            in_order.push(file);
        }
        let mut outputs = Vec::new();
        for file in in_order {
            let digest = files.state(file).digest;
            ensure!(
                digest != Digest::ABSENT,
                "the task did not write its output {}",
                files.shown(file)
            );
            outputs.push((file, digest));
        }
        let mut folders = Vec::new();
        for owned in &job.task.output_folders {
            // Elsewhere the files that no task wrote are the user's.
            if !owned.starts_with(&job.output_root) {
                let folder = files.id(owned);
                outputs.push((folder, files.refresh(folder)?));
                continue;
            }
            files::walk(owned, &mut |path, is_folder| {
                if is_folder {
                    folders.push(path.to_owned());
                } else if !written.contains(&files.id(path)) {
                    write::remove_output(path)?;
                }
                Ok(())
            })?;
        }
        for folder in folders.iter().rev() {
            // This succeeds only where nothing is left.
            let _ = std::fs::remove_dir(folder);
            let file = files.id(folder);
            if files.refresh(file)? != Digest::ABSENT || job.task.output_folders.contains(folder) {
                outputs.push((file, files.digest(file)?));
            }
        }
        // A new output adds a name to its folder, which is then no sign of an outside edit.
        for folder in job.task.outputs.iter().filter_map(|output| Utf8Path::parent(output)) {
            let file = files.id(folder);
            if files.is_current(file) {
                files.refresh(file)?;
            }
        }
        Ok(outputs)
    }
}
