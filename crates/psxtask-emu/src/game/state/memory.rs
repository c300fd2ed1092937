//! Reads the world from a copy of RAM, by the offsets of `epok::HostView`.

use std::collections::{HashMap, HashSet};
use std::mem::offset_of;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use epok_model::{
    Description, Name, ObjectDescription, Placement, Type, Value, class_ref_id, script_name,
};

use super::names::Names;
use super::texts::Texts;
use super::{Actor, Object, Property, Services, State, services, store};
use crate::core::RAM_SIZE;
use crate::game::mailbox::Status;
use crate::layout::{HostView, PropertyInfo, World, field};
use crate::{Console, Program};

/// The console's handles cannot tell more objects apart, so a longer list is a loop.
const MAX_OBJECTS: usize = 4096;
const CORRUPT: &str = "the game's objects are corrupt";

/// The words of `epok::HostView`, by their offset.
#[derive(Clone, Copy)]
#[repr(usize)]
enum View {
    Actors = offset_of!(HostView, actors),
    ObjectClass = offset_of!(HostView, object_class),
    ObjectHandle = offset_of!(HostView, object_handle),
    NextComponent = offset_of!(HostView, next_component),
    NextActor = offset_of!(HostView, next_actor),
    Active = offset_of!(HostView, active),
    Placement = offset_of!(HostView, placement),
    Parent = offset_of!(HostView, parent),
    Attached = offset_of!(HostView, attached),
    ClassParent = offset_of!(HostView, class_parent),
    ClassId = offset_of!(HostView, class_id),
    ClassProperties = offset_of!(HostView, class_properties),
    ClassFirstProperty = offset_of!(HostView, class_first_property),
}

impl State {
    pub(in crate::game) fn read(
        memory: &Memory,
        program: &Program,
        description: &Arc<Description>,
    ) -> Result<State> {
        let classes = description.classes.iter().map(|name| (class_ref_id(name), name)).collect();
        let texts = Texts::read(memory, program)?;
        let reader = Reader { memory, description, classes, texts: &texts };
        let scene = memory.word(field!(memory.world, World, scene))?;
        let scene = description.scenes.get(scene as usize).context(CORRUPT)?;
        let mut actors = reader.actors(&scene.actors)?;
        reader.read_values(&mut actors)?;
        let names = Names::read(memory, program, &description.registry)?;
        services::read(memory, program, &names, actors.iter_mut().flat_map(Actor::objects_mut))?;
        let mut state = State {
            frame: memory.word(field!(memory.world, World, ticks))?,
            scene: scene.name.clone(),
            paused: memory.bytes(field!(memory.world, World, pause_wanted), 1)? != [0],
            store: store::read(memory, program, &names)?,
            actors,
            description: description.clone(),
            texts,
        };
        let waits: Vec<_> = state.objects().map(|object| state.waits_of(object, &names)).collect();
        for (object, waits) in state.actors.iter_mut().flat_map(Actor::objects_mut).zip(waits) {
            object.services.waits = waits;
        }
        Ok(state)
    }
}

/// A game's RAM at one moment.
pub(in crate::game) struct Memory {
    ram: Vec<u8>,
    world: u32,
    view: u32,
    /// The first of some actors that are not in play yet, and are to be read too.
    pub first_queued: u32,
}

impl Memory {
    pub fn read(console: &mut Console, &Status { world, view, .. }: &Status) -> Result<Memory> {
        Ok(Memory { ram: console.read(0, RAM_SIZE)?, world, view, first_queued: 0 })
    }

    pub fn bytes(&self, address: u32, size: usize) -> Result<&[u8]> {
        let start = (address & 0x1fff_ffff) as usize;
        self.ram.get(start..start + size).context(CORRUPT)
    }

    pub fn word(&self, address: u32) -> Result<u32> {
        Ok(u32::from_le_bytes(self.bytes(address, 4)?.try_into()?))
    }

    /// The id in the `epok::ClassInfo` at this address.
    pub fn class_id(&self, class: u32) -> Result<u32> {
        self.member(class, View::ClassId)
    }

    fn view(&self, entry: View) -> Result<u32> {
        self.word(self.view + entry as u32)
    }

    /// The word that starts at a member. Callers narrow it to the member's own size.
    fn member(&self, object: u32, member: View) -> Result<u32> {
        self.word(object.wrapping_add(self.view(member)?))
    }

    fn list(&self, first: u32, link: View) -> Result<Vec<u32>> {
        let (mut items, mut item) = (Vec::new(), first);
        while item != 0 {
            ensure!(items.len() < MAX_OBJECTS, CORRUPT);
            items.push(item);
            item = self.member(item, link)?;
        }
        Ok(items)
    }
}

struct Reader<'a> {
    memory: &'a Memory,
    description: &'a Description,
    classes: HashMap<u32, &'a Name>,
    texts: &'a Texts,
}

