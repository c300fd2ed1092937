//! The actors that a scene or a prefab shows, and the tables in which they are written.

use std::borrow::Cow;
use std::collections::HashMap;
use std::iter::successors;

use epok_model::{Domain, Registry, closest};
use epok_scene::{Instance, Node, PlacedActor};
use serde::Serialize;

use crate::document::Key;
use crate::{Refusal, Snapshot, paths};

/// A scene, or a prefab's actor with its children.
pub(crate) struct Stage<'a> {
    pub snapshot: &'a Snapshot,
    pub file: &'a str,
    pub actors: Cow<'a, [PlacedActor]>,
    pub is_prefab: bool,
    by_name: HashMap<String, usize>,
}

/// The table that holds an actor's values, or that would.
pub(crate) struct Table<'a> {
    pub file: &'a str,
    pub keys: Vec<Key>,
    pub node: Option<&'a Node>,
    pub origin: Origin,
}

/// What puts an actor in a scene or a prefab.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    /// A table of its own.
    Table,
    /// A model or a map that `from` names.
    Level,
    /// The prefab of the actor whose child it is.
    Prefab,
    /// The scene's `script` key.
    Script,
    /// It is the prefab's own actor.
    Owner,
}

impl<'a> Stage<'a> {
    pub fn open(snapshot: &'a Snapshot, file: &'a str) -> Result<Stage<'a>, Refusal> {
        let analysis = snapshot.analysis();
        let unknown =
            || Refusal::new(format_args!("{file} is not a scene or a prefab of the game"));
        snapshot.parsed(file).ok_or_else(unknown)?;
        let actors = if let Some(name) = paths::scene_name(file) {
            match analysis.scenes.iter().find(|scene| scene.name == name) {
                Some(scene) => Cow::Borrowed(&scene.actors[..]),
                None => Cow::Owned(analysis.unlisted_scene(snapshot.files(), name).actors),
            }
        } else {
            let class = paths::prefab_name(file).and_then(|it| analysis.registry.find_class(it));
            let whole = class.and_then(|it| analysis.prefabs.get(&it.name)).ok_or_else(unknown)?;
            let name = whole.name_of(0).to_owned();
            let instance = Instance { name, children: Vec::new(), ..whole.clone() };
            let owner = PlacedActor {
                instance,
                active: true,
                is_child: false,
                parent: None,
                attach: None,
                bone: None,
            };
            Cow::Owned([owner].into_iter().chain(whole.children.iter().cloned()).collect())
        };
        let by_name = actors.iter().map(|actor| actor.instance.name.clone()).zip(0..).collect();
        let is_prefab = paths::scene_name(file).is_none();
        Ok(Stage { snapshot, file, actors, is_prefab, by_name })
    }

    pub fn registry(&self) -> &'a Registry {
        &self.snapshot.analysis().registry
    }

    pub fn name(&self, index: usize) -> &str {
        &self.actors[index].instance.name
    }

    pub fn domain(&self, index: usize) -> Domain {
        self.registry().domain(&self.actors[index].instance.class)
    }

    pub fn has(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    pub fn find(&self, name: &str) -> Result<usize, Refusal> {
        self.by_name.get(name).copied().ok_or_else(|| {
            let near = closest(name, self.actors.iter().map(|actor| &actor.instance.name));
            let hint = near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
            Refusal::new(format_args!("{} has no actor named {name}{hint}", self.file))
        })
    }

    /// The actor, then the one that it hangs from in a hierarchy, and so on.
    pub fn ancestry(&self, index: usize) -> impl Iterator<Item = usize> {
        let above = |&index: &usize| self.actors[index].attach.or(self.actors[index].parent);
        // `attach` and `parent` have no cycle apart, but may have one together.
        successors(Some(index), above).take(self.actors.len())
    }

    /// The named actors and all that hang from them, in order.
    pub fn with_descendants(&self, names: &[String]) -> Result<Vec<usize>, Refusal> {
        let mut is_named = vec![false; self.actors.len()];
        names.iter().try_for_each(|name| self.find(name).map(|index| is_named[index] = true))?;
        Ok((0..is_named.len()).filter(|&it| self.ancestry(it).any(|up| is_named[up])).collect())
    }

    /// The key of the file's list of actors.
    pub fn list_key(&self) -> &'static str {
        if self.is_prefab { "child" } else { "actor" }
    }

    pub fn table(&self, index: usize) -> Table<'a> {
        let PlacedActor { instance, is_child, .. } = &self.actors[index];
        if self.is_prefab && index == 0 {
            let node = self.snapshot.parsed(self.file);
            return Table { file: self.file, keys: Vec::new(), node, origin: Origin::Owner };
        }
        if *is_child {
            let (owner, name) = instance.name.rsplit_once('.').unwrap_or(("", &instance.name));
            let owner = self.table(self.by_name.get(owner).copied().unwrap_or(0));
            let table = owner.entry("child", name, name);
            let is_own = table.file == instance.location.file;
            return Table { origin: if is_own { Origin::Table } else { Origin::Prefab }, ..table };
        }
        let file = self.snapshot.parsed(&instance.location.file);
        let tables = file.map_or(&[][..], |file| file.each("actor"));
        let name_place = |table: &'a Node| &table.get("name").unwrap_or(table).location;
        let Ok(at) = tables.binary_search_by_key(&&instance.location, name_place) else {
            let node = file.and_then(|file| file.get("script"));
            return Table {
                file: self.file,
                keys: vec!["script".into()],
                node,
                origin: Origin::Script,
            };
        };
        let (node, keys) = (&tables[at], vec!["actor".into(), Key::Index(at)]);
        let table =
            Table { file: &node.location.file, keys, node: Some(node), origin: Origin::Table };
        match node.get("from") {
            Some(_) => {
                Table { origin: Origin::Level, ..table.entry("override", &instance.name, "") }
            }
            None => table,
        }
    }
}

impl<'a> Table<'a> {
    /// The table of this one's `list` that is for the thing of this name and class.
    pub fn entry(&self, list: &str, name: &str, class: &str) -> Table<'a> {
        let key = Key::Entry { name: name.to_owned(), class: class.to_owned() };
        let tables = self.node.map_or(&[][..], |node| node.each(list));
        let text = |table: &'a Node, key| table.get(key)?.text("").ok();
        let found =
            key.find(tables.iter().map(|table| [text(table, "name"), text(table, "class")]));
        let keys = [&self.keys[..], &[list.into(), key]].concat();
        Table { keys, node: found.map(|index| &tables[index]), ..*self }
    }
}
