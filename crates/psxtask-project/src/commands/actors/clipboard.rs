//! Copying and pasting. What is copied is a scene's own text, so it pastes into a text editor too.

use std::collections::HashMap;

use epok_model::Registry;
use epok_scene::Node;
use serde_json::Value as Json;

use super::names::{Mention, RELATIVES, mentions, redirected};
use super::{Draft, whence};
use crate::commands::require;
use crate::document::{Key, to_json, to_text};
use crate::stage::{Origin, Stage};
use crate::{Refusal, Snapshot};

impl Snapshot {
    /// The `[[actor]]` tables of these actors and of those inside them.
    pub fn copy_actors(&self, file: &str, actors: &[String]) -> Result<String, Refusal> {
        let stage = Stage::open(self, file)?;
        let tables = own_tables(&stage, actors)?.into_iter().map(|(_, node)| to_json(node));
        Ok(to_text(&serde_json::json!({ "actor": tables.collect::<Json>() })))
    }
}

/// The tables that make these actors and those inside them, but for any within another of them.
pub fn own_tables<'a>(
    stage: &Stage<'a>,
    names: &[String],
) -> Result<Vec<(usize, &'a Node)>, Refusal> {
    let mut tables: Vec<(usize, &Node)> = Vec::new();
    for index in stage.with_descendants(names)? {
        let (name, table) = (stage.name(index), stage.table(index));
        let is_of = |&(owner, _): &(usize, _)| {
            name.strip_prefix(stage.name(owner)).is_some_and(|rest| rest.starts_with('.'))
        };
        if stage.actors[index].is_child && tables.iter().any(is_of) {
            continue;
        }
        require!(
            table.origin == Origin::Table,
            "{name} is {}, and cannot leave it",
            whence(&table)
        );
        tables.extend(table.node.map(|node| (index, node)));
    }
    Ok(tables)
}

impl Draft<'_> {
    pub(super) fn paste(&mut self, text: &str) -> Result<(), Refusal> {
        let file = Node::parse("the pasted text", text).ok();
        let tables = file.as_ref().map_or(&[][..], |file| file.each("actor"));
        let are_tables = tables.iter().all(|table| table.entries().is_ok());
        require!(!tables.is_empty() && are_tables, "the pasted text has no [[actor]] table");
        let old_names = tables.iter().map(|table| {
            let name = table.get("name").or(table.get("class")).and_then(|it| it.text("").ok());
            name.unwrap_or_default()
        });
        let names: Vec<_> = old_names.map(|old| (old, self.take_name(old))).collect();
        let by_old_name = names.iter().map(|(old, new)| (*old, new.as_str())).collect();

        let stage = self.stage;
        let pasted = tables.iter().zip(&names).map(|(table, (_, name))| {
            let mut pasted = renamed(table, stage.registry(), |text| {
                // What it named in another scene is not here.
                let actor = text.split('/').next().unwrap_or_default();
                let is_here = stage.has(actor) || matches!(actor, "self" | "");
                redirected_with_children(text, &by_old_name).or((!is_here).then(String::new))
            });
            if table.get("from").is_none() {
                pasted["name"] = name.as_str().into();
            }
            pasted
        });
        self.append(pasted.collect())
    }
}

/// As [`redirected`], where `hero.sword` follows `hero`.
pub fn redirected_with_children(text: &str, names: &HashMap<&str, &str>) -> Option<String> {
    let mut owners = text.match_indices('.').map(|(at, _)| text.split_at(at));
    redirected(text, names)
        .or_else(|| owners.find_map(|(owner, rest)| Some(format!("{}{rest}", names.get(owner)?))))
}

/// A table, with the new text that `rename` gives for each of its references.
pub fn renamed(table: &Node, registry: &Registry, rename: impl Fn(&str) -> Option<String>) -> Json {
    let mut json = to_json(table);
    for Mention { keys, text } in mentions(table, registry) {
        match (rename(text), &keys[..]) {
            (Some(new), [Key::Name(key)]) if new.is_empty() && RELATIVES.contains(&&**key) => {
                json.as_object_mut().map(|entries| entries.remove(key));
            }
            (Some(new), _) => *keys.iter().fold(&mut json, step) = new.into(),
            (None, _) => {}
        }
    }
    json
}

fn step<'j>(json: &'j mut Json, key: &Key) -> &'j mut Json {
    match key {
        Key::Name(name) => &mut json[name],
        Key::Index(index) if json.is_array() => &mut json[index],
        // One table stands for a list of one.
        Key::Index(_) | Key::Entry { .. } => json,
    }
}
