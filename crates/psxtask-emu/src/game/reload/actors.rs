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
    /// How many of its kind come earlier.
    Nth(Kind<'a>, usize),
}

/// A class, or for a spawned child its prefab's class and its name there.
type Kind<'a> = (Option<&'a Id>, Option<&'a str>);

impl<'a> ActorDiff<'a> {
    pub fn new(old: &'a State, new: &'a State) -> Self {
        let actors = |state: &'a State| {
            let mut counts = HashMap::new();
            state.actors.iter().map(move |actor| match actor.placement {
                Some(_) => (Identity::Placed(&actor.object.name), actor),
                None => (nth(state.kind(actor), &mut counts), actor),
            })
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
        let had_children: HashSet<_> = self.old.child_kinds().collect();
        let is_gone = |actor: &&&Actor| match (actor.placement, actor.spawned_child) {
            (Some(_), _) => was_placed.contains(&*actor.object.name),
            (_, Some(_)) => had_children.contains(&self.new.kind(actor)),
            _ => true,
        };
        let gone = self.only_new.iter().filter(is_gone);
        gone.map(|actor| Edit::Destroy(actor.object.address)).collect()
    }

    /// Spawns what the game had spawned, where the new build still can. A child that has outlived
    /// its owner comes with a new owner, which the next round destroys.
    pub fn spawned(&self) -> Vec<Edit> {
        let mut missing: HashMap<Kind, usize> = HashMap::new();
        let classes = self.new.description.prefabs.iter().map(|prefab| &prefab.class);
        let mut spawnable: HashMap<_, _> =
            classes.map(|class| (self.new.class_id(class), (class, 0))).collect();
        let has_children: HashSet<_> = self.new.child_kinds().collect();
        let mut edits = Vec::new();
        for actor in self.only_old.iter().filter(|actor| actor.placement.is_none()) {
            let kind = self.old.kind(actor);
            let wanted = *missing.entry(kind).and_modify(|count| *count += 1).or_insert(1);
            if let Some((class, made)) = spawnable.get_mut(&kind.0)
                && (kind.1.is_none() || has_children.contains(&kind))
                && *made < wanted
            {
                *made += 1;
                edits.push(Edit::Spawn { class_id: class_ref_id(class) });
            }
        }
        edits
    }

    /// Gives children the parents that they had, so that none is destroyed with the wrong one.
    pub fn regrouped(&self) -> Vec<Edit> {
        let is_child = |new: &Actor| self.new.authored(new).is_some_and(|actor| actor.is_child);
        let children = self.pairs.iter().filter(|(_, new)| is_child(new));
        let addresses: HashSet<_> = children.map(|(_, new)| new.object.address).collect();
        let mut edits = self.relations();
        edits.retain(|edit| matches!(edit, Edit::SetParent(it, _) if addresses.contains(it)));
        edits
    }

    /// Carries over which actors are active, and their parents and attachments.
    pub fn relations(&self) -> Vec<Edit> {
        let successors: HashMap<&str, &Object> =
            self.pairs.iter().map(|(old, new)| (&*old.object.name, &new.object)).collect();
        let successor = |name: &Option<String>| successors.get(name.as_deref()?).copied();
        let address = |name: &Option<String>| successor(name).map_or(0, |it| it.address);
        let differ = |old: &Option<String>, new: &Option<String>| {
            successor(old).map(|it| &it.name) != new.as_ref()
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
            if differ(&old.parent, &new.parent) && carries(&old.parent, &was.parent, &is.parent) {
                edits.push(Edit::SetParent(actor, address(&old.parent)));
            }
            if differ(&old.attached_to, &new.attached_to)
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
    let mut counts = HashMap::new();
    let kinds = actor.components.iter().map(|object| (state.class_id(&object.class), None));
    let identities = kinds.map(move |kind| nth(kind, &mut counts));
    let components = actor.components.iter().enumerate().map(move |(index, object)| Part {
        state,
        object,
        authored: authored.and_then(|actor| actor.components.get(index)),
    });
    let itself = Part { state, object: &actor.object, authored };
    std::iter::once((None, itself)).chain(identities.map(Some).zip(components))
}

fn nth<'a>(kind: Kind<'a>, counts: &mut HashMap<Kind<'a>, usize>) -> Identity<'a> {
    Identity::Nth(kind, *counts.entry(kind).and_modify(|count| *count += 1).or_default())
}

impl State {
    fn class_id(&self, class: &str) -> Option<&Id> {
        self.description.registry.class(class).map(|class| &class.id)
    }

    /// The kind of each of the description's spawned children.
    fn child_kinds(&self) -> impl Iterator<Item = Kind<'_>> {
        let children = self.description.spawned_children();
        children.map(|(prefab, child)| (self.class_id(&prefab.class), Some(child.name.as_str())))
    }

    fn kind(&self, actor: &Actor) -> Kind<'_> {
        let of_child = actor.spawned_child.and_then(|index| self.child_kinds().nth(index));
        of_child.unwrap_or_else(|| (self.class_id(&actor.object.class), None))
    }

    fn placed(&self) -> &[ObjectDescription] {
        let scene = self.description.scenes.iter().find(|scene| scene.name == self.scene);
        scene.map_or(&[], |scene| &scene.actors)
    }

    /// The scene's entry for an actor, or its prefab.
    fn authored(&self, actor: &Actor) -> Option<&ObjectDescription> {
        match (actor.placement, actor.spawned_child) {
            (Some(index), _) => self.placed().get(index),
            (_, Some(index)) => self.description.spawned_children().nth(index).map(|(_, it)| it),
            _ => self.description.prefabs.iter().find(|prefab| prefab.class == actor.object.class),
        }
    }
}
