//! Carries properties over. They cross as the JSON of `--dump-state`, so that enums, references and
//! assets go by name, and `3` fits a property that became `Fixed`.

use std::collections::HashMap;

use epok_model::{Fixed, Type, Value};
use serde_json::Value as Json;

use super::actors::{ActorDiff, Part};
use super::carries;
use crate::game::Property;

/// The new game's properties that must change, each with its value.
pub fn changes<'a>(diff: &ActorDiff<'a>) -> Vec<(&'a Property, Value)> {
    let objects = diff.objects();
    let names = objects.iter().map(|(old, new)| (&*old.object.name, &*new.object.name)).collect();
    let mut changes = Vec::new();
    for (old, new) in &objects {
        let carried = |property| Some((property, new.carry(property, old, &names)?));
        changes.extend(new.object.properties.iter().filter_map(carried));
        changes.extend(new.carry_runs(old, &names));
    }
    changes.retain(|(property, value)| property.value != *value);
    changes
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

impl<'a> Part<'a> {
    fn running(&self, property: &Property, names: &Names) -> Json {
        self.state.to_json(&property.ty, &with_new_names(&property.value, names))
    }

    fn carry(&self, property: &Property, old: &Part, names: &Names) -> Option<Value> {
        let candidates = || old.object.properties.iter();
        let same_id = candidates().find(|old| old.id.is_some() && old.id == property.id);
        let before = same_id.or_else(|| candidates().find(|old| old.name == property.name))?;
        let authored = [&old.authored(before), &self.authored(property)];
        Some(self.merge(&property.ty, &property.value, &old.running(before, names), authored))
    }

    /// Each run's state and variables. One whose wait is gone gets wait 0, and the game restarts it.
    fn carry_runs(&self, old: &Part, names: &Names) -> Vec<(&'a Property, Value)> {
        let (old_runs, mut changes) = (old.state.runs_of(old.object), Vec::new());
        for (class, run) in self.state.runs_of(self.object) {
            let mut alike = old_runs.iter().filter(|it| it.0.id == class.id);
            let Some((_, before)) = alike.find(|it| it.1.method == run.method) else { continue };
            for property in &self.object.internals {
                // A run's variables are named after its state, and that after its class.
                let variable = property.name.strip_prefix(&*run.state);
                let variable = variable.filter(|it| it.is_empty() || it.starts_with('.'));
                let kept =
                    variable.and_then(|it| old.object.internal(&format!("{}{it}", before.state)));
                let Some(mut running) = kept.map(|kept| old.running(kept, names)) else { continue };
                if property.name == run.state {
                    let wait =
                        running["wait"].as_u64().and_then(|it| run.successor(before, it as u32));
                    running["wait"] = wait.unwrap_or(0).into();
                }
                let default = self.state.description.registry.default_of(&property.ty);
                let value = self.merge(&property.ty, &default, &running, [&Json::Null; 2]);
                changes.push((property, value));
            }
        }
        changes
    }

    /// Decides each element and field on its own. One that no longer fits stays `fresh`.
    fn merge(&self, ty: &Type, fresh: &Value, running: &Json, authored: [&Json; 2]) -> Value {
        let Value::List(items) = fresh else {
            let mut json = self.state.to_json(ty, fresh);
            merge_components(&mut json, running, authored);
            return self.state.value_from(ty, &json).unwrap_or_else(|_| fresh.clone());
        };
        let parts = self.state.parts(ty).into_iter().zip(items).enumerate();
        let merged = parts.map(|(index, (part, item))| {
            let [running, before, now] = [running, authored[0], authored[1]]
                .map(|whole| whole.get(index).or(whole.get(&part.name)));
            let authored = [before, now].map(|value| value.unwrap_or(&Json::Null));
            running.map_or(item.clone(), |running| self.merge(&part.ty, item, running, authored))
        });
        Value::List(merged.collect())
    }

    /// The value before `begin_play`. It is null where only the C++ compiler knows the default.
    fn authored(&self, property: &Property) -> Json {
        let registry = &self.state.description.registry;
        let mut overrides = self.authored.iter().flat_map(|object| &object.values);
        let value =
            overrides.find(|(name, _)| *name == property.name).map(|(_, value)| value.clone());
        let value = value.or_else(|| match (&property.id, registry.zero(&property.ty)) {
            (Some(_), _) => property.default.clone(),
            (None, Value::Vector2(_)) if property.name == "scale" => {
                Some(Value::Vector2([Fixed::ONE; 2]))
            }
            (None, _) if property.name == "scale" => Some(Value::Vector3([Fixed::ONE; 3])),
            (None, zero) => Some(zero),
        });
        value.map_or(Json::Null, |value| self.state.to_json(&property.ty, &value))
    }
}

/// Decides each component of a vector on its own. Indexing gives null for one that is absent.
fn merge_components(fresh: &mut Json, running: &Json, authored: [&Json; 2]) {
    match fresh {
        Json::Array(components) => {
            let carried = running.as_array().into_iter().flatten();
            for (index, (component, running)) in components.iter_mut().zip(carried).enumerate() {
                merge_components(component, running, authored.map(|value| &value[index]));
            }
        }
        _ if carries(running, authored[0], authored[1]) => *fresh = running.clone(),
        _ => {}
    }
}
