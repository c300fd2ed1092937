//! Reading and writing one value by name, such as `position.x` of `hero`.

use anyhow::Result;
use epok_model::{Type, Value};
use serde_json::Value as Json;

use super::{State, unknown};
use crate::Session;

/// A vector's component, an array's element or a record's field.
pub(in crate::game) struct Part {
    pub name: String,
    pub offset: u32,
    pub ty: Type,
}

impl Session {
    /// Sets what [`State::get`] reads. The game must be at rest.
    pub fn set_property(&mut self, object: &str, path: &str, value: &Json) -> Result<()> {
        let state = self.state()?;
        let (ty, _, address) = state.locate(object, path)?;
        let value = state.value_from(&ty, value)?;
        self.console().write(address, &state.encode(&ty, &value))?;
        self.add_texts([&value])
    }
}

impl State {
    /// A value of `actor` or `actor/component`, as `--dump-state` shows it. The path is a property
    /// and any parts of it: `score`, `position.x`, `slots.1.count`. Arrays count from 1.
    pub fn get(&self, object: &str, path: &str) -> Result<Json> {
        let (ty, value, _) = self.locate(object, path)?;
        Ok(self.to_json(&ty, &value))
    }

    /// A value's bytes, with the handles of the objects that it names.
    pub(in crate::game) fn encode(&self, ty: &Type, value: &Value) -> Vec<u8> {
        let mut bytes = self.description.registry.encode(ty, value);
        match value {
            Value::Object(name) => {
                bytes = self.object(name).map_or(0, |object| object.handle).to_le_bytes().into();
            }
            Value::List(items) => {
                for (part, item) in self.parts(ty).iter().zip(items) {
                    let item = self.encode(&part.ty, item);
                    bytes[part.offset as usize..][..item.len()].copy_from_slice(&item);
                }
            }
            _ => {}
        }
        bytes
    }

    pub(in crate::game) fn parts(&self, ty: &Type) -> Vec<Part> {
        let registry = &self.description.registry;
        if let Some(length) = ty.vector_len() {
            let axes = (0..).step_by(4).zip(&["x", "y", "z"][..length]);
            return axes
                .map(|(offset, &name)| Part { name: name.into(), offset, ty: Type::Fixed })
                .collect();
        }
        let record = if let Type::Record(name) = ty { registry.record(name) } else { None };
        let part = |(index, (offset, ty)): (usize, (usize, &Type))| Part {
            name: record.map_or((index + 1).to_string(), |r| r.fields[index].name.to_string()),
            offset: offset as u32,
            ty: ty.clone(),
        };
        registry.parts(ty).into_iter().enumerate().map(part).collect()
    }

    pub(super) fn locate(&self, object: &str, path: &str) -> Result<(Type, Value, u32)> {
        let properties = &self.object(object)?.properties;
        let mut steps = path.split('.');
        let first = steps.next().unwrap_or_default();
        let Some(property) = properties.iter().find(|property| property.name == first) else {
            let names = properties.iter().map(|property| &property.name);
            return Err(unknown(format!("`{object}` has no property `{first}`"), first, names));
        };
        let (mut ty, mut value) = (property.ty.clone(), property.value.clone());
        let mut address = property.address;
        for step in steps {
            let mut parts = self.parts(&ty);
            let Some(index) = parts.iter().position(|part| part.name == step) else {
                let names = parts.iter().map(|part| &part.name);
                return Err(unknown(
                    format!("`{path}` of `{object}` has no `{step}`"),
                    step,
                    names,
                ));
            };
            value = match value {
                Value::Vector2(components) => Value::Fixed(components[index]),
                Value::Vector3(components) => Value::Fixed(components[index]),
                Value::List(mut items) => items.swap_remove(index),
                _ => unreachable!("only vectors and lists have parts"),
            };
            address += parts[index].offset;
            ty = parts.swap_remove(index).ty;
        }
        Ok((ty, value, address))
    }
}
