//! Commands that write a whole file, or one key of a TOML file.

use psxtask_build::SCENES;
use serde_json::Value as Json;

use super::{check_under_assets, require};
use crate::document::{Document, Key};
use crate::{Bytes, ChangeSet, Edit, MANIFEST, Plan, Refusal, Snapshot, content_hash, paths};

/// Where a manifest keeps the game's settings.
pub const SETTINGS_KEYS: [&str; 3] = ["package", "metadata", "psx"];

pub fn file(
    snapshot: &Snapshot,
    path: &str,
    contents: &Bytes,
    replaces: Option<&str>,
) -> Result<Plan, Refusal> {
    check_under_assets(path)?;
    let before = snapshot.files().saved_bytes(path)?;
    match (&before, replaces) {
        (Some(_), None) => return Err(Refusal::new(format_args!("{path} already exists"))),
        (before, replaces) => require!(
            before.as_deref().map(content_hash).as_deref() == replaces,
            "{path} has changed since it was read, so it is not overwritten"
        ),
    }
    let mut edits = vec![Edit::write(path, before.as_deref(), contents)];
    edits.retain(|edit| edit.before != edit.after);
    Ok(plan_of(edits))
}

/// In the manifest, `keys` start at the game's settings: the rest of it is Cargo's.
pub fn key(
    snapshot: &Snapshot,
    path: &str,
    keys: &[Key],
    value: Option<&Json>,
) -> Result<Plan, Refusal> {
    require!(!keys.is_empty(), "name a key of {path}");
    let start = if path == MANIFEST { &SETTINGS_KEYS[..] } else { &[] };
    if path != MANIFEST {
        check_under_assets(path)?;
        require!(paths::split_extension(path).1 == "toml", "{path} is not a TOML file");
    }
    let keys: Vec<_> = start.iter().map(|&key| key.into()).chain(keys.iter().cloned()).collect();
    let mut document = Document::open(snapshot.files(), path, snapshot.parsed(path))?;
    document.set(&keys, value)?;
    Ok(plan_of(document.into_edit().into_iter().collect()))
}

/// An empty scene, which takes the index after the last.
pub fn scene(snapshot: &Snapshot, name: &str) -> Result<Plan, Refusal> {
    let mut plan = file(snapshot, &format!("{SCENES}/{name}.toml"), &Bytes::default(), None)?;
    let analysis = snapshot.analysis();
    let mut order: Vec<_> = analysis.sources.scene_order.iter().map(String::as_str).collect();
    order.retain(|name| analysis.sources.scenes.contains_key(*name));
    let listed = match &analysis.settings.scenes {
        Some(listed) => Some((vec!["scenes".into(), Key::Index(listed.len())], Json::from(name))),
        None => {
            order.push(name);
            let holds = order.is_sorted_by_key(|&name| (name != "main", name));
            (!holds).then(|| (vec!["scenes".into()], Json::from(order)))
        }
    };
    if let Some((keys, value)) = listed {
        plan.changes.edits.extend(key(snapshot, MANIFEST, &keys, Some(&value))?.changes.edits);
    }
    Ok(plan)
}

fn plan_of(edits: Vec<Edit>) -> Plan {
    Plan { changes: ChangeSet { edits, ..ChangeSet::default() }, ..Plan::default() }
}
