//! Scene files: their actors, their includes and their script.

use std::collections::{BTreeMap, HashSet};

use epok_model::{Diagnostic, Location, engine, script_name};
use serde::{Deserialize, Serialize};

use crate::children::Assembly;
use crate::instance::{ACTOR_KEYS, place_keys};
use crate::relations::{self, Unlinked};
use crate::{Context, Data, Instance, MAX_OBJECTS, Mark, Node, Prefabs, marks};

/// The most includes from a scene to a file. Far above real use; it bounds the recursion.
const MAX_INCLUDE_DEPTH: usize = 32;

/// A scene with its includes and prefabs applied.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    pub name: String,
    /// In the order in which they tick: included files' first, and the scene script last.
    pub actors: Vec<PlacedActor>,
}

/// An actor of a scene.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlacedActor {
    pub instance: Instance,
    pub active: bool,
    /// Whether it is a `[[child]]`, which is destroyed with its parent.
    pub is_child: bool,
    /// An index into [`Scene::actors`], like `attach`.
    pub parent: Option<usize>,
    pub attach: Option<usize>,
    /// The bone of the actor that it is attached to, and where that is written.
    pub bone: Option<(String, Location)>,
}

impl Scene {
    /// Reads the scene `name` from a game's scene files. With no such file, it is empty.
    pub fn read(
        name: &str,
        files: &BTreeMap<String, Node>,
        prefabs: &Prefabs,
        context: &Context,
    ) -> Scene {
        let mut reader = Reader {
            files,
            prefabs,
            context,
            read: HashSet::new(),
            actors: Vec::new(),
            objects: 0,
        };
        if let Some((name, file)) = files.get_key_value(name) {
            reader.file(name, file, &mut Vec::new());
            if let Some(script) = file.get("script") {
                context.keep(reader.script(script));
            }
        }
        Scene { name: name.to_owned(), actors: relations::link(reader.actors, None, context) }
    }

    /// Every actor and component.
    pub fn objects(&self) -> impl Iterator<Item = &Instance> {
        self.actors.iter().flat_map(|actor| actor.instance.objects())
    }
}

struct Reader<'a> {
    files: &'a BTreeMap<String, Node>,
    prefabs: &'a Prefabs<'a>,
    context: &'a Context<'a>,
    /// A file that two includes lead to is read once.
    read: HashSet<&'a str>,
    actors: Vec<Unlinked>,
    objects: usize,
}

impl<'a> Reader<'a> {
    fn file(&mut self, name: &'a str, file: &'a Node, including: &mut Vec<&'a str>) {
        self.read.insert(name);
        self.context.keep(file.allow_keys("a scene", &["include", "script", "actor"]));
        including.push(name);
        for include in file.each("include") {
            let included = self.include(include, including);
            self.context.keep(included);
        }
        including.pop();
        for table in file.each("actor") {
            let placed = self.actor(table);
            if self.context.keep(placed).is_none() {
                self.stand_in(table);
            }
        }
    }

    fn include(&mut self, node: &Node, including: &mut Vec<&'a str>) -> Result<(), Diagnostic> {
        let written = node.text("a scene's name")?;
        let (name, file) = self.files.get_key_value(written).ok_or_else(|| {
            node.error(format!("Unknown scene {written}")).suggest(written, self.files.keys())
        })?;
        if including.contains(&written) {
            let chain = including.join(" -> ");
            return Err(node.error(format!("Scenes include each other: {chain} -> {written}")));
        }
        if including.len() > MAX_INCLUDE_DEPTH {
            return Err(node.error(format!("Includes nest at most {MAX_INCLUDE_DEPTH} deep")));
        }
        if !self.read.contains(written) {
            self.file(name, file, including);
        }
        Ok(())
    }

    fn actor(&mut self, table: &Node) -> Result<(), Diagnostic> {
        let keys = [&ACTOR_KEYS[..], &place_keys(), &marks::KEYS].concat();
        self.context.keep(table.allow_keys("an actor", &keys));
        if marks::KEYS.iter().any(|key| table.get(key).is_some()) {
            return self.actors_from_level(table);
        }
        let class = table.get("class").ok_or_else(|| table.error("This actor needs a `class`"))?;
        self.place(self.prefabs.template(class, self.context)?, None, &[table])
    }

