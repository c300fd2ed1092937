//! The lock and the journal that make a change set one transaction.

use std::fmt;
use std::fs::{self, File};

use anyhow::{Context, Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use serde::{Deserialize, Serialize};

use super::{ChangeSet, Entry, Stale, disk};

const FOLDER: &str = ".epok";
const LOCK: &str = ".epok/changes.lock";
/// While a change set is being applied, this holds its inverse.
const JOURNAL: &str = ".epok/journal";

/// What [`recover`] did.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Recovery {
    /// The files that someone changed after the interruption, which were left as they are.
    pub kept: Vec<String>,
}

/// Undoes the changes of a process that was killed while it made them, if there was one. Call it
/// before reading a game. A `locked` game may not be written, so there it fails instead.
pub fn recover(root: &Utf8Path, locked: bool) -> Result<Option<Recovery>> {
    if !root.join(JOURNAL).exists() {
        return Ok(None);
    }
    // The journal's writer may be alive; then it deletes the journal before it unlocks.
    let lock = Lock::wait(root)?;
    ensure!(
        !(locked && root.join(JOURNAL).exists()),
        "a change to the game's files was interrupted; run `check` without --locked to undo it"
    );
    lock.undo_journal()
}

/// The right to change a game's files. It ends with its process.
pub(crate) struct Lock {
    root: Utf8PathBuf,
    _file: File,
}

impl Lock {
    /// Waits for other commands' changes to end, and undoes any that was interrupted.
    pub fn take(root: &Utf8Path) -> Result<Lock> {
        let lock = Lock::wait(root)?;
        lock.undo_journal()?;
        Ok(lock)
    }

    fn wait(root: &Utf8Path) -> Result<Lock> {
        let lock = || -> std::io::Result<Lock> {
            let root = root.canonicalize_utf8()?;
            fs::create_dir_all(root.join(FOLDER))?;
            let file = File::create(root.join(LOCK))?;
            file.lock()?;
            Ok(Lock { root, _file: file })
        };
        lock().with_context(|| format!("cannot lock {}", root.join(LOCK)))
    }

    /// See [`ChangeSet::apply`].
    pub fn apply(&self, changes: &ChangeSet) -> Result<ChangeSet> {
        let empty_folders = changes.missing_folders(&self.root);
        let real = self.begin(changes)?;
        let made = real.steps().try_for_each(|step| match real.take(step, &self.root)? {
            Some(path) => Err(Stale { path }.into()),
            None => anyhow::Ok(()),
        });
        if let Err(error) = made {
            self.undo_journal().with_context(|| format!("{error:#}"))?;
            return Err(error);
        }
        self.end()?;
        Ok(ChangeSet { empty_folders, ..changes.inverse() })
    }

    /// Checks the changes and writes the journal. It gives them by their real paths.
    pub(super) fn begin(&self, changes: &ChangeSet) -> Result<ChangeSet> {
        let real = changes.resolve(&self.root)?;
        real.check(&self.root)?;
        let inverse =
            ChangeSet { empty_folders: real.missing_folders(&self.root), ..real.inverse() };
        let journal = Entry::File { bytes: postcard::to_stdvec(&inverse)?.into(), mode: None };
        disk::put(&self.root.join(JOURNAL), Some(&journal))
            .with_context(|| format!("cannot write {JOURNAL}"))?;
        Ok(real)
    }

    fn end(&self) -> Result<()> {
        fs::remove_file(self.root.join(JOURNAL)).with_context(|| format!("cannot delete {JOURNAL}"))
    }

    fn undo_journal(&self) -> Result<Option<Recovery>> {
        let journal = self.root.join(JOURNAL);
        if !journal.exists() {
            return Ok(None);
        }
        let undo = || -> Result<Recovery> {
            let inverse: ChangeSet = postcard::from_bytes(&fs::read(&journal)?)?;
            let kept =
                inverse.steps().filter_map(|step| inverse.take(step, &self.root).transpose());
            Ok(Recovery { kept: kept.collect::<Result<_>>()? })
        };
        let recovery =
            undo().with_context(|| format!("cannot undo the unfinished change in {journal}"))?;
        self.end()?;
        Ok(Some(recovery))
    }
}

impl fmt::Display for Recovery {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a change to the game's files was interrupted, and has been undone")?;
        if !self.kept.is_empty() {
            write!(f, ", apart from what has been changed since: {}", self.kept.join(", "))?;
        }
        Ok(())
    }
}
