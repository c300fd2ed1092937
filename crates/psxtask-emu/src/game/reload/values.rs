//! Carries properties over. They cross as the JSON of `--dump-state`, so that enums, references and
//! assets go by name, and `3` fits a property that became `Fixed`.

use std::collections::HashMap;

use epok_model::{Fixed, Value};
use serde_json::Value as Json;

use super::actors::{ActorDiff, Part};
use super::carries;
use crate::game::Property;

/// The bytes to write in the new game, by address.
pub fn writes(diff: &ActorDiff) -> Vec<(u32, Vec<u8>)> {
    let objects = diff.objects();
    let names = objects.iter().map(|(old, new)| (&*old.object.name, &*new.object.name)).collect();
    let mut writes = Vec::new();
    for (old, new) in &objects {
        writes.extend(new.object.properties.iter().filter_map(|p| new.carry(p, old, &names)));
    }
    writes
}

/// What the new game calls each of the old one's objects.
type Names<'a> = HashMap<&'a str, &'a str>;

fn with_new_names(value: &Value, names: &Names) -> Value {
    match value {
        Value::Object(name) => {
            names.get(name.as_str()).map_or(value.clone(), |&name| Value::Object(name.into()))
        }
        Value::List(items) => {
            Value::List(items.iter().map(|it| with_new_names(it, names)).collect())
        }
        _ => value.clone(),
    }
}

impl Part<'_> {
    /// The write that gives `property` its value from `old`, if that changes it and fits its type.
    fn carry(&self, property: &Property, old: &Part, names: &Names) -> Option<(u32, Vec<u8>)> {
        let candidates = || old.object.properties.iter();
        let same_id = candidates().find(|old| old.id.is_some() && old.id == property.id);
        let before = same_id.or_else(|| candidates().find(|old| old.name == property.name))?;

        let mut json = self.state.to_json(&property.ty, &property.value);
        let running = old.state.to_json(&before.ty, &with_new_names(&before.value, names));
        merge(&mut json, Some(&running), [&old.authored(before), &self.authored(property)]);
        let value = self.state.value_from(&property.ty, &json).ok()?;
        (value != property.value)
            .then(|| (property.address, self.state.encode(&property.ty, &value)))
    }

    /// The value before `begin_play`. It is null where only the C++ compiler knows the default.
    fn authored(&self, property: &Property) -> Json {
        let registry = &self.state.description.registry;
        let mut overrides = self.authored.iter().flat_map(|object| &object.values);
        let value =
            overrides.find(|(name, _)| *name == property.name).map(|(_, value)| value.clone());
        let value = value.or_else(|| match (&property.id, registry.zero(&property.ty)) {
            (Some(_), _) => {
                registry.property(&self.object.class, &property.name)?.1.default.clone()
            }
            (None, Value::Vector2(_)) if property.name == "scale" => {
                Some(Value::Vector2([Fixed::ONE; 2]))
            }
            (None, _) if property.name == "scale" => Some(Value::Vector3([Fixed::ONE; 3])),
            (None, zero) => Some(zero),
        });
        value.map_or(Json::Null, |value| self.state.to_json(&property.ty, &value))
    }
}

/// Decides each component, element and field on its own. Indexing gives null for one that is absent.
fn merge(fresh: &mut Json, running: Option<&Json>, authored: [&Json; 2]) {
    let Some(running) = running else { return };
    match fresh {
        Json::Array(items) => {
            for (index, item) in items.iter_mut().enumerate() {
                merge(item, running.get(index), authored.map(|value| &value[index]));
            }
        }
        Json::Object(fields) => {
            for (name, field) in fields {
                merge(field, running.get(name), authored.map(|value| &value[name]));
            }
        }
        _ if carries(running, authored[0], authored[1]) => *fresh = running.clone(),
        _ => {}
    }
}
