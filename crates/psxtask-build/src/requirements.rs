//! What each scene can come to hold: the classes that it can spawn, the assets that they need,
//! and so the size of every pool.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use epok_model::{
    AssetKey, Diagnostic, Family, Location, Name, Provider, Registry, Settings, Slot, Value,
    script_name,
};
use epok_scene::{Context, Instance, Prefabs, Scene};

use crate::translations::{self, Translation};
use crate::uses::{MethodUses, Uses};
use crate::{CppUse, Reader, locate_setting};

/// The instances of a spawned class that the manifest does not size.
const DEFAULT_POOL: u32 = 32;

/// What a whole game needs room for.
#[derive(Clone, Debug, Default)]
pub struct Requirements {
    /// One for each scene.
    pub scenes: Vec<SceneRequirements>,
    /// What a spawn makes, for each class that can be spawned.
    pub spawned: BTreeMap<Name, Instance>,
    /// Each class that can have instances, with the room in its pool. Members need none.
    pub pools: BTreeMap<Name, u32>,
    /// The most objects that the pools can hold, members included.
    pub objects: usize,
}

/// What a scene needs beyond its own actors.
#[derive(Clone, Debug, Default)]
pub struct SceneRequirements {
    pub spawns: BTreeSet<Name>,
    /// With one of the places that name each.
    pub assets: BTreeMap<AssetKey, Location>,
    /// The classes of its objects, their ancestors, and those whose functions they call.
    pub classes: BTreeSet<Name>,
    /// What those of its assets hold that are translated texts.
    pub translations: Vec<Translation>,
}

/// Works out the [`Requirements`].
pub struct RequirementsFinder<'a> {
    pub reader: &'a Reader<'a>,
    pub settings: &'a Settings,
    pub registry: &'a Registry,
    pub uses: &'a Uses,
    pub cpp_uses: &'a [CppUse],
    pub has_cpp: bool,
    pub prefabs: &'a Prefabs<'a>,
    pub context: &'a Context<'a>,
}

impl<'a> RequirementsFinder<'a> {
    pub fn find(&self, scenes: &[Scene], diagnostics: &mut Vec<Diagnostic>) -> Requirements {
        let mut requirements = Requirements::default();
        let sized = self.sized_pools(diagnostics);
        let mut anywhere = BTreeSet::new();
        let mut all_needs = |anywhere: &BTreeSet<Name>| -> Vec<_> {
            scenes
                .iter()
                .map(|scene| self.needs(scene, anywhere, &mut requirements.spawned))
                .collect()
        };
        let mut needs = all_needs(&anywhere);
        let is_unseen = |class: &&Name| needs.iter().all(|scene| !scene.spawns.contains(*class));
        let unseen: Vec<_> = sized.keys().filter(is_unseen).cloned().collect();
        // A class that has a pool and no visible spawn is left to C++, in any scene.
        if !unseen.is_empty() && self.has_cpp {
            anywhere.extend(unseen);
            needs = all_needs(&anywhere);
        }
        translations::add(self, &mut needs, diagnostics);
        requirements.scenes = needs;
        self.size_pools(&mut requirements, scenes, &sized);
        requirements
    }

    /// The manifest's `pools`, by the classes' keys.
    fn sized_pools(&self, diagnostics: &mut Vec<Diagnostic>) -> BTreeMap<Name, u32> {
        let mut sized = BTreeMap::new();
        for (written, &count) in &self.settings.pools {
            let fail = |message| {
                Diagnostic::error(locate_setting(self.reader, &["pools", written]), message)
            };
            match self.registry.find_class(written) {
                Some(_) if count as usize > epok_scene::MAX_OBJECTS => diagnostics.push(fail(
                    format!("A pool holds at most {} instances", epok_scene::MAX_OBJECTS),
                )),
                Some(class) if self.can_spawn(&class.name) => {
                    sized.insert(class.name.clone(), count);
                }
                Some(_) => diagnostics.push(
                    fail(format!(
                        "{written} is not a concrete, spawnable actor, so it has no pool to size"
                    ))
                    .hint("components' pools follow from their actors'"),
                ),
                None => {
                    let known = self.registry.classes().map(|class| script_name(&class.name));
                    diagnostics
                        .push(fail(format!("Unknown class {written}")).suggest(written, known));
                }
            }
        }
        sized
    }

    fn can_spawn(&self, class: &str) -> bool {
        let options = self.registry.options(class);
        self.registry.family(class) == Family::Actor
            && options.spawnable
            && !options.scene_managed
            && self.registry.class(class).is_some_and(|class| !class.is_abstract)
    }

    fn needs(
        &self,
        scene: &Scene,
        anywhere: &BTreeSet<Name>,
        spawned: &mut BTreeMap<Name, Instance>,
    ) -> SceneRequirements {
        let mut found = Found { pending: anywhere.iter().cloned().collect(), ..Found::default() };
        self.visit_cpp(None, &mut found);
        scene.objects().for_each(|object| self.visit(object, &mut found));
        let mut spawns = BTreeSet::new();
        while let Some(class) = found.pending.pop() {
            if self.can_spawn(&class) && spawns.insert(class.clone()) {
                let made = spawned
                    .entry(class)
                    .or_insert_with_key(|c| self.prefabs.spawned(c, self.context));
                let objects = made.actors().flat_map(Instance::objects);
                objects.for_each(|object| self.visit(object, &mut found));
            }
        }
        found.classes_read.extend(found.functions_read.into_iter().map(|(class, _)| class));
        SceneRequirements {
            spawns,
            assets: found.assets,
            classes: found.classes_read,
            translations: Vec::new(),
        }
    }

