//! Edits of the actors of a scene or a prefab.

mod add;
mod clipboard;
mod names;
mod prefab;
mod reparent;
mod values;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

pub use self::add::NewActor;
pub use self::values::ValueEdit;
use super::require;
use crate::document::{Document, Key};
use crate::stage::{Origin, Stage, Table};
use crate::{ChangeSet, Edit, Plan, Refusal, Snapshot};

/// An edit of actors. They go by their names, as the outline of their file gives them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "action", rename_all = "snake_case", deny_unknown_fields)]
pub enum ActorEdit {
    /// Adds an actor.
    Add(NewActor),
    /// Sets or resets values.
    Set { values: Vec<ValueEdit> },
    /// Renames an actor, and rewrites the references to it.
    Rename { actor: String, name: String },
    /// Puts actors inside another, or with none at the top. They stay where they are in the world.
    Reparent { actors: Vec<String>, parent: Option<String> },
    /// Removes actors with those inside them, and clears the references to them.
    Remove { actors: Vec<String> },
    /// Adds the `[[actor]]` tables of some TOML, under names that are free.
    Paste { text: String },
    /// Adds a component to each actor.
    AddComponent { actors: Vec<String>, class: String },
    /// Removes the component of this name from each actor.
    RemoveComponent { actors: Vec<String>, component: String },
    /// Moves actors into a new prefab, and leaves an instance of it in their place.
    MakePrefab { actors: Vec<String>, name: String },
}

pub fn plan(snapshot: &Snapshot, file: &str, edit: &ActorEdit) -> Result<Plan, Refusal> {
    let stage = &Stage::open(snapshot, file)?;
    let mut draft = Draft { stage, documents: BTreeMap::new(), added: Vec::new() };
    match edit {
        ActorEdit::Add(actor) => draft.add(actor),
        ActorEdit::Set { values } => values.iter().try_for_each(|value| draft.set_value(value)),
        ActorEdit::Rename { actor, name } => draft.rename(stage.find(actor)?, name),
        ActorEdit::Reparent { actors, parent } => draft.reparent(actors, parent.as_deref()),
        ActorEdit::Remove { actors } => draft.remove(actors),
        ActorEdit::Paste { text } => draft.paste(text),
        ActorEdit::AddComponent { actors, class } => {
            actors.iter().try_for_each(|actor| draft.add_component(stage.find(actor)?, class))
        }
        ActorEdit::RemoveComponent { actors, component } => {
            actors.iter().try_for_each(|it| draft.remove_component(stage.find(it)?, component))
        }
        ActorEdit::MakePrefab { actors, name } => draft.make_prefab(actors, name),
    }?;
    let edits: Vec<Edit> = draft.documents.into_values().filter_map(Document::into_edit).collect();
    let changes = ChangeSet { edits, ..ChangeSet::default() };
    Ok(Plan { changes, added: draft.added, ..Plan::default() })
}

/// The files of a stage, with the edits made so far.
struct Draft<'a> {
    stage: &'a Stage<'a>,
    documents: BTreeMap<String, Document>,
    /// The names that new actors have taken.
    added: Vec<String>,
}

impl Draft<'_> {
    fn write(&mut self, file: &str, keys: &[Key], value: Option<&Json>) -> Result<(), Refusal> {
        let snapshot = self.stage.snapshot;
        let document = match self.documents.entry(file.to_owned()) {
            Entry::Occupied(open) => open.into_mut(),
            Entry::Vacant(new) => {
                new.insert(Document::open(snapshot.files(), file, snapshot.parsed(file))?)
            }
        };
        document.set(keys, value)
    }

    /// Sets or removes a key below a table.
    fn set(&mut self, table: &Table, keys: &[&str], value: Option<&Json>) -> Result<(), Refusal> {
        let keys = table.keys.iter().cloned().chain(keys.iter().map(|&key| key.into()));
        self.write(table.file, &keys.collect::<Vec<_>>(), value)
    }

    /// An actor's table, ready to take keys.
    fn table_of<'s>(&mut self, stage: &Stage<'s>, index: usize) -> Result<Table<'s>, Refusal> {
        let table = stage.table(index);
        // `script = "Director"` is short for a table with only a class.
        if let Some(Ok(class)) = table.node.map(|node| node.text(""))
            && !self.documents.contains_key(table.file)
        {
            self.set(&table, &[], Some(&serde_json::json!({ "class": class })))?;
        }
        Ok(table)
    }

    /// Appends tables to the file's actors.
    fn append(&mut self, tables: Vec<Json>) -> Result<(), Refusal> {
        let (stage, list) = (self.stage, self.stage.list_key());
        let count = stage.snapshot.parsed(stage.file).map_or(0, |file| file.each(list).len());
        (count..).zip(tables).try_for_each(|(index, table)| {
            self.write(stage.file, &[list.into(), Key::Index(index)], Some(&table))
        })
    }

    fn remove(&mut self, names: &[String]) -> Result<(), Refusal> {
        let stage = self.stage;
        for name in names {
            let table = stage.table(stage.find(name)?);
            let is_removable = matches!(table.origin, Origin::Table | Origin::Script);
            require!(is_removable, "{name} is {}, so it can only be switched off", whence(&table));
        }
        let mut gone = stage.with_descendants(names)?;
        gone.retain(|&it| stage.table(it).origin != Origin::Level);
        self.redirect(&gone.iter().map(|&it| (it, String::new())).collect::<Vec<_>>())?;
        self.remove_tables(&gone)
    }

    /// A child's table goes with its owner's, if that goes too.
    fn remove_tables(&mut self, actors: &[usize]) -> Result<(), Refusal> {
        let mut tables = actors.iter().rev().map(|&index| self.stage.table(index));
        tables.try_for_each(|table| self.set(&table, &[], None))
    }
}

/// Where an actor that has no table of its own comes from.
fn whence(table: &Table) -> &'static str {
    match table.origin {
        Origin::Level => "placed by a level's file",
        Origin::Prefab => "a part of a prefab",
        Origin::Owner => "the prefab itself",
        Origin::Script => "the scene's script",
        Origin::Table => "written in a table",
    }
}
