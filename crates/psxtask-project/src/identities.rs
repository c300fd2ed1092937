//! Gives new scripts their UUIDs.

use std::{fs, io};

use anyhow::{Context, Result};
use camino::Utf8Path;
use psxtask_build::identity::{FILE, IdentityMap};

use crate::changes::Lock;
use crate::{ChangeSet, Edit};

/// Gives each of `scripts` an entry in the identity map: the one that it had before it was moved,
/// or a new one. A damaged map is left as it is, for the analysis to report.
pub fn record_identities(root: &Utf8Path, scripts: &[String]) -> Result<()> {
    if outdated_map(root, scripts)?.is_none() {
        return Ok(());
    }
    let lock = Lock::take(root)?;
    // Another command may have written it while this one waited.
    let Some((text, mut map)) = outdated_map(root, scripts)? else { return Ok(()) };
    map.follow_moves(root, scripts);
    map.adopt(scripts);
    let edits = map_edit(text.as_deref(), &map)?.into_iter().collect();
    lock.apply(&ChangeSet { edits, ..ChangeSet::default() }).map(drop)
}

/// The edit that makes the map's file hold `map`, given its text if it exists.
pub(crate) fn map_edit(
    text: Option<&str>,
    map: &IdentityMap,
) -> Result<Option<Edit>, epok_model::Diagnostic> {
    let new = map.rewrite(text.unwrap_or_default())?;
    let changed = new != text.unwrap_or_default();
    Ok(changed.then(|| Edit::write(FILE, text.map(str::as_bytes), new.as_bytes())))
}

/// The map with its text, if it is valid and lacks one of the scripts.
fn outdated_map(
    root: &Utf8Path,
    scripts: &[String],
) -> Result<Option<(Option<String>, IdentityMap)>> {
    let text = match fs::read_to_string(root.join(FILE)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) if error.kind() == io::ErrorKind::InvalidData => return Ok(None),
        read => Some(read.with_context(|| format!("cannot read {FILE}"))?),
    };
    let map = IdentityMap::parse(text.as_deref().unwrap_or_default()).ok();
    Ok(map.filter(|map| !map.lists(scripts)).map(|map| (text, map)))
}