    fn visit(&self, object: &Instance, found: &mut Found<'a>) {
        for set in object.values.values() {
            found.value(&set.value, &set.location);
        }
        let layout = || self.registry.layout(&object.class);
        let mut unused = found.unused_defaults.remove(&object.class).unwrap_or_else(layout);
        let is_inherited = |slot: &mut Slot| !object.values.contains_key(&slot.index);
        for property in unused.extract_if(.., is_inherited).filter_map(|slot| slot.property) {
            property.default.iter().for_each(|value| found.value(value, &property.location));
        }
        found.unused_defaults.insert(object.class.clone(), unused);
        for class in self.registry.ancestry(&object.class) {
            if !found.classes_read.insert(class.name.clone()) {
                continue;
            }
            if let Some(methods) = self.uses.get(&class.name) {
                self.visit_methods(methods, found);
            } else if class.provider == Provider::Cpp {
                self.visit_cpp(Some(&class.name), found);
            }
        }
    }

    /// Visits the C++ that runs in instances of `class`, or that may run without any.
    fn visit_cpp(&self, class: Option<&Name>, found: &mut Found) {
        for used in self.cpp_uses {
            let owner = used.owner.as_ref().filter(|owner| self.registry.class(owner).is_some());
            // A property's default is needed only where a scene does not replace it.
            let is_default = || {
                let property = self.registry.property(owner?, used.field.as_ref()?)?;
                property.1.default.as_ref()
            };
            if owner == class && is_default().is_none() {
                found.value(&used.value, &used.location);
            }
        }
    }

    fn visit_methods(&self, methods: &[MethodUses], found: &mut Found) {
        let mut pending: Vec<_> = methods.iter().collect();
        while let Some(method) = pending.pop() {
            method.values.iter().for_each(|(value, place)| found.value(value, place));
            found.pending.extend_from_slice(&method.spawns);
            for function @ (class, name) in &method.functions {
                if found.functions_read.insert(function.clone()) {
                    let methods = self.uses.get(class).into_iter().flatten();
                    pending.extend(methods.filter(|it| it.name == *name));
                }
            }
        }
    }

    fn size_pools(
        &self,
        requirements: &mut Requirements,
        scenes: &[Scene],
        sized: &BTreeMap<Name, u32>,
    ) {
        let members = |class: &str| self.registry.component_members(class).len();
        let count = |pools: &mut BTreeMap<Name, u32>, actor: &Instance, copies: u32| {
            let inside = members(&actor.class);
            for (index, component) in actor.components.iter().enumerate() {
                *pools.entry(component.class.clone()).or_default() +=
                    if index < inside { 0 } else { copies };
            }
        };
        for scene in scenes {
            let mut placed = BTreeMap::new();
            for actor in &scene.actors {
                *placed.entry(actor.instance.class.clone()).or_default() += 1;
                count(&mut placed, &actor.instance, 1);
            }
            for (class, placed) in placed {
                let most = requirements.pools.entry(class).or_default();
                *most = placed.max(*most);
            }
        }
        let mut children = Vec::new();
        for (class, instance) in &requirements.spawned {
            let pool = requirements.pools.entry(class.clone()).or_default();
            *pool += sized.get(class).copied().unwrap_or(DEFAULT_POOL);
            // Spawns may also take the room of actors that another scene places.
            let copies = *pool;
            count(&mut requirements.pools, instance, copies);
            children.extend(instance.children.iter().map(|child| (&child.instance, copies)));
        }
        for (child, owners) in children {
            // The manifest can make room for children that break off and outlive their owners.
            let copies = owners + sized.get(&child.class).copied().unwrap_or(0);
            let pool = requirements.pools.entry(child.class.clone()).or_default();
            *pool = (*pool + copies).min(epok_scene::MAX_OBJECTS as u32);
            count(&mut requirements.pools, child, copies);
        }
        requirements.objects = requirements
            .pools
            .iter()
            .map(|(class, &room)| room as usize * (1 + members(class)))
            .sum();
    }
}

#[derive(Default)]
struct Found<'a> {
    assets: BTreeMap<AssetKey, Location>,
    /// Classes that can be spawned, and may not have been looked at.
    pending: Vec<Name>,
    classes_read: BTreeSet<Name>,
    /// The slots of each class that every one of its objects so far has set.
    unused_defaults: HashMap<Name, Vec<Slot<'a>>>,
    /// Functions with no `self`, which run without an object of their class.
    functions_read: BTreeSet<(Name, Name)>,
}

impl Found<'_> {
    fn value(&mut self, value: &Value, place: &Location) {
        match value {
            Value::Asset(asset) => {
                self.assets.entry(asset.clone()).or_insert_with(|| place.clone());
            }
            Value::Class(class) => self.pending.push(class.clone()),
            Value::List(items) => items.iter().for_each(|item| self.value(item, place)),
            _ => {}
        }
    }
}
