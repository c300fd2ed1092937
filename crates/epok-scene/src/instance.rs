//! An actor or a component with the values that files give it.

use std::collections::BTreeMap;

use epok_model::{Diagnostic, Intrinsic, Location, Name, Slot, Type, Value, script_name};
use serde::{Deserialize, Serialize};

use crate::references::OWNER;
use crate::{Context, Node, PlacedActor};

/// The keys of any table that describes an actor, beside those of its transform or rect.
pub const ACTOR_KEYS: [&str; 10] = [
    "name",
    "class",
    "active",
    "parent",
    "attach",
    "bone",
    "inside",
    "properties",
    "component",
    "child",
];

/// The keys of an actor's table that set its transform or rect.
pub(crate) fn place_keys() -> [&'static str; Intrinsic::ALL.len()] {
    Intrinsic::ALL.map(Intrinsic::name)
}

/// An actor or a component as it is before `begin_play`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Instance {
    pub name: String,
    pub class: Name,
    pub location: Location,
    /// The values that differ from the class's own, by their index in its layout.
    pub values: BTreeMap<u16, Override>,
    /// The members of the class first, then those that files add.
    pub components: Vec<Instance>,
    /// A prefab's children, and theirs. Their relatives are indices into [`Instance::actors`]. In
    /// a scene this is empty, since there they are actors like any other.
    pub children: Vec<PlacedActor>,
}

/// A value that a scene or a prefab sets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Override {
    pub name: Name,
    pub ty: Type,
    pub value: Value,
    pub location: Location,
}

impl Instance {
    /// The instance itself, then its components.
    pub fn objects(&self) -> impl Iterator<Item = &Instance> {
        std::iter::once(self).chain(&self.components)
    }

    /// The instance itself, then its children.
    pub fn actors(&self) -> impl Iterator<Item = &Instance> {
        std::iter::once(self).chain(self.children.iter().map(|child| &child.instance))
    }

    /// What a prefab's children call the one of [`Instance::actors`] at this index.
    pub fn name_of(&self, index: usize) -> &str {
        index.checked_sub(1).map_or(OWNER, |child| &self.children[child].instance.name)
    }

    pub(crate) fn set(&mut self, slot: &Slot, value: Value, location: &Location) {
        let (name, ty, location) = (slot.name.clone(), slot.ty.clone(), location.clone());
        self.values.insert(slot.index, Override { name, ty, value, location });
    }

    /// Takes the transform, rect and `properties` of `table`.
    pub(crate) fn apply_values(&mut self, table: &Node, context: &Context) {
        if context.is_incomplete(&self.class) {
            return;
        }
        let layout = context.registry.layout(&self.class);
        for (key, node) in place_keys().into_iter().filter_map(|key| Some((key, table.get(key)?))) {
            let slot = self.place(&layout, key, node);
            self.assign(slot, node, context);
        }
        let Some(properties) = table.get("properties") else { return };
        let mut seen = Vec::new();
        for (name, key, node) in context.keep(properties.entries()).into_iter().flatten() {
            let slot = self.property(&layout, name, key).and_then(|slot| {
                if seen.contains(&slot.index) {
                    return Err(key
                        .error(format!("{} is set twice, once by its id", slot.name))
                        .hint("remove one of them"));
                }
                seen.push(slot.index);
                Ok(slot)
            });
            self.assign(slot, node, context);
        }
    }

    pub(crate) fn assign(
        &mut self,
        slot: Result<&Slot, Diagnostic>,
        node: &Node,
        context: &Context,
    ) {
        let Some(slot) = context.keep(slot) else { return };
        let explain = |error: Diagnostic| {
            error.hint(format!("{} is {}", slot.name, context.registry.type_name(&slot.ty)))
        };
        if let Some(value) = context.keep(context.value(node, &slot.ty).map_err(explain)) {
            self.set(slot, value, &node.location);
        }
    }

    fn place<'s, 'r>(
        &self,
        layout: &'s [Slot<'r>],
        key: &str,
        node: &Node,
    ) -> Result<&'s Slot<'r>, Diagnostic> {
        let places = || layout.iter().filter(|slot| slot.property.is_none());
        places().find(|slot| slot.name == key).ok_or_else(|| {
            let error = node.error(format!("{} has no {key}", script_name(&self.class)));
            match places().map(|slot| slot.name.as_str()).collect::<Vec<_>>().join(", ") {
                names if names.is_empty() => error.hint("it has no place in space"),
                names => error.hint(format!("it has {names}")),
            }
        })
    }

    pub(crate) fn property<'s, 'r>(
        &self,
        layout: &'s [Slot<'r>],
        name: &str,
        key: &Node,
    ) -> Result<&'s Slot<'r>, Diagnostic> {
        let class = script_name(&self.class);
        let properties = || layout.iter().filter_map(|slot| Some((slot, slot.property?)));
        match properties().find(|(_, p)| p.name == name || p.id.as_str().eq_ignore_ascii_case(name))
        {
            Some((slot, property)) if property.editable => Ok(slot),
            Some((_, property)) => Err(key
                .error(format!("{class}.{} is hidden, so it cannot be set here", property.name))
                .hint(format!("it is declared at {}", property.location))),
            None if Intrinsic::from_name(name).is_some() => Err(key
                .error(format!("{name} is not a property"))
                .hint(format!("write `{name} = ...` beside `properties`, not inside it"))),
            None => Err(key
                .error(format!("{class} has no property {name}"))
                .suggest(name, properties().map(|(slot, _)| &slot.name))),
        }
    }
}
