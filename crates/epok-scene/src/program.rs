//! Scenes as the console reads them. `epok/core/scene.hpp` describes the format.

use epok_model::{Name, Registry, class_ref_id};

use crate::references::{ActorGroup, references_in};
use crate::{Instance, Scene};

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

steps!(End, Actor, Component, Select, Set, Refer, Parent, Attach, Deactivate);

/// Encodes a scene that was read without errors, with the prefabs of what it can spawn.
///
/// `classes` is the console's class table, in sorted order.
pub fn encode(
    scene: &Scene,
    spawned: &[&Instance],
    classes: &[Name],
    registry: &Registry,
) -> Vec<u8> {
    let mut writer = Writer { words: Vec::new(), classes, registry };
    let is_plain = |prefab: &&Instance| prefab.values.is_empty() && prefab.components.is_empty();
    let prefabs: Vec<_> = spawned.iter().copied().filter(|prefab| !is_plain(prefab)).collect();
    writer.words.push(prefabs.len() as u32);
    writer.words.extend(prefabs.iter().flat_map(|prefab| [class_ref_id(&prefab.class), 0]));

    let group = ActorGroup::of_scene(scene.actors.iter().map(|actor| &actor.instance).collect());
    let numbers = writer.objects(&group, true);
    for (actor, &number) in scene.actors.iter().zip(&numbers) {
        let relations = [(Step::Parent, actor.parent), (Step::Attach, actor.attach)];
        let related = relations.into_iter().filter_map(|(step, to)| Some((step, numbers[to?])));
        for (step, operand) in related.chain((!actor.active).then_some((Step::Deactivate, 0))) {
            writer.step(Step::Select, number);
            writer.step(step, operand);
        }
    }
    writer.step(Step::End, 0);

    for (index, prefab) in prefabs.into_iter().enumerate() {
        writer.words[2 + 2 * index] = writer.words.len() as u32;
        writer.objects(&ActorGroup::of_prefab(prefab), false);
        writer.step(Step::End, 0);
    }
    writer.words.into_iter().flat_map(u32::to_le_bytes).collect()
}

struct Writer<'a> {
    words: Vec<u32>,
    classes: &'a [Name],
    registry: &'a Registry,
}

impl Writer<'_> {
    /// Starts a program that makes and fills in the objects, and gives each actor's number.
    fn objects(&mut self, group: &ActorGroup, makes_actors: bool) -> Vec<usize> {
        let mut numbers = Vec::new();
        let mut count = 0;
        for actor in &group.actors {
            numbers.push(count);
            count += actor.objects().count();
        }
        self.words.push(count as u32);
        for (actor, number) in group.actors.iter().zip(&numbers) {
            if makes_actors {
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
