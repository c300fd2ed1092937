//! Actors' names, and the references that hold them.

use std::collections::{BTreeSet, HashMap};

use epok_model::{Registry, Type};
use epok_scene::{Data, Node};
use serde_json::Value as Json;

use super::{Draft, whence};
use crate::commands::require;
use crate::document::Key;
use crate::stage::Origin;
use crate::{Refusal, paths};

/// The keys of an actor's table that name another actor.
pub const RELATIVES: [&str; 3] = ["parent", "attach", "inside"];

/// A place in a table that names an actor, or a component of one.
pub struct Mention<'a> {
    pub keys: Vec<Key>,
    pub text: &'a str,
}

impl Draft<'_> {
    pub(super) fn rename(&mut self, actor: usize, name: &str) -> Result<(), Refusal> {
        let (old, table) = (self.stage.name(actor), self.table_of(self.stage, actor)?);
        let can_rename = matches!(table.origin, Origin::Table | Origin::Script);
        require!(can_rename, "{old} is {}, which gives it its name", whence(&table));
        require!(!name.is_empty() && !name.contains(['/', '#']), "a name cannot be `{name}`");
        let owner = old.rsplit_once('.').filter(|_| self.stage.actors[actor].is_child);
        let whole = owner.map_or(name.to_owned(), |(owner, _)| format!("{owner}.{name}"));
        require!(
            whole == old || !self.stage.has(&whole),
            "there is already an actor named {whole}"
        );

        let children = (0..self.stage.actors.len()).filter(|&it| self.stage.actors[it].is_child);
        let renamed = children.chain([actor]).filter_map(|it| {
            let rest = self.stage.name(it).strip_prefix(old)?;
            (rest.is_empty() || rest.starts_with('.')).then(|| (it, format!("{whole}{rest}")))
        });
        self.redirect(&renamed.collect::<Vec<_>>())?;
        self.set(&table, &["name"], Some(&name.into()))?;
        self.added.push(whole);
        Ok(())
    }

    /// How a file can name this actor or component. An actor that has no name gets one, since its
    /// number changes with its place in the file.
    pub(super) fn reference(&mut self, target: &str) -> Result<String, Refusal> {
        let (name, rest) = target.split_at(target.find('/').unwrap_or(target.len()));
        let (Some((class, number)), Ok(actor)) = (name.split_once('#'), self.stage.find(name))
        else {
            return Ok(target.to_owned());
        };
        let table = self.table_of(self.stage, actor)?;
        if table.origin == Origin::Level || self.stage.actors[actor].is_child {
            return Ok(target.to_owned());
        }
        let class = class.rsplit('.').next().unwrap_or(class).to_lowercase();
        let name = free_name(&format!("{class}{number}"), |name| self.stage.has(name));
        self.set(&table, &["name"], Some(&name.as_str().into()))?;
        Ok(name + rest)
    }

    /// A free name like this one, for a new actor.
    pub(super) fn take_name(&mut self, wanted: &str) -> String {
        let is_taken = |name: &str| self.stage.has(name) || self.added.iter().any(|it| it == name);
        let name = free_name(wanted, is_taken);
        self.added.push(name.clone());
        name
    }

    /// Makes each reference to these actors lead to a new name, or with an empty one, nowhere.
    pub(super) fn redirect(&mut self, renamed: &[(usize, String)]) -> Result<(), Refusal> {
        let stage = self.stage;
        let names = renamed.iter().map(|(index, new)| (stage.name(*index), new.as_str())).collect();
        for file in self.files_that_see(renamed.iter().map(|(index, _)| *index)) {
            let Some(node) = stage.snapshot.parsed(&file) else { continue };
            for Mention { keys, text } in mentions(node, stage.registry()) {
                let Some(new) = redirected(text, &names) else { continue };
                let is_relative = RELATIVES.iter().any(|&key| keys.last() == Some(&key.into()));
                let value = (!new.is_empty() || !is_relative).then(|| Json::from(new));
                self.write(&file, &keys, value.as_ref())?;
            }
        }
        Ok(())
    }

    /// The files of every scene in which one of these actors is.
    fn files_that_see(&self, actors: impl Iterator<Item = usize>) -> BTreeSet<String> {
        let stage = self.stage;
        let homes: BTreeSet<_> = actors.map(|index| stage.table(index).file).collect();
        let scenes = stage.snapshot.analysis().scenes.iter().map(|scene| &scene.actors[..]);
        let mut files = BTreeSet::from([stage.file.to_owned()]);
        for actors in scenes.chain([&stage.actors[..]]).filter(|_| !stage.is_prefab) {
            let used = actors.iter().map(|actor| actor.instance.location.file.as_str());
            let used: BTreeSet<_> = used.filter(|it| paths::scene_name(it).is_some()).collect();
            if !used.is_disjoint(&homes) {
                files.extend(used.into_iter().map(str::to_owned));
            }
        }
        files
    }
}