    fn actors_from_level(&mut self, table: &Node) -> Result<(), Diagnostic> {
        let marks = marks::select(table, self.context)?;
        let overrides = marks::overrides(table, &marks, self.context);
        for own in overrides.values() {
            let keys = [&ACTOR_KEYS[..], &place_keys()].concat();
            self.context.keep(own.allow_keys("an override", &keys));
        }
        for mark in marks {
            let own = overrides.get(mark.name.as_str()).copied();
            let tables: Vec<_> = [table].into_iter().chain(own).collect();
            let class = tables.iter().rev().find_map(|table| table.get("class"));
            let class = class.cloned().unwrap_or_else(|| mark.default_class(self.context));
            let instance = self.prefabs.template(&class, self.context)?;
            self.place(Instance { name: mark.name.clone(), ..instance }, Some(&mark), &tables)?;
        }
        Ok(())
    }

    fn script(&mut self, node: &Node) -> Result<(), Diagnostic> {
        let class_node = match node.data {
            Data::Table(_) => {
                node.allow_keys("a scene's script", &["class", "name", "properties", "component"])?;
                node.get("class").ok_or_else(|| node.error("This script needs a `class`"))?
            }
            _ => node,
        };
        let class = self.context.class(class_node)?;
        if self.context.is_incomplete(&class.name) {
            return Ok(());
        }
        if class.is_abstract || !self.context.registry.is_a(&class.name, engine::SCENE_SCRIPT) {
            let error = class_node
                .error(format!("{} cannot be a scene's script", script_name(&class.name)));
            return Err(
                error.hint("a script is a concrete class that extends epok.SceneScriptActor")
            );
        }
        let first = self.actors.len();
        self.place(self.prefabs.instance(&class.name, self.context), None, &[node])?;
        // The script comes last, so after its own children too.
        if first < self.actors.len() {
            self.actors[first..].rotate_left(1);
        }
        Ok(())
    }

    /// Adds an actor and its children, with what its mark and then each of `tables` give them.
    fn place(
        &mut self,
        mut instance: Instance,
        mark: Option<&Mark>,
        tables: &[&Node],
    ) -> Result<(), Diagnostic> {
        if self.objects > MAX_OBJECTS {
            return Ok(());
        }
        let (first, prefabs, context) = (tables[0], self.prefabs, self.context);
        instance.location = first.get("name").unwrap_or(first).location.clone();
        if let Some(name) = first.get("name") {
            instance.name = name.text("a name")?.to_owned();
        }
        if instance.name.is_empty() {
            instance.name = format!("{}#{}", script_name(&instance.class), self.actors.len() + 1);
        }
        let children = prefabs.children(&instance.class, context).unwrap_or_default();
        let mut assembly = Assembly::new(instance, children);
        if let Some(mark) = mark {
            mark.apply(&mut assembly.actors[0], prefabs, context);
        }
        for table in tables {
            assembly.apply(0, table, prefabs, context);
        }
        for actor in &assembly.actors {
            actor.instance.check_component_rules(context);
            self.objects += actor.instance.objects().count();
        }
        self.actors.append(&mut assembly.actors);
        if self.objects > MAX_OBJECTS {
            return Err(
                first.error(format!("A scene holds at most {MAX_OBJECTS} actors and components"))
            );
        }
        Ok(())
    }

    /// Keeps the name of an actor that could not be read, so that references to it add no errors.
    fn stand_in(&mut self, table: &Node) {
        let Some(Data::Text(name)) = table.get("name").map(|name| &name.data) else { return };
        if self.objects <= MAX_OBJECTS {
            let (name, location) = (name.clone(), table.location.clone());
            self.actors.push(Unlinked::new(Instance { name, location, ..Instance::default() }));
        }
    }
}
