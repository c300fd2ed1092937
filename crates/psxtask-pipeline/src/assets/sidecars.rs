//! Looks for misnamed settings files. It is a task of its own so that a new file in a folder does
//! not cook the folder's assets again.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use epok_model::Diagnostic;
use psxtask_assets::sidecar;
use psxtask_build::Diagnostics;
use psxtask_graph::{Digest, Task};

use super::library::{Library, names_in};
use crate::build::{Session, read_json};

/// Returns the warnings.
pub fn check(session: &mut Session, library: &Library) -> Result<Vec<Diagnostic>> {
    let mut folders = BTreeMap::<_, BTreeSet<_>>::new();
    for path in library.assets().values().flat_map(|asset| &asset.defaulted) {
        let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        folders.entry(folder).or_default().insert(name);
    }
    if folders.is_empty() {
        return Ok(Vec::new());
    }

    let (root, output) = (session.game.root.clone(), session.stage.join("settings-files.json"));
    let task = Task::new("check the names of settings files")
        .value("assets with no settings", Digest::of(format!("{folders:?}").as_bytes()))
        .output(&output);
    session.graph.run(vec![task.action(|job| {
        let mut found = Vec::new();
        for (folder, defaulted) in &folders {
            let names = names_in(&root, folder.trim_end_matches('/'), job).collect();
            found.extend(sidecar::check(folder, &names, defaulted));
        }
        if found.iter().any(Diagnostic::is_error) {
            return Err(Diagnostics::new(&root, found).into());
        }
        job.write(&output, serde_json::to_vec(&found)?)
    })])?;
    read_json(&output)
}
