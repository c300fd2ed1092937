//! Scenes as the console reads them. `epok/core/scene.hpp` describes the format.

use std::collections::{BTreeMap, BTreeSet};

use epok_model::{AssetKey, AssetKind, Name, Placement, Registry, class_ref_id};

use crate::references::{ActorGroup, references_in};
use crate::{Instance, PlacedActor, Scene};

macro_rules! steps {
    ($($name:ident),*) => {
        /// The opcodes of `epok::scene::Step`, which documents them. A test compiles assertions
        /// that the two have the same names and numbers.
        #[derive(Clone, Copy, Debug)]
        pub enum Step {
            $($name),*
        }

        impl Step {
            /// Every opcode.
            pub const ALL: &[Step] = &[$(Step::$name),*];
        }
    };
}

steps!(End, Actor, Component, Select, Set, Refer, Parent, Attach, Deactivate, Child, Bone);

/// No class has this id, so the table of prefabs uses it for the actors' names.
const NAMES_ID: u32 = 0;

/// Encodes a scene that was read without errors, with the prefabs of the classes that it `spawns`.
///
/// `spawned` has the prefabs of all scenes. `classes` is the console's class table, in sorted order.
pub fn encode(
    scene: &Scene,
    spawns: &BTreeSet<Name>,
    spawned: &BTreeMap<Name, Instance>,
    classes: &[Name],
    registry: &Registry,
) -> Vec<u8> {
    let mut writer = Writer { words: Vec::new(), classes, registry };
    let (mut prefabs, mut earlier_children) = (Vec::new(), 0);
    for (class, prefab) in spawned {
        let is_plain =
            prefab.values.is_empty() && prefab.components.is_empty() && prefab.children.is_empty();
        if spawns.contains(class) && !is_plain {
            prefabs.push((prefab, earlier_children));
        }
        earlier_children += prefab.children.len();
    }
    writer.words.push(prefabs.len() as u32 + 1);
    writer.words.extend(prefabs.iter().flat_map(|(prefab, _)| [class_ref_id(&prefab.class), 0]));
    writer.words.extend([NAMES_ID, 0]);
    let names_offset = writer.words.len() - 1;

    let group = ActorGroup::of_scene(scene.actors.iter().map(|actor| &actor.instance).collect());
    writer.program(&group, &scene.actors, Placement::Placed);

    for (index, (prefab, first)) in prefabs.into_iter().enumerate() {
        writer.words[2 + 2 * index] = writer.words.len() as u32;
        let placement = |child| Placement::SpawnedChild(first + child);
        writer.program(&ActorGroup::of_prefab(prefab), &prefab.children, placement);
    }
    writer.words[names_offset] = writer.words.len() as u32;
    let mut bytes: Vec<u8> = writer.words.into_iter().flat_map(u32::to_le_bytes).collect();
    bytes.extend(scene.actors.iter().flat_map(|actor| actor.instance.name.bytes().chain([0])));
    bytes.resize(bytes.len().next_multiple_of(4), 0);
    bytes
}

struct Writer<'a> {
    words: Vec<u32>,
    classes: &'a [Name],
    registry: &'a Registry,
}

impl Writer<'_> {
    /// `made` are the actors that the program makes: all of the group, or all but a spawned first.
    fn program(
        &mut self,
        group: &ActorGroup,
        made: &[PlacedActor],
        placement: impl Fn(usize) -> Placement,
    ) {
        let existing = group.actors.len() - made.len();
        let numbers = self.objects(group, existing);
        for (index, (actor, &number)) in made.iter().zip(&numbers[existing..]).enumerate() {
            let relations = [(Step::Parent, actor.parent), (Step::Attach, actor.attach)];
            let related = relations.into_iter().filter_map(|(step, to)| Some((step, numbers[to?])));
            let inactive = (!actor.active).then_some((Step::Deactivate, 0));
            let child = actor.is_child.then(|| (Step::Child, placement(index).child_number()));
            for (step, operand) in related.chain(inactive).chain(child) {
                self.step(Step::Select, number);
                self.step(step, operand);
            }
            // Attaching has selected it.
            if let Some((name, _)) = &actor.bone {
                self.step(Step::Bone, 0);
                self.words.push(AssetKey::new(AssetKind::Text, name).id().0);
            }
        }
        self.step(Step::End, 0);
    }

    /// Makes and fills in the objects, and gives each actor's number.
    fn objects(&mut self, group: &ActorGroup, existing: usize) -> Vec<usize> {
        let mut numbers = Vec::new();
        let mut count = 0;
        for actor in &group.actors {
            numbers.push(count);
            count += actor.objects().count();
        }
        self.words.push(count as u32);
        for (place, (actor, number)) in group.actors.iter().zip(&numbers).enumerate() {
            if place >= existing {
                self.make(Step::Actor, actor);
            }
            self.values(actor);
            let members = self.registry.component_members(&actor.class).len();
            for (index, component) in actor.components.iter().enumerate() {
                if index < members {
                    self.step(Step::Select, number + 1 + index);
                } else {
                    self.make(Step::Component, component);
                }
                self.values(component);
            }
        }
        self.references(group, &numbers);
        numbers
    }

    fn values(&mut self, object: &Instance) {
        for (&index, set) in &object.values {
            self.step(Step::Set, index.into());
            let bytes = self.registry.encode(&set.ty, &set.value);
            let word = |bytes: &[u8]| {
                bytes.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte))
            };
            self.words.extend(bytes.chunks(4).map(word));
        }
    }

    /// These come last, when every object has its handle.
    fn references(&mut self, group: &ActorGroup, numbers: &[usize]) {
        let registry = self.registry;
        for (from, actor) in group.actors.iter().enumerate() {
            for (place, object) in actor.objects().enumerate() {
                for (&index, set) in &object.values {
                    for reference in references_in(&set.ty, &set.value, registry) {
                        let target = group.resolve(from, &reference, registry);
                        let (to, to_place) = target.expect("reading checked every reference");
                        self.step(Step::Select, numbers[from] + place);
                        self.step(Step::Refer, index.into());
                        self.words.push((reference.offset << 16 | (numbers[to] + to_place)) as u32);
                    }
                }
            }
        }
    }

    fn make(&mut self, step: Step, object: &Instance) {
        let index = self.classes.binary_search(&object.class);
        self.step(step, index.expect("the class table lists every instance's class"));
    }

    fn step(&mut self, step: Step, operand: usize) {
        self.words.push((operand as u32) << 8 | step as u32);
    }
}
