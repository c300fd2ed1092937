//! A game that stays open: its latest snapshot, a revision, and one history for every edit.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use epok_model::Diagnostic;
use psxtask_build::Options;
use serde::Serialize;

use crate::stamps::Stamps;
use crate::{ChangeSet, Command, GameFiles, Plan, Refusal, Snapshot, Stale};

/// The most edits that can be undone.
const MAX_HISTORY: usize = 1000;

/// The files are the truth. Each edit is written at once, and [`Project::sync`] follows those that
/// others make.
pub struct Project {
    root: Utf8PathBuf,
    snapshot: Snapshot,
    revision: u64,
    stamps: Stamps,
    /// The paths that have changed since [`Project::take_changed`].
    changed: BTreeSet<String>,
    undo: Vec<Step>,
    redo: Vec<Step>,
}

struct Step {
    label: String,
    changes: ChangeSet,
}

/// What a batch of commands did.
#[derive(Clone, Debug, Serialize)]
pub struct Applied {
    pub revision: u64,
    /// The files that it wrote, removed or moved.
    pub paths: Vec<String>,
    /// The actors or nodes that it made or renamed.
    pub added: Vec<String>,
    pub warnings: Vec<Diagnostic>,
}

impl Project {
    /// Opens the game whose manifest is in `root`, errors or not.
    pub fn open(root: &Utf8Path, options: Options) -> Result<Project, epok_reflect::Unavailable> {
        let stamps = Stamps::of(root);
        let snapshot = Snapshot::new(GameFiles::open(root), options)?;
        let (changed, undo, redo) = Default::default();
        Ok(Project { root: root.to_owned(), snapshot, revision: 1, stamps, changed, undo, redo })
    }

    /// The folder of the game's manifest.
    pub fn root(&self) -> &Utf8Path {
        &self.root
    }

    /// The game as of the last edit or [`Project::sync`].
    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    /// Rises with every change to the files, whoever makes it.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The labels of what [`Project::undo`] and [`Project::redo`] would do.
    pub fn history(&self) -> [Option<&str>; 2] {
        [&self.undo, &self.redo].map(|steps| steps.last().map(|step| step.label.as_str()))
    }

    /// The paths that have changed since the last call.
    pub fn take_changed(&mut self) -> BTreeSet<String> {
        std::mem::take(&mut self.changed)
    }

    /// Reads again what has changed on the disk.
    pub fn sync(&mut self) -> Result<()> {
        let (now, changed) = self.stamps.compare(&self.snapshot);
        if !changed.is_empty() {
            self.snapshot.update(GameFiles::open(&self.root), &changed)?;
            self.changed.extend(changed);
            self.revision += 1;
        }
        self.stamps = now;
        Ok(())
    }

    /// Carries out all of the commands or none, as one step of the history. With a `revision`, it
    /// refuses them unless the files are still as they were then.
    pub fn apply(
        &mut self,
        label: &str,
        commands: &[Command],
        revision: Option<u64>,
    ) -> Result<Applied> {
        self.apply_unless(label, commands, revision, || false)
    }

    /// The same, but it writes nothing if `is_cancelled` holds after any of them is planned.
    pub fn apply_unless(
        &mut self,
        label: &str,
        commands: &[Command],
        revision: Option<u64>,
        is_cancelled: impl Fn() -> bool,
    ) -> Result<Applied> {
        self.sync()?;
        revision.map_or(Ok(()), |revision| self.require_revision(revision))?;
        let mut whole = Plan::default();
        let written = commands.iter().try_for_each(|command| {
            self.plan(command, &mut whole)?;
            ensure!(!is_cancelled(), "it was cancelled, so nothing was done");
            Ok(())
        });
        let written = written.and_then(|()| {
            whole.changes.paths().iter().try_for_each(|path| check_inside(&self.root, path))?;
            whole.changes.apply(&self.root)
        });
        let paths = whole.changes.paths();
        match written {
            Err(error) => {
                self.snapshot.update(GameFiles::open(&self.root), &paths)?;
                return Err(error);
            }
            Ok(_) if paths.is_empty() => {}
            Ok(changes) => {
                self.redo.clear();
                self.undo.drain(..self.undo.len().saturating_sub(MAX_HISTORY - 1));
                self.undo.push(Step { label: label.to_owned(), changes });
                self.snapshot.settle();
                self.note(&paths)?;
            }
        }
        let Plan { added, warnings, .. } = whole;
        Ok(Applied { revision: self.revision, paths: paths.into_iter().collect(), added, warnings })
    }

    /// Fails if the files have changed since this revision.
    pub fn require_revision(&self, revision: u64) -> Result<()> {
        let now = self.revision;
        ensure!(revision == now, "this was made for revision {revision}, and the game is at {now}");
        Ok(())
    }

    /// Takes back the latest step, and gives its label.
    pub fn undo(&mut self) -> Result<String> {
        self.travel(|project| [&mut project.undo, &mut project.redo], "undo")
    }

    /// Makes again the step that was last taken back, and gives its label.
    pub fn redo(&mut self) -> Result<String> {
        self.travel(|project| [&mut project.redo, &mut project.undo], "redo")
    }

    /// Leaves the snapshot as the game will be, and in `whole` the changes that lead there.
    fn plan(&mut self, command: &Command, whole: &mut Plan) -> Result<()> {
        let plan = self.snapshot.plan(command)?;
        whole.changes = whole.changes.then(&plan.changes).ok_or_else(|| {
            Refusal::new("these commands move the same files about, so send them one by one")
        })?;
        let errors = self.snapshot.errors();
        let files = self.snapshot.files().with_changes(&plan.changes);
        self.snapshot.update(files, &plan.changes.paths())?;
        command.check_result(&errors, &self.snapshot, &plan.changes)?;
        whole.added.extend(plan.added);
        whole.warnings.extend(plan.warnings);
        Ok(())
    }

    fn travel(
        &mut self,
        lists: fn(&mut Self) -> [&mut Vec<Step>; 2],
        verb: &str,
    ) -> Result<String> {
        self.sync()?;
        let root = self.root.clone();
        let [from, to] = lists(self);
        let Some(Step { label, changes }) = from.pop() else { bail!("there is nothing to {verb}") };
        match changes.apply(&root) {
            Ok(inverse) => to.push(Step { label: label.clone(), changes: inverse }),
            // The step is dropped, so that those before it can still be reached.
            Err(error) if error.is::<Stale>() => {
                return Err(error.context(format!("cannot {verb} “{label}”")));
            }
            Err(error) => {
                from.push(Step { label, changes });
                return Err(error);
            }
        }
        self.snapshot.update(GameFiles::open(&root), &changes.paths())?;
        self.note(&changes.paths())?;
        Ok(label)
    }

    fn note(&mut self, paths: &BTreeSet<String>) -> Result<()> {
        self.changed.extend(paths.iter().cloned());
        self.revision += 1;
        self.sync()
    }
}

/// Fails unless a path from its root stays inside the game, also through links.
pub fn check_inside(root: &Utf8Path, path: &str) -> Result<()> {
    let (root, whole) = (root.canonicalize()?, root.join(path));
    let nearest = whole.ancestors().find(|it| it.symlink_metadata().is_ok());
    let is_inside =
        nearest.and_then(|it| it.canonicalize().ok()).is_some_and(|it| it.starts_with(root));
    ensure!(crate::paths::is_normal(path) && is_inside, "{path} is outside the game");
    Ok(())
}
