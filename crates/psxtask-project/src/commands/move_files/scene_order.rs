//! Keeps the first scene and the scenes' indices in a game whose manifest does not list them.

use toml_edit::{Array, Document, Item, Value};

use super::Refusal;
use crate::references::splice;
use crate::{ChangeSet, MANIFEST, Snapshot, paths};

/// The order to write into the manifest, if the scenes' new names would give another.
pub fn to_keep(snapshot: &Snapshot, changes: &ChangeSet) -> Option<Vec<String>> {
    let analysis = snapshot.analysis();
    let new_name = |path: &str| paths::scene_name(&changes.path_after(path)).map(str::to_owned);
    let scenes = &analysis.sources;
    let files = scenes.scene_order.iter().filter_map(|name| scenes.scenes.get(name));
    let mut order: Vec<_> = files.filter_map(|path| new_name(path)).collect();
    let newcomers = snapshot.paths().filter(|path| paths::scene_name(path).is_none());
    order.extend(newcomers.filter_map(new_name));
    let holds = order.is_sorted_by_key(|name| (name != "main", name));
    (analysis.settings.scenes.is_none() && !holds).then_some(order)
}

/// The manifest with a `scenes` key, and every other byte as it was.
pub fn list_in(manifest: &[u8], order: &[String]) -> Result<Vec<u8>, Refusal> {
    let setting = format!("scenes = {}", Array::from_iter(order));
    let refuse = || {
        Refusal::new(format!(
            "this move changes the order of the scenes, and {MANIFEST} could not be edited to keep \
             it; list them under `scenes` in [package.metadata.psx] first"
        ))
    };
    let text = str::from_utf8(manifest).map_err(|_| refuse())?;
    let document = Document::parse(text).map_err(|_| refuse())?;
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let keys = ["package", "metadata", "psx"];
    let settings = keys.iter().try_fold(document.as_item(), |up, key| up.get(key));
    let (at, addition) = match settings {
        Some(Item::Value(Value::InlineTable(table))) if !table.is_dotted() => {
            let separator = if table.is_empty() { " " } else { "," };
            (table.span().ok_or_else(refuse)?.start + 1, format!(" {setting}{separator}"))
        }
        // Before a line such as `metadata.psx.video = "pal"`, and in its manner.
        Some(Item::Table(table)) if table.is_dotted() => {
            let first = table.iter().next().and_then(|(name, _)| table.key(name)?.span());
            let key = first.ok_or_else(refuse)?.start;
            let line = text[..key].rfind('\n').map_or(0, |end| end + 1);
            (line, format!("{}{setting}{line_end}", &text[line..key]))
        }
        Some(Item::Table(table)) if !table.is_implicit() => {
            let header = table.span().ok_or_else(refuse)?.start;
            let line = text[header..].find(['\r', '\n']).unwrap_or(text.len() - header);
            (header + line, format!("{line_end}{setting}"))
        }
        _ => (text.len(), format!("{line_end}[package.metadata.psx]{line_end}{setting}{line_end}")),
    };
    let edited = splice(manifest, &[(at..at, addition)]);
    Document::parse(String::from_utf8_lossy(&edited)).map_err(|_| refuse())?;
    Ok(edited)
}
