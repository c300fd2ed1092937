//! Turns some of a scene's actors into a prefab.

use std::collections::HashMap;

use epok_model::{engine, script_name};
use psxtask_build::{PREFABS, class_name};
use serde_json::{Map, Value as Json, json};

use super::Draft;
use super::clipboard::{own_tables, redirected_with_children, renamed};
use super::names::{RELATIVES, mentions};
use super::reparent::{place_values, world_transform};
use crate::Refusal;
use crate::commands::require;
use crate::document::{Key, to_json};

/// What says where one instance is, and so stays in the scene.
const OF_THE_INSTANCE: [&str; 7] =
    ["position", "rotation", "rect_position", "active", "parent", "attach", "inside"];

impl Draft<'_> {
    /// The first actor at the top of the selection becomes the prefab, and the others its children.
    pub(super) fn make_prefab(&mut self, actors: &[String], name: &str) -> Result<(), Refusal> {
        let (stage, file) = (self.stage, format!("{PREFABS}/{name}.toml"));
        let is_usable = class_name(&format!("{name}.lua")) == Some(name);
        require!(is_usable, "a prefab is a class, and `{name}` cannot be a class's name");
        let is_free = stage.registry().class(name).is_none();
        require!(is_free && !stage.snapshot.files().is_file(&file), "{name} already exists");
        let mut tables = own_tables(stage, actors)?;
        let chosen: Vec<_> = tables.iter().map(|(index, _)| *index).collect();
        let is_top = |index| stage.ancestry(index).skip(1).all(|above| !chosen.contains(&above));
        let first = chosen.iter().position(|&index| is_top(index));
        let (owner, node) = tables.remove(first.ok_or_else(|| Refusal::new("select an actor"))?);

        let child_names: Vec<_> =
            tables.iter().map(|(it, _)| stage.name(*it).replace(['.', '#'], "_")).collect();
        let old_names = tables.iter().map(|(index, _)| stage.name(*index));
        let mut inner: HashMap<_, _> =
            old_names.zip(child_names.iter().map(String::as_str)).collect();
        inner.insert(stage.name(owner), "owner");
        let inward = |text: &str| {
            let new = redirected_with_children(text, &inner)?;
            Some(new.strip_prefix("owner.").map_or(new.clone(), str::to_owned))
        };

        let mut prefab = entries(renamed(node, stage.registry(), inward));
        let mut instance = json!({ "name": self.reference_name(owner, name), "class": name });
        let class = prefab.remove("class").unwrap_or(script_name(engine::ACTOR_3D).into());
        prefab.insert("extends".into(), class);
        prefab.remove("name");
        for key in OF_THE_INSTANCE {
            prefab.remove(key).into_iter().for_each(|value| instance[key] = value);
        }
        // A prefab cannot name the rest of the scene.
        for mention in mentions(node, stage.registry()) {
            if let [Key::Name(table), Key::Name(key), ..] = &mention.keys[..]
                && inward(mention.text).is_none()
                && !matches!(mention.text.split('/').next(), Some("self" | ""))
                && let Some(properties) = prefab.get_mut(table).and_then(Json::as_object_mut)
                && properties.remove(key).is_some()
            {
                instance[table][key] = to_json(node)[table][key].take();
            }
        }
        prefab.retain(|_, value| *value != json!({}));

        let mut children = prefab.remove("child").map_or(Vec::new(), |list| match list {
            Json::Array(children) => children,
            child => vec![child],
        });
        for (&(index, node), name) in tables.iter().zip(&child_names) {
            let mut child = entries(renamed(node, stage.registry(), inward));
            child.insert("name".into(), name.as_str().into());
            let is_loose = stage.actors[index].attach.is_none_or(|it| !chosen.contains(&it));
            if is_loose || stage.actors[index].attach == Some(owner) {
                child.retain(|key, _| !RELATIVES.contains(&key.as_str()));
            }
            if is_loose && stage.domain(index) == stage.domain(owner) {
                let local = world_transform(stage, owner).inverse() * world_transform(stage, index);
                for (place, value) in place_values(stage, index, local) {
                    child.insert(place.name().into(), value);
                }
            }
            children.push(child.into());
        }
        prefab.extend((!children.is_empty()).then(|| ("child".into(), children.into())));

        for (key, value) in in_file_order(prefab) {
            self.write(&file, &[key.as_str().into()], Some(&value))?;
        }
        let owner_name = instance["name"].as_str().unwrap_or_default().to_owned();
        let outward = tables.iter().zip(&child_names);
        let outward = outward.map(|((index, _), name)| (*index, format!("{owner_name}.{name}")));
        self.redirect(&outward.collect::<Vec<_>>())?;
        self.replace_table(owner, node, instance)?;
        self.added.push(owner_name);
        self.remove_tables(&tables.iter().map(|(index, _)| *index).collect::<Vec<_>>())
    }

    /// The actor's name, or a new one if it has none.
    fn reference_name(&self, actor: usize, class: &str) -> String {
        let name = self.stage.name(actor);
        if !name.contains('#') {
            return name.to_owned();
        }
        super::names::free_name(&class.to_lowercase(), |name| self.stage.has(name))
    }

    /// Key by key, so that the comments on those that stay do too.
    fn replace_table(
        &mut self,
        actor: usize,
        old: &epok_scene::Node,
        new: Json,
    ) -> Result<(), Refusal> {
        let table = self.stage.table(actor);
        for (key, ..) in
            old.entries().into_iter().flatten().filter(|(key, ..)| new.get(key).is_none())
        {
            self.set(&table, &[key], None)?;
        }
        entries(new).iter().try_for_each(|(key, value)| self.set(&table, &[key], Some(value)))
    }
}

fn entries(table: Json) -> Map<String, Json> {
    if let Json::Object(entries) = table { entries } else { Map::new() }
}

fn in_file_order(prefab: Map<String, Json>) -> Vec<(String, Json)> {
    let mut entries: Vec<_> = prefab.into_iter().collect();
    entries.sort_by_key(|(key, _)| (key != "extends", key == "child"));
    entries
}