impl Reader<'_> {
    /// The named objects, with no values yet.
    fn actors(&self, placed: &[ObjectDescription]) -> Result<Vec<Actor>> {
        let mut spawned: HashMap<Name, u32> = HashMap::new();
        let taken: HashSet<&str> = placed.iter().map(|actor| actor.name.as_str()).collect();
        let children: Vec<_> = self.description.spawned_children().collect();
        let mut actors: Vec<Actor> = Vec::new();
        let in_play = self.memory.word(self.memory.view(View::Actors)?)?;
        let list = |first| self.memory.list(first, View::NextActor);
        for address in [list(in_play)?, list(self.memory.first_queued)?].concat() {
            let mut object = self.object(address)?;
            let number = self.memory.member(address, View::Placement)? as u16;
            let (placement, spawned_child) = match Placement::from_number(number) {
                Some(Placement::Placed(index)) if index < placed.len() => (Some(index), None),
                Some(Placement::SpawnedChild(index)) if index < children.len() => {
                    (None, Some(index))
                }
                _ => (None, None),
            };
            let declared = match spawned_child {
                Some(index) => self.child_name(address, children[index].1, &actors)?,
                None => placement.map(|index| placed[index].name.clone()),
            };
            object.name = declared.unwrap_or_else(|| {
                let count = spawned.entry(object.class.clone()).or_default();
                // An unnamed actor of the scene has a name of the same form.
                loop {
                    *count += 1;
                    let name = format!("{}#{count}", script_name(&object.class));
                    if !taken.contains(name.as_str()) {
                        break name;
                    }
                }
            });
            actors.push(Actor {
                components: self.components(&object)?,
                active: self.memory.member(address, View::Active)? as u8 != 0,
                placement,
                spawned_child,
                parent: None,
                attached_to: None,
                object,
            });
        }
        Ok(actors)
    }

    /// `None` for a child that has broken off. Parents are made first, so they are `earlier`.
    fn child_name(
        &self,
        address: u32,
        child: &ObjectDescription,
        earlier: &[Actor],
    ) -> Result<Option<String>> {
        let parent = self.memory.member(address, View::Parent)?;
        let parent = earlier.iter().rfind(|actor| actor.object.address == parent);
        let own_name = child.name.rsplit('.').next().unwrap_or_default();
        let name = parent.map(|parent| format!("{}.{own_name}", parent.object.name));
        Ok(name.filter(|name| earlier.iter().all(|actor| actor.object.name != *name)))
    }

    /// Components are named after their class, and numbered from the second of a class on.
    fn components(&self, owner: &Object) -> Result<Vec<Object>> {
        let mut components: Vec<Object> = Vec::new();
        for &address in &self.memory.list(owner.address, View::NextComponent)?[1..] {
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
        let id =
            self.memory.member(self.memory.member(address, View::ObjectClass)?, View::ClassId)?;
        let class = (*self.classes.get(&id).context(CORRUPT)?).clone();
        let handle = self.memory.member(address, View::ObjectHandle)?;
        let (properties, internals, services) = (Vec::new(), Vec::new(), Services::default());
        Ok(Object { name: String::new(), class, properties, services, internals, address, handle })
    }

    /// Fills in all that may refer to other objects.
    fn read_values(&self, actors: &mut [Actor]) -> Result<()> {
        let objects = actors.iter().flat_map(Actor::objects);
        let names: HashMap<u32, String> = objects.map(|o| (o.handle, o.name.clone())).collect();
        let assets: HashMap<_, _> = self.description.assets.iter().map(|a| (a.id().0, a)).collect();
        let resolve = |ty: &Type, word: u32| {
            let value = match ty {
                Type::Ref(_) => names.get(&word).cloned().map(Value::Object),
                Type::Asset(_) => {
                    assets.get(&word).copied().or(self.texts.get(word)).cloned().map(Value::Asset)
                }
                _ => self.class_named_by(word).map(Value::Class),
            };
            value.unwrap_or(Value::Null)
        };
        for actor in actors {
            let address = actor.object.address;
            actor.parent = match self.memory.member(address, View::Parent)? {
                0 => None,
                parent => names.get(&self.memory.member(parent, View::ObjectHandle)?).cloned(),
            };
            actor.attached_to = names.get(&self.memory.member(address, View::Attached)?).cloned();
            for object in actor.objects_mut() {
                self.read_properties(object, &resolve)?;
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

    fn read_properties(
        &self,
        object: &mut Object,
        resolve: &dyn Fn(&Type, u32) -> Value,
    ) -> Result<()> {
        let registry = &self.description.registry;
        let lineage = self
            .memory
            .list(self.memory.member(object.address, View::ObjectClass)?, View::ClassParent)?;
        for slot in registry.layout(&object.class) {
            let address = object.address + self.offset_of(&lineage, slot.index)?;
            let bytes = self.memory.bytes(address, registry.size_of(&slot.ty))?;
            let value = registry.decode(&slot.ty, bytes, resolve);
            let id = slot.property.map(|property| property.id.clone());
            let default = slot.property.and_then(|property| property.default.clone());
            let is_internal = slot.is_internal();
            let list = if is_internal { &mut object.internals } else { &mut object.properties };
            list.push(Property { name: slot.name, id, ty: slot.ty, value, default, address });
        }
        Ok(())
    }

    /// As `ClassInfo::property` finds it: in the nearest class whose part starts early enough.
    fn offset_of(&self, lineage: &[u32], index: u16) -> Result<u32> {
        for &class in lineage {
            let first = self.memory.member(class, View::ClassFirstProperty)? as u16;
            if let Some(own) = index.checked_sub(first) {
                let table = self.memory.member(class, View::ClassProperties)?;
                let entry = table.wrapping_add(size_of::<PropertyInfo>() as u32 * u32::from(own));
                return Ok(self.memory.word(field!(entry, PropertyInfo, offset))? & 0xffff);
            }
        }
        anyhow::bail!(CORRUPT)
    }
}
