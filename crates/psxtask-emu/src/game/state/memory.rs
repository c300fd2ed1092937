//! Reads the world from a copy of RAM, by the offsets of `epok::HostView` (drivers/debug/mailbox.cpp).

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use epok_model::{Description, Name, ObjectDescription, Type, Value, class_ref_id, script_name};

use super::{Actor, Object, Property, State};
use crate::Console;
use crate::core::RAM_SIZE;
use crate::game::mailbox::Status;

/// The console's handles cannot tell more objects apart, so a longer list is a loop.
const MOST_OBJECTS: usize = 4096;
const CORRUPT: &str = "the game's objects are corrupt";

/// The words of `epok::HostView`.
#[derive(Clone, Copy)]
enum View {
    Actors,
    ObjectClass,
    ObjectHandle,
    NextComponent,
    NextActor,
    Active,
    Placement,
    Parent,
    Attached,
    ClassParent,
    ClassId,
    ClassProperties,
    ClassFirstProperty,
}

impl State {
    pub(in crate::game) fn read(
        console: &mut Console,
        description: &Arc<Description>,
        &Status { world, view, .. }: &Status,
    ) -> Result<State> {
        let classes = description.classes.iter().map(|name| (class_ref_id(name), name)).collect();
        let reader = Reader { ram: console.read(0, RAM_SIZE)?, view, description, classes };
        let scene = description.scenes.get(reader.word(world + 4)? as usize).context(CORRUPT)?;
        let mut actors = reader.actors(&scene.actors)?;
        reader.read_values(&mut actors)?;
        let (frame, scene) = (reader.word(world)?, scene.name.clone());
        Ok(State { frame, scene, actors, description: description.clone() })
    }
}

struct Reader<'a> {
    ram: Vec<u8>,
    view: u32,
    description: &'a Description,
    classes: HashMap<u32, &'a Name>,
}

impl Reader<'_> {
    fn bytes(&self, address: u32, size: usize) -> Result<&[u8]> {
        let start = (address & 0x1fff_ffff) as usize;
        self.ram.get(start..start + size).context(CORRUPT)
    }

    fn word(&self, address: u32) -> Result<u32> {
        Ok(u32::from_le_bytes(self.bytes(address, 4)?.try_into()?))
    }

    fn view(&self, entry: View) -> Result<u32> {
        self.word(self.view + 4 * entry as u32)
    }

    /// The word that starts at a member. Callers narrow it to the member's own size.
    fn member(&self, object: u32, member: View) -> Result<u32> {
        self.word(object.wrapping_add(self.view(member)?))
    }

    fn list(&self, first: u32, link: View) -> Result<Vec<u32>> {
        let (mut items, mut item) = (Vec::new(), first);
        while item != 0 {
            ensure!(items.len() < MOST_OBJECTS, CORRUPT);
            items.push(item);
            item = self.member(item, link)?;
        }
        Ok(items)
    }

    /// The named objects, with no values yet.
    fn actors(&self, placed: &[ObjectDescription]) -> Result<Vec<Actor>> {
        let mut spawned: HashMap<Name, u32> = HashMap::new();
        let mut actors = Vec::new();
        for address in self.list(self.word(self.view(View::Actors)?)?, View::NextActor)? {
            let mut object = self.object(address)?;
            let placement = usize::from(self.member(address, View::Placement)? as u16);
            let declared = placed.get(placement);
            object.name = declared.map(|declared| declared.name.clone()).unwrap_or_else(|| {
                let count = spawned.entry(object.class.clone()).or_default();
                *count += 1;
                format!("{}#{count}", script_name(&object.class))
            });
            actors.push(Actor {
                components: self.components(&object)?,
                active: self.member(address, View::Active)? as u8 != 0,
                placement: declared.map(|_| placement),
                parent: None,
                attached_to: None,
                object,
            });
        }
        Ok(actors)
    }

    /// Components are named after their class, and numbered from the second of a class on.
    fn components(&self, owner: &Object) -> Result<Vec<Object>> {
        let mut components: Vec<Object> = Vec::new();
        for &address in &self.list(owner.address, View::NextComponent)?[1..] {
            let mut component = self.object(address)?;
            let class = component.class.rsplit("::").next().unwrap_or_default();
            component.name = match components.iter().filter(|c| c.class == component.class).count()
            {
                0 => format!("{}/{class}", owner.name),
                earlier => format!("{}/{class}#{}", owner.name, earlier + 1),
            };
            components.push(component);
        }
        Ok(components)
    }

    fn object(&self, address: u32) -> Result<Object> {
        let id = self.member(self.member(address, View::ObjectClass)?, View::ClassId)?;
        let class = (*self.classes.get(&id).context(CORRUPT)?).clone();
        let handle = self.member(address, View::ObjectHandle)?;
        Ok(Object { name: String::new(), class, properties: Vec::new(), address, handle })
    }

    /// Fills in all that may refer to other objects.
    fn read_values(&self, actors: &mut [Actor]) -> Result<()> {
        let objects = actors.iter().flat_map(Actor::objects);
        let names: HashMap<u32, String> = objects.map(|o| (o.handle, o.name.clone())).collect();
        let assets: HashMap<_, _> = self.description.assets.iter().map(|a| (a.id().0, a)).collect();
        let resolve = |ty: &Type, word: u32| {
            let value = match ty {
                Type::Ref(_) => names.get(&word).cloned().map(Value::Object),
                Type::Asset(_) => assets.get(&word).map(|&asset| Value::Asset(asset.clone())),
                _ => self.class_named_by(word).map(Value::Class),
            };
            value.unwrap_or(Value::Null)
        };
        for actor in actors {
            let address = actor.object.address;
            actor.parent = match self.member(address, View::Parent)? {
                0 => None,
                parent => names.get(&self.member(parent, View::ObjectHandle)?).cloned(),
            };
            actor.attached_to = names.get(&self.member(address, View::Attached)?).cloned();
            for object in std::iter::once(&mut actor.object).chain(&mut actor.components) {
                object.properties = self.properties(object, &resolve)?;
            }
        }
        Ok(())
    }

    fn class_named_by(&self, id: u32) -> Option<Name> {
        let mut names = self.description.registry.classes().map(|class| &class.name);
        self.classes
            .get(&id)
            .copied()
            .or_else(|| names.find(|name| class_ref_id(name) == id))
            .cloned()
    }

    fn properties(
        &self,
        object: &Object,
        resolve: &dyn Fn(&Type, u32) -> Value,
    ) -> Result<Vec<Property>> {
        let registry = &self.description.registry;
        let lineage =
            self.list(self.member(object.address, View::ObjectClass)?, View::ClassParent)?;
        let mut properties = Vec::new();
        for slot in registry.layout(&object.class) {
            let address = object.address + self.offset_of(&lineage, slot.index)?;
            let bytes = self.bytes(address, registry.size_of(&slot.ty))?;
            let value = registry.decode(&slot.ty, bytes, resolve);
            let id = slot.property.map(|property| property.id.clone());
            properties.push(Property { name: slot.name, id, ty: slot.ty, value, address });
        }
        Ok(properties)
    }

    /// As `ClassInfo::property` finds it: in the nearest class whose part starts early enough.
    fn offset_of(&self, lineage: &[u32], index: u16) -> Result<u32> {
        for &class in lineage {
            let first = self.member(class, View::ClassFirstProperty)? as u16;
            if let Some(own) = index.checked_sub(first) {
                let table = self.member(class, View::ClassProperties)?;
                return Ok(self.word(table.wrapping_add(4 * u32::from(own)))? & 0xffff);
            }
        }
        anyhow::bail!(CORRUPT)
    }
}
