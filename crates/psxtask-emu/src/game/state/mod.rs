//! A game's world at one moment, with names in place of the console's numbers.

mod difference;
mod json;
mod memory;
mod names;
mod path;
mod raw;
mod services;
mod store;
mod texts;
mod waits;

use std::sync::Arc;

use anyhow::{Result, anyhow};
use epok_model::{Description, Id, Name, Type, Value, closest, script_name};
use serde_json::Value as Json;

pub use self::difference::Difference;
pub(super) use self::memory::Memory;
pub use self::names::HashedName;
pub use self::services::{Listener, Services, Timer};
use self::texts::Texts;
pub use self::waits::Wait;

/// The actors in play.
#[derive(Clone)]
pub struct State {
    /// The ticks run so far.
    pub frame: u32,
    /// The scene's name.
    pub scene: String,
    /// What `epok.time.set_paused` last set.
    pub paused: bool,
    /// The values of `epok.store`, as `--dump-state` shows them.
    pub store: Vec<(HashedName, Json)>,
    /// In scene order, then in spawn order.
    pub actors: Vec<Actor>,
    pub(super) description: Arc<Description>,
    texts: Texts,
}

/// An actor with its components.
#[derive(Clone, Debug)]
pub struct Actor {
    /// The actor itself. Spawned actors are numbered within their class, as `Bullet#1`, and their
    /// children are named after them, as `Hero#1.sword`.
    pub object: Object,
    /// What `set_active` last set.
    pub active: bool,
    /// Its index in the scene's description, unless it was spawned.
    pub placement: Option<usize>,
    /// If it was spawned as a prefab's child, its index in [`Description::spawned_children`].
    pub spawned_child: Option<usize>,
    /// The logical parent's name.
    pub parent: Option<String>,
    /// The name of the actor that the transform is relative to.
    pub attached_to: Option<String>,
    /// Each is named `actor/component`.
    pub components: Vec<Object>,
}

/// An actor or a component.
#[derive(Clone, Debug)]
pub struct Object {
    /// What references to it are shown as.
    pub name: String,
    /// Its class's key in the registry.
    pub class: Name,
    /// The property layout: the transform or rect, then the properties.
    pub properties: Vec<Property>,
    /// Its timers, its listeners and its waits.
    pub services: Services,
    /// The properties that hold the runs of its async methods.
    pub(super) internals: Vec<Property>,
    pub(super) address: u32,
    pub(super) handle: u32,
}

/// One value of an object.
#[derive(Clone, Debug)]
pub struct Property {
    /// As scripts write it.
    pub name: Name,
    /// `None` for the transform and the rect.
    pub id: Option<Id>,
    /// Its type.
    pub ty: Type,
    /// Its value.
    pub value: Value,
    pub(super) default: Option<Value>,
    pub(super) address: u32,
}

impl Actor {
    /// The actor itself, then its components.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        std::iter::once(&self.object).chain(&self.components)
    }

    fn objects_mut(&mut self) -> impl Iterator<Item = &mut Object> {
        std::iter::once(&mut self.object).chain(&mut self.components)
    }
}

impl State {
    /// Every actor and component.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.actors.iter().flat_map(Actor::objects)
    }

    /// The object named `actor` or `actor/component`.
    pub fn object(&self, name: &str) -> Result<&Object> {
        self.objects().find(|object| object.name == name).ok_or_else(|| {
            let names = self.objects().map(|object| &object.name);
            unknown(format!("the scene `{}` has no `{name}`", self.scene), name, names)
        })
    }

    /// The value of this name in `epok.store`.
    pub fn stored(&self, name: &str) -> Option<&Json> {
        self.store.iter().find(|(key, _)| key.is(name)).map(|(_, value)| value)
    }

    /// The actors of a class or its subclasses.
    pub fn actors_of(&self, class: &str) -> Result<Vec<&Actor>> {
        let registry = &self.description.registry;
        let Some(base) = registry.find_class(class) else {
            let names = registry.classes().map(|class| script_name(&class.name));
            return Err(unknown(format!("the game has no class `{class}`"), class, names));
        };
        Ok(self
            .actors
            .iter()
            .filter(|actor| registry.is_a(&actor.object.class, &base.name))
            .collect())
    }
}

fn unknown(
    message: String,
    written: &str,
    known: impl IntoIterator<Item: AsRef<str>>,
) -> anyhow::Error {
    match closest(written, known) {
        Some(name) => anyhow!("{message}; did you mean `{name}`?"),
        None => anyhow!(message),
    }
}
