//! What a change set would break. A command makes its changes, and then this judges the result, so
//! a reference that the command could not rewrite is refused in place of being left broken.

use std::collections::{BTreeMap, HashSet};

use epok_model::{Diagnostic, Location, Severity};

use super::Refusal;
use crate::{ChangeSet, Reference, Snapshot, paths};

/// The faults that the changes bring, by the paths from before them where there are such.
pub fn of(before: &Snapshot, changes: &ChangeSet) -> Result<Vec<Diagnostic>, Refusal> {
    let after = before.after(changes)?;
    let back = changes.inverse();
    let mut faults = new_errors(&before.errors(), &after, changes);
    for fault in &mut faults {
        fault.location.file = back.path_after(&fault.location.file).into();
    }
    // An error says more than the lost references that come with it.
    if faults.is_empty() {
        faults = lost_references(before, &after, changes);
    }
    if faults.is_empty() {
        faults = lost_actors(before, &after, changes);
    }
    Ok(faults)
}

/// The errors of each file that has more than it had. Their text and places may have changed.
pub fn new_errors(before: &[Diagnostic], after: &Snapshot, changes: &ChangeSet) -> Vec<Diagnostic> {
    let mut had = BTreeMap::<String, Vec<&str>>::new();
    for error in before {
        had.entry(changes.path_after(&error.location.file)).or_default().push(&error.message);
    }
    let all = after.errors();
    let mut new = Vec::new();
    for in_file in all.chunk_by(|a, b| a.location.file == b.location.file) {
        let had = had.get(in_file[0].location.file.as_str()).map_or(&[][..], Vec::as_slice);
        if in_file.len() > had.len() {
            let unseen = in_file.iter().filter(|error| !had.contains(&error.message.as_str()));
            new.extend(unseen.cloned());
        }
    }
    new
}

/// The references whose files would no longer lead to their targets.
fn lost_references(before: &Snapshot, after: &Snapshot, changes: &ChangeSet) -> Vec<Diagnostic> {
    let ends = |found: &Reference| (found.location.file.to_string(), found.target.clone());
    let mut kept: HashSet<_> = after.references().iter().map(ends).collect();
    let mut lost = Vec::new();
    for reference in before.references() {
        let (holder, target) = ends(reference);
        let moved = [&holder, &target].map(|path| changes.path_after(path));
        let exists = |path: &String| after.files().find(path).is_some();
        // Inserting it reports each pair once.
        if moved.iter().all(exists) && holder != target && kept.insert(moved.into()) {
            lost.push(at(reference, format!("This would no longer lead to {target}")));
        }
    }
    lost
}

/// A pattern in `at` may stop matching some of its objects, and be no error while others match.
fn lost_actors(before: &Snapshot, after: &Snapshot, changes: &ChangeSet) -> Vec<Diagnostic> {
    let (old, new) = (before.analysis(), after.analysis());
    let shrunk = old.scenes.iter().filter_map(|scene| {
        let path = old.sources.scenes.get(&scene.name)?;
        let moved = changes.path_after(path);
        let name = paths::scene_name(&moved)?;
        let now = new.scenes.iter().find(|other| other.name == name)?.actors.len();
        let had = scene.actors.len();
        let message = format!("This scene would have {now} actors in place of {had}");
        (now < had).then(|| Diagnostic::error(Location::start_of(path.as_str()), message))
    });
    shrunk.collect()
}

/// An error that underlines a reference.
pub fn at(reference: &Reference, message: String) -> Diagnostic {
    Diagnostic::error(reference.location.clone(), message).width(reference.span.len() as u32)
}

/// The faults as warnings, by the paths from after the changes.
pub fn as_warnings(mut faults: Vec<Diagnostic>, changes: &ChangeSet) -> Vec<Diagnostic> {
    for fault in &mut faults {
        fault.severity = Severity::Warning;
        fault.location.file = changes.path_after(&fault.location.file).into();
    }
    faults
}
