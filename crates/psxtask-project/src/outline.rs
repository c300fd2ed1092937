//! A scene or a prefab in few bytes: only what its files set. The classes give the rest.

use std::collections::BTreeMap;

use epok_model::{Registry, script_name};
use epok_scene::Instance;
use serde::Serialize;
use serde_json::Value as Json;

use crate::stage::{Origin, Stage, Table};
use crate::values::spell;
use crate::{Refusal, Snapshot};

/// The answer of [`Snapshot::outline`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Outline {
    /// The names of the scenes that the file includes.
    pub includes: Vec<String>,
    pub actors: Vec<ActorOutline>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ActorOutline {
    #[serde(flatten)]
    pub object: ObjectOutline,
    /// The file that an edit of it changes.
    pub file: String,
    pub origin: Origin,
    pub active: bool,
    pub parent: Option<String>,
    pub attach: Option<String>,
    pub components: Vec<ObjectOutline>,
}

/// An actor or a component.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ObjectOutline {
    pub name: String,
    pub class: String,
    /// Whether a table of the actor's `file` adds it, and so can be removed.
    pub is_own: bool,
    pub values: BTreeMap<String, SetValue>,
}

/// A value that a file sets.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SetValue {
    pub value: Json,
    pub file: String,
    pub line: u32,
    /// Whether the object's own table sets it, and not a prefab or a level.
    pub is_own: bool,
}

impl Snapshot {
    /// The actors of a scene's or a prefab's file, as far as errors let them be read.
    pub fn outline(&self, file: &str) -> Result<Outline, Refusal> {
        let stage = Stage::open(self, file)?;
        let actor = |index| {
            let (actor, table) = (&stage.actors[index], stage.table(index));
            let component = |component: &Instance| {
                let own = table.entry("component", &component.name, &component.class);
                let class = own.node.and_then(|node| node.get("class"));
                let is_own = class.is_some_and(|class| class.location == component.location);
                object(component, &own, is_own, stage.registry())
            };
            ActorOutline {
                object: object(
                    &actor.instance,
                    &table,
                    table.origin == Origin::Table,
                    stage.registry(),
                ),
                file: table.file.to_owned(),
                origin: table.origin,
                active: actor.active,
                parent: actor.parent.map(|index| stage.name(index).to_owned()),
                attach: actor.attach.map(|index| stage.name(index).to_owned()),
                components: actor.instance.components.iter().map(component).collect(),
            }
        };
        let includes = self.parsed(file).into_iter().flat_map(|node| node.each("include"));
        Ok(Outline {
            includes: includes.filter_map(|node| node.text("").ok()).map(str::to_owned).collect(),
            actors: (0..stage.actors.len()).map(actor).collect(),
        })
    }
}

fn object(instance: &Instance, table: &Table, is_own: bool, registry: &Registry) -> ObjectOutline {
    let values = instance.values.values().map(|set| {
        let written = table.node.and_then(|node| node.get("properties")?.get(&set.name));
        let written = written.or_else(|| table.node?.get(&set.name));
        let value = SetValue {
            value: spell(&set.ty, &set.value, registry),
            file: set.location.file.to_string(),
            line: set.location.line,
            is_own: written.is_some_and(|node| node.location == set.location),
        };
        (set.name.to_string(), value)
    });
    let (name, class) = (instance.name.clone(), script_name(&instance.class));
    ObjectOutline { name, class, is_own, values: values.collect() }
}
