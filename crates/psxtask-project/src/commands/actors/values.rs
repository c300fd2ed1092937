//! Sets one value of an actor or a component.

use epok_model::{Intrinsic, Type};
use epok_scene::Instance;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::Draft;
use crate::Refusal;

/// The keys of an actor's table that are neither its transform nor its properties.
const RELATIONS: [&str; 4] = ["active", "parent", "attach", "bone"];

/// One value to set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ValueEdit {
    pub actor: String,
    /// The name of one of its components, if the value is that one's.
    #[serde(default)]
    pub component: Option<String>,
    /// A property, a part of the transform such as `position`, or `active`, `parent` or `attach`.
    pub property: String,
    /// Spelt as in a scene. With none, it goes back to what the prefab or the class gives.
    #[serde(default)]
    pub value: Option<Json>,
}

impl<'a> Draft<'a> {
    pub(super) fn set_value(&mut self, edit: &ValueEdit) -> Result<(), Refusal> {
        let (stage, name) = (self.stage, edit.property.as_str());
        let actor = stage.find(&edit.actor)?;
        let (mut table, mut object) = (self.table_of(stage, actor)?, &stage.actors[actor].instance);
        if let Some(component) = &edit.component {
            object = self.component(actor, component)?;
            table = table.entry("component", component, &object.class);
        }
        let property = stage.registry().property(&object.class, name).map(|(_, it)| it);
        let is_reference = property.is_none_or(|it| matches!(it.ty, Type::Ref(_)));
        let value = match &edit.value {
            Some(Json::String(target)) if is_reference => Some(self.reference(target)?.into()),
            other => other.clone(),
        };
        let written = table.node.and_then(|node| node.get("properties"));
        match property {
            // A file may key a property by its id.
            Some(it) if written.is_some_and(|node| node.get(it.id.as_str()).is_some()) => {
                self.set(&table, &["properties", it.id.as_str()], value.as_ref())
            }
            None if Intrinsic::from_name(name).is_some() || RELATIONS.contains(&name) => {
                self.set(&table, &[name], value.as_ref())
            }
            _ => self.set(&table, &["properties", name], value.as_ref()),
        }
    }

    pub(super) fn component(&self, actor: usize, name: &str) -> Result<&'a Instance, Refusal> {
        let actor = &self.stage.actors[actor].instance;
        actor.components.iter().find(|component| component.name == name).ok_or_else(|| {
            Refusal::new(format_args!("{} has no component named {name}", actor.name))
        })
    }
}
