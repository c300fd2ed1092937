//! Deletes a file that nothing uses.

use std::collections::BTreeSet;

use epok_model::Diagnostic;
use psxtask_build::identity::is_script_path;

use super::{Plan, Refusal, check_under_assets, damage, require};
use crate::{ChangeSet, Edit, MANIFEST, Reference, Snapshot};

pub fn plan(snapshot: &Snapshot, path: &str, force: bool) -> Result<Plan, Refusal> {
    check_under_assets(path)?;
    let files = snapshot.files();
    require!(files.is_file(path) || files.link_target(path).is_some(), "{path} is not a file");

    let mut changes = ChangeSet::default();
    let settings = Some(format!("{path}.toml")).filter(|settings| files.is_file(settings));
    for path in [path.to_owned()].into_iter().chain(settings.clone()) {
        let before = files.entry(&path);
        let before =
            before.map_err(|error| Refusal::new(format!("cannot read {path}: {error}")))?;
        changes.edits.push(Edit { path, before, after: None });
    }
    if is_script_path(path) {
        changes.edits.extend(snapshot.edit_identities(|map| drop(map.classes.remove(path)))?);
    }

    let is_elsewhere = |found: &&Reference| settings.as_deref() != Some(&found.location.file);
    let uses = snapshot.uses_of(path).filter(is_elsewhere);
    let uses: Vec<_> = uses.filter(|found| !is_from_unused_asset(found, snapshot)).collect();
    let by_file = uses.chunk_by(|a, b| a.location.file == b.location.file);
    let mut faults: Vec<_> = by_file.map(|in_file| describe(in_file, path)).collect();
    let mut reason = "the game uses it";
    if faults.is_empty() {
        (faults, reason) = (snapshot.possible_uses_of(path), "the game may use it");
        faults.retain(|found| found.location.file != path);
    }
    if faults.is_empty() {
        (faults, reason) = (damage::of(snapshot, &changes)?, "deleting it would break the game");
    }
    if !faults.is_empty() && !force {
        let message = format!("{path} is kept, since {reason}; --force deletes it anyway");
        return Err(Refusal::new(message).at(faults));
    }
    Ok(Plan { warnings: damage::as_warnings(faults, &changes), changes, added: Vec::new() })
}

/// Whether this is only the reference to its settings from an asset that nothing names.
fn is_from_unused_asset(found: &Reference, snapshot: &Snapshot) -> bool {
    let holder = found.location.file.as_str();
    found.target.strip_suffix(".toml") == Some(holder) && snapshot.uses_of(holder).next().is_none()
}

/// One error for the uses in one file.
fn describe(uses: &[&Reference], path: &str) -> Diagnostic {
    // A use that is spelt out says more than one that follows from it.
    let first = uses.iter().find(|found| !found.span.is_empty()).unwrap_or(&uses[0]);
    let lines: BTreeSet<_> = uses.iter().map(|found| found.location.line).collect();
    let message = match lines.len() {
        _ if first.location.file == MANIFEST && first.span.is_empty() => {
            format!("With no `scenes` here, the game starts in {path}")
        }
        1 => format!("This uses {path}"),
        count => format!("This uses {path}, on {count} lines in all"),
    };
    damage::at(first, message)
}
