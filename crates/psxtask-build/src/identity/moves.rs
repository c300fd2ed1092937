//! Carries the entries of scripts that were moved without `mv`.

use std::collections::{BTreeMap, BTreeSet};

use camino::Utf8Path;
use xshell::{Shell, cmd};

use super::IdentityMap;
use crate::{BLUEPRINTS, SCRIPTS};

impl IdentityMap {
    /// Moves an entry whose file is gone to the one new script that has its file name. Other such
    /// entries stay, in case their files come back.
    pub fn follow_moves_by_name(&mut self, scripts: &[String]) {
        let present: BTreeSet<&String> = scripts.iter().collect();
        let mut by_name = BTreeMap::<String, (Vec<String>, Vec<&String>)>::new();
        let name = |path: &str| Utf8Path::new(path).file_stem().unwrap_or(path).to_owned();
        for gone in self.classes.keys().filter(|path| !present.contains(path)) {
            by_name.entry(name(gone)).or_default().0.push(gone.clone());
        }
        for new in scripts.iter().filter(|path| !self.classes.contains_key(*path)) {
            by_name.entry(name(new)).or_default().1.push(new);
        }
        for (gone, new) in by_name.values() {
            if let ([old], [new]) = (gone.as_slice(), new.as_slice()) {
                self.carry(old, new);
            }
        }
    }

    /// The same, and then to the script that Git knows it was renamed to.
    pub fn follow_moves(&mut self, root: &Utf8Path, scripts: &[String]) {
        self.follow_moves_by_name(scripts);
        let present: BTreeSet<&String> = scripts.iter().collect();
        if self.lists(scripts) || self.classes.keys().all(|path| present.contains(path)) {
            return;
        }
        for (old, new) in renames_in_git(root).unwrap_or_default() {
            if !present.contains(&old) && present.contains(&new) && !self.classes.contains_key(&new)
            {
                self.carry(&old, &new);
            }
        }
    }

    /// Gives the entry of `old`, if it has one, to `new`.
    pub fn carry(&mut self, old: &str, new: &str) {
        if let Some(id) = self.classes.remove(old) {
            self.classes.insert(new.to_owned(), id);
        }
    }
}

/// The scripts renamed since the map was last committed. It fails outside a repository.
fn renames_in_git(root: &Utf8Path) -> xshell::Result<Vec<(String, String)>> {
    let shell = Shell::new()?;
    shell.change_dir(root);
    let map = super::FILE;
    let since = cmd!(shell, "git log -1 --format=%H -- {map}").ignore_stderr().read()?;
    let since = if since.is_empty() { "HEAD" } else { &since };
    let diff = cmd!(
        shell,
        "git diff -z --relative --name-status -M --diff-filter=R {since} -- {SCRIPTS} {BLUEPRINTS}"
    );
    let listing = diff.ignore_stderr().read()?;
    let fields: Vec<&str> = listing.split('\0').collect();
    Ok(fields.chunks_exact(3).map(|entry| (entry[1].to_owned(), entry[2].to_owned())).collect())
}
