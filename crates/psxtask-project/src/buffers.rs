//! A game as it is in a text editor: the files on the disk, under text that may not be saved.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use camino::Utf8Path;
use epok_model::Diagnostic;
use psxtask_build::identity::is_script_path;
use psxtask_build::{Files, Options, script_unit};

use crate::stamps::Stamps;
use crate::{ChangeSet, Command, Edit, GameFiles, Plan, Queries, Refusal, Snapshot};

/// The open files of a game, and the snapshot that they make.
///
/// While a script does not parse, the snapshot keeps its last text that did. So the rest of the game
/// is still checked against its class, and most keystrokes cost only a parse.
pub struct Buffers {
    /// The game as it is saved.
    disk: GameFiles,
    stamps: Stamps,
    snapshot: Snapshot,
    /// The text that the snapshot has, or is to have, in place of the disk's.
    accepted: BTreeMap<String, String>,
    /// The scripts that do not parse, with their text and their errors.
    unparsed: BTreeMap<String, (String, Vec<Diagnostic>)>,
    /// The paths at which the snapshot is out of date.
    changed: BTreeSet<String>,
    /// Whether the checks that span the game have yet to follow the last update.
    is_partial: bool,
}

impl Buffers {
    /// Opens the game whose manifest is in `root`, errors or not.
    pub fn open(root: &Utf8Path, options: Options) -> Result<Buffers> {
        let (stamps, disk) = (Stamps::of(root), GameFiles::open(root));
        let snapshot = Snapshot::new(disk.clone(), options)?;
        let (accepted, unparsed, changed) = Default::default();
        Ok(Buffers { disk, stamps, snapshot, accepted, unparsed, changed, is_partial: false })
    }

    /// Lays an editor's text over a file, which need not exist.
    pub fn set(&mut self, path: &str, text: &str) {
        let unit = is_script_path(path).then(|| script_unit(path, text, None)).flatten();
        let errors = unit.map(epok_compiler::syntax_errors).unwrap_or_default();
        if errors.is_empty() {
            self.unparsed.remove(path);
            self.accepted.insert(path.to_owned(), text.to_owned());
            self.changed.insert(path.to_owned());
        } else {
            // It stays when the text is saved, too.
            let last = self.snapshot.files().bytes(path).ok();
            let last = last.and_then(|bytes| String::from_utf8(bytes.to_vec()).ok());
            self.accepted.extend(
                last.filter(|_| !self.accepted.contains_key(path))
                    .map(|text| (path.to_owned(), text)),
            );
            self.unparsed.insert(path.to_owned(), (text.to_owned(), errors));
        }
    }

    /// Goes back to the file as it is saved.
    pub fn close(&mut self, path: &str) {
        self.unparsed.remove(path);
        self.changed.extend(self.accepted.remove_entry(path).map(|(path, _)| path));
    }

    /// Looks for changes on the disk, and tells whether there are any.
    pub fn sync(&mut self) -> bool {
        let changed;
        (self.stamps, changed) = self.stamps.compare(&self.snapshot);
        if changed.is_empty() {
            return false;
        }
        self.disk = GameFiles::open(self.disk.root());
        self.changed.extend(changed);
        true
    }

    /// Checks the scripts and scenes that the changes since the last call can affect.
    pub fn update(&mut self) -> Result<()> {
        if self.changed.is_empty() {
            return Ok(());
        }
        let edits =
            self.accepted.iter().map(|(path, text)| Edit::write(path, None, text.as_bytes()));
        let unsaved = ChangeSet { edits: edits.collect(), ..ChangeSet::default() };
        let (old, new) = (self.snapshot.files(), self.disk.with_changes(&unsaved));
        // Opening, saving or closing a file seldom changes its text.
        let is_same = |path: &String| {
            self.accepted
                .get(path)
                .is_some_and(|text| old.bytes(path).is_ok_and(|it| *it == *text.as_bytes()))
        };
        let changed: BTreeSet<_> =
            self.changed.iter().filter(|path| !is_same(path)).cloned().collect();
        if !changed.is_empty() {
            self.is_partial = self.snapshot.update_partly(new, &changed)?;
        }
        self.changed.clear();
        Ok(())
    }

    /// Runs the checks that span the game, which are for a pause in typing. It tells whether any
    /// were due.
    pub fn complete(&mut self) -> bool {
        let was_partial = std::mem::take(&mut self.is_partial);
        if was_partial {
            self.snapshot.complete();
        }
        was_partial
    }

    /// The game as of the last [`Buffers::update`].
    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    /// Answers questions about the text as it is now, whether or not it parses.
    pub fn queries(&self) -> Queries<'_> {
        let texts = self.unparsed.iter().map(|(path, (text, _))| (path.as_str(), text.as_str()));
        Queries::new(&self.snapshot, texts)
    }

    /// Every diagnostic of the game. Those of one file are together.
    pub fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        let found = self.snapshot.analysis().diagnostics.list.iter();
        let current = found.filter(|found| !self.unparsed.contains_key(&*found.location.file));
        current.chain(self.syntax_errors())
    }

    /// Works out what a command would change in the text as it is now.
    pub fn plan(&mut self, command: &Command) -> Result<Plan, Refusal> {
        self.complete();
        match self.syntax_errors().next() {
            Some(error) => Err(Refusal::new(format_args!("fix this first: {error}"))),
            None => self.snapshot.plan(command),
        }
    }

    fn syntax_errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.unparsed.values().flat_map(|(_, errors)| errors)
    }
}
