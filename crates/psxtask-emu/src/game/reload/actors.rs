//! Which object of the new game takes the place of which in the old one.

use std::collections::{HashMap, HashSet};

use epok_model::{Id, ObjectDescription, class_ref_id};

use super::carries;
use crate::game::mailbox::Edit;
use crate::game::{Actor, Object, State};

/// The old and the new world, with their actors paired.
pub struct ActorDiff<'a> {
    old: &'a State,
    new: &'a State,
    pairs: Vec<(&'a Actor, &'a Actor)>,
    only_old: Vec<&'a Actor>,
    only_new: Vec<&'a Actor>,
}

/// An actor or one of its components, with what the files give it.
pub struct Part<'a> {
    pub state: &'a State,
    pub object: &'a Object,
    pub authored: Option<&'a ObjectDescription>,
}

/// What tells an object from its neighbours, in every build.
#[derive(PartialEq, Eq, Hash)]
enum Identity<'a> {
    Placed(&'a str),
    /// The class, and how many of it come earlier.
    Nth(Option<&'a Id>, usize),
}

impl<'a> ActorDiff<'a> {
    pub fn new(old: &'a State, new: &'a State) -> Self {
        let actors = |state: &'a State| {
            let objects = state.actors.iter().map(|a| (&a.object, a.placement.is_some()));
            identities(state, objects).zip(&state.actors)
        };
        let mut unpaired: HashMap<Identity, &Actor> = actors(new).collect();
        let (mut pairs, mut only_old) = (Vec::new(), Vec::new());
        for (identity, actor) in actors(old) {
            match unpaired.remove(&identity) {
                Some(successor) => pairs.push((actor, successor)),
                None => only_old.push(actor),
            }
        }
        let only_new = actors(new).filter_map(|(identity, _)| unpaired.remove(&identity)).collect();
        ActorDiff { old, new, pairs, only_old, only_new }
    }

    /// Each old actor and component that has a successor, with that successor.
    pub fn objects(&self) -> Vec<(Part<'a>, Part<'a>)> {
        let mut objects = Vec::new();
        for &(old, new) in &self.pairs {
            let mut successors: HashMap<_, _> = parts(self.new, new).collect();
            let pair = |(identity, old)| Some((old, successors.remove(&identity)?));
            objects.extend(parts(self.old, old).filter_map(pair));
        }
        objects
    }

    /// Destroys what the game had destroyed. An actor that the edit has just placed stays.
    pub fn destroyed(&self) -> Vec<Edit> {
        let was_placed: HashSet<&str> = self.old.placed().iter().map(|a| a.name.as_str()).collect();
        let is_gone =
            |actor: &&&Actor| actor.placement.is_none() || was_placed.contains(&*actor.object.name);
        let gone = self.only_new.iter().filter(is_gone);
        gone.map(|actor| Edit::Destroy(actor.object.address)).collect()
    }

    /// Spawns what the game had spawned, where the new build still can.
    pub fn spawned(&self) -> Vec<Edit> {
        let classes = self.new.description.prefabs.iter().map(|prefab| &prefab.class);
        let spawnable: HashMap<_, _> =
            classes.map(|class| (self.new.class_id(class), class)).collect();
        let spawned = self.only_old.iter().filter(|actor| actor.placement.is_none());
        let classes =
            spawned.filter_map(|actor| spawnable.get(&self.old.class_id(&actor.object.class)));
        classes.map(|class| Edit::Spawn { class_id: class_ref_id(class) }).collect()
    }

    /// Carries over which actors are active, and their parents and attachments.
    pub fn relations(&self) -> Vec<Edit> {
        let successors: HashMap<&str, u32> =
            self.pairs.iter().map(|(old, new)| (&*old.object.name, new.object.address)).collect();
        let address = |name: &Option<String>| {
            name.as_deref().and_then(|name| successors.get(name)).map_or(0, |a| *a)
        };
        let mut edits = Vec::new();
        for &(old, new) in &self.pairs {
            let (Some(was), Some(is)) = (self.old.authored(old), self.new.authored(new)) else {
                continue;
            };
            let actor = new.object.address;
            if old.active != new.active && carries(&!old.active, &was.inactive, &is.inactive) {
                edits.push(Edit::SetActive(actor, old.active));
            }
            if old.parent != new.parent && carries(&old.parent, &was.parent, &is.parent) {
                edits.push(Edit::SetParent(actor, address(&old.parent)));
            }
            if old.attached_to != new.attached_to
                && carries(&old.attached_to, &was.attach, &is.attach)
            {
                edits.push(Edit::Attach(actor, address(&old.attached_to)));
            }
        }
        edits
    }
}

/// An actor's objects. The actor has no identity among them, since a scene may change its class.
fn parts<'a>(
    state: &'a State,
    actor: &'a Actor,
) -> impl Iterator<Item = (Option<Identity<'a>>, Part<'a>)> {
    let authored = state.authored(actor);
    let identities = identities(state, actor.components.iter().map(|object| (object, false)));
    let components = actor.components.iter().enumerate().map(move |(index, object)| Part {
        state,
        object,
        authored: authored.and_then(|actor| actor.components.get(index)),
    });
    let itself = Part { state, object: &actor.object, authored };
    std::iter::once((None, itself)).chain(identities.map(Some).zip(components))
}

/// `objects` says of each whether a scene placed it.
fn identities<'a>(
    state: &'a State,
    objects: impl Iterator<Item = (&'a Object, bool)>,
) -> impl Iterator<Item = Identity<'a>> {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    objects.map(move |(object, is_placed)| {
        if is_placed {
            return Identity::Placed(&object.name);
        }
        let count = counts.entry(&object.class).and_modify(|count| *count += 1).or_default();
        Identity::Nth(state.class_id(&object.class), *count)
    })
}

impl State {
    fn class_id(&self, class: &str) -> Option<&Id> {
        self.description.registry.class(class).map(|class| &class.id)
    }

    fn placed(&self) -> &[ObjectDescription] {
        let scene = self.description.scenes.iter().find(|scene| scene.name == self.scene);
        scene.map_or(&[], |scene| &scene.actors)
    }

    /// The scene's entry for an actor, or its prefab.
    fn authored(&self, actor: &Actor) -> Option<&ObjectDescription> {
        match actor.placement {
            Some(index) => self.placed().get(index),
            None => {
                self.description.prefabs.iter().find(|prefab| prefab.class == actor.object.class)
            }
        }
    }
}