/// `guard`, or else `guard2`, `guard3` and so on.
pub fn free_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let stem = wanted.trim_end_matches(|c: char| c.is_ascii_digit());
    let numbered = (2..).map(|number| format!("{stem}{number}"));
    let mut names = [wanted.to_owned()].into_iter().chain(numbered);
    names.find(|name| !is_taken(name)).expect("the numbers do not end")
}

/// The new text of a reference, if it leads to one of the renamed actors.
pub fn redirected(text: &str, names: &HashMap<&str, &str>) -> Option<String> {
    let (actor, component) = text.split_at(text.find('/').unwrap_or(text.len()));
    let new = names.get(actor)?;
    Some(if new.is_empty() { String::new() } else { format!("{new}{component}") })
}

/// Every reference to an actor in a table, or a file, and in the tables below it.
pub fn mentions<'a>(table: &'a Node, registry: &Registry) -> Vec<Mention<'a>> {
    let mut finder = Finder { registry, keys: Vec::new(), found: Vec::new() };
    finder.table(table);
    finder.found
}

struct Finder<'a, 'r> {
    registry: &'r Registry,
    keys: Vec<Key>,
    found: Vec<Mention<'a>>,
}

impl<'a> Finder<'a, '_> {
    fn table(&mut self, table: &'a Node) {
        let registry = self.registry;
        let class = table.get("class").and_then(|it| registry.find_class(it.text("").ok()?));
        for (name, _, node) in table.entries().into_iter().flatten() {
            self.below(name.into(), |finder| match name {
                "script" => finder.table(node),
                "actor" | "component" | "child" | "override" => {
                    for (index, table) in node.items().iter().enumerate() {
                        finder.below(Key::Index(index), |finder| finder.table(table));
                    }
                }
                "properties" => {
                    for (name, _, node) in node.entries().into_iter().flatten() {
                        // An override need not repeat its class, so any with this property will do.
                        let own = class.and_then(|class| registry.property(&class.name, name));
                        let mut all = registry.classes().flat_map(|class| &class.properties);
                        let any = || all.find(|it| it.name == name || it.id.as_str() == name);
                        if let Some(property) = own.map(|(_, it)| it).or_else(any) {
                            finder.below(name.into(), |finder| finder.value(node, &property.ty));
                        }
                    }
                }
                _ if RELATIVES.contains(&name) => finder.mention(node),
                _ => {}
            });
        }
    }

    fn value(&mut self, node: &'a Node, ty: &Type) {
        match (ty, &node.data) {
            (Type::Ref(_), _) => self.mention(node),
            (Type::Array(element, _), Data::List(items)) => {
                for (index, item) in items.iter().enumerate() {
                    self.below(Key::Index(index), |finder| finder.value(item, element));
                }
            }
            (Type::Record(name), _) => {
                for field in self.registry.record(name).into_iter().flat_map(|it| &it.fields) {
                    let Some(node) = node.get(&field.name) else { continue };
                    self.below(field.name.as_str().into(), |finder| finder.value(node, &field.ty));
                }
            }
            _ => {}
        }
    }

    fn mention(&mut self, node: &'a Node) {
        self.found.extend(node.text("").ok().map(|text| Mention { keys: self.keys.clone(), text }));
    }

    fn below(&mut self, key: Key, visit: impl FnOnce(&mut Self)) {
        self.keys.push(key);
        visit(self);
        self.keys.pop();
    }
}
