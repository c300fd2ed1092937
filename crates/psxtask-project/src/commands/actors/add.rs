//! New actors and components.

use epok_model::{AssetKind, Class, Domain, Intrinsic, Provider, engine, script_name};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::Draft;
use super::names::free_name;
use crate::commands::require;
use crate::document::Key;
use crate::{FileKind, Refusal, paths};

/// An actor to add. It needs a `class` or a `file`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct NewActor {
    /// Its class. With an asset, this only chooses between 3D, 2D and UI where several would do.
    pub class: Option<String>,
    /// A script, Blueprint or prefab to place, or an asset to show or play.
    pub file: Option<String>,
    /// The class of a component to give it.
    pub component: Option<String>,
    /// By default, one made from its file, component or class.
    pub name: Option<String>,
    /// Its position, or that of its rect.
    pub position: Option<Vec<f64>>,
}

/// For each kind of asset, the actors that can have it, with the component and its property.
const SHOWN_BY: [(AssetKind, &[&str], &str, &str); 8] = [
    (AssetKind::Mesh, &[engine::ACTOR_3D], "MeshComponent", "mesh"),
    (AssetKind::Texture, &[engine::ACTOR_2D], "SpriteComponent", "texture"),
    (AssetKind::Texture, &[engine::UI_ACTOR], "ImageComponent", "texture"),
    (AssetKind::TileMap, &[engine::ACTOR_2D], "TileMapComponent", "map"),
    (AssetKind::Font, &[engine::UI_ACTOR], "TextComponent", "font"),
    (AssetKind::AudioClip, &[engine::ACTOR_3D, engine::ACTOR_2D], "AudioComponent", "clip"),
    (AssetKind::ParticleEffect, &[engine::ACTOR_3D, engine::ACTOR_2D], "EffectComponent", "effect"),
    (AssetKind::Timeline, &[engine::ACTOR_3D, engine::ACTOR_2D], "TimelineComponent", "timeline"),
];

/// The size of a new UI actor, which would otherwise have nothing to show or to click.
const RECT_SIZE: [u32; 2] = [96, 24];

impl<'a> Draft<'a> {
    pub(super) fn add(&mut self, actor: &NewActor) -> Result<(), Refusal> {
        let (class, mut table) = self.table_for(actor)?;
        let registry = self.stage.registry();
        if registry.is_a(&class.name, engine::SCENE_SCRIPT) {
            return self.write(self.stage.file, &["script".into()], Some(&table["class"]));
        }
        let stem = actor.file.as_deref().map(|it| paths::split_extension(paths::file_name(it)).0);
        let wanted = stem.or(actor.component.as_deref()).unwrap_or(&class.name);
        let wanted = wanted.rsplit(['.', ':']).next().unwrap_or(wanted).replace("Component", "");
        let name = self.take_name(actor.name.as_deref().unwrap_or(&wanted.to_lowercase()));
        table["name"] = name.into();

        let domain = registry.domain(&class.name);
        let place = Intrinsic::of(domain).next().zip(actor.position.as_ref());
        if let Some(((place, ty), position)) = place {
            let axes = position.iter().chain(&[0.0]).take(ty.vector_len().unwrap_or_default());
            table[place.name()] = axes.copied().map(super::reparent::rounded).collect();
        }
        if domain == Domain::UI && class.provider == Provider::Engine {
            table["rect_size"] = json!(RECT_SIZE);
        }
        self.append(vec![table])
    }

    fn table_for(&self, actor: &NewActor) -> Result<(&'a Class, Json), Refusal> {
        let (snapshot, registry) = (self.stage.snapshot, self.stage.registry());
        let file = actor.file.as_deref().map(|path| (path, snapshot.kind_of(path)));
        let (class, component) = match (file, &actor.class) {
            (Some((path, FileKind::Asset(kind))), wanted) => {
                let wanted = wanted.as_deref().map(|name| self.class(name)).transpose()?;
                let ways = SHOWN_BY.iter().filter(|way| way.0 == kind);
                let mut ways = ways.flat_map(|way| way.1.iter().map(move |class| (*class, way)));
                let fitting =
                    ways.clone().find(|(class, _)| wanted.is_some_and(|it| it.name == *class));
                let (class, &(.., component, property)) = fitting
                    .or(ways.next())
                    .ok_or_else(|| Refusal::new(format_args!("no component shows {path}")))?;
                let mut properties = json!({ property: path });
                if kind == AssetKind::ParticleEffect {
                    properties["play_on_start"] = true.into();
                }
                let component = self.spelling(self.class(&format!("epok.{component}"))?);
                (self.class(class)?, Some(json!({ "class": component, "properties": properties })))
            }
            (Some((path, _)), _) => {
                let declared = registry.classes().find(|class| class.location.file == path);
                let class = declared.or_else(|| registry.find_class(paths::prefab_name(path)?));
                (class.ok_or_else(|| Refusal::new(format_args!("{path} has no class")))?, None)
            }
            (None, Some(class)) => {
                let component = actor.component.as_deref().map(|it| self.class(it)).transpose()?;
                (self.class(class)?, component.map(|it| json!({ "class": self.spelling(it) })))
            }
            (None, None) => return Err(Refusal::new("a new actor needs a class or a file")),
        };
        let mut table = json!({ "class": self.spelling(class) });
        component.into_iter().for_each(|component| table["component"] = json!([component]));
        Ok((class, table))
    }

    pub(super) fn add_component(&mut self, actor: usize, class: &str) -> Result<(), Refusal> {
        let (class, table) = (self.class(class)?, self.table_of(self.stage, actor)?);
        let mut component = json!({ "class": self.spelling(class) });
        let others = &self.stage.actors[actor].instance.components;
        // Without a name, the table would override the one that is there.
        if others.iter().any(|other| self.stage.registry().is_a(&other.class, &class.name)) {
            let short = class.name.rsplit("::").next().unwrap_or_default();
            let is_taken = |name: &str| others.iter().any(|other| other.name == name);
            component["name"] = free_name(short, is_taken).into();
        }
        let count = table.node.map_or(0, |node| node.each("component").len());
        let keys = [&table.keys[..], &["component".into(), Key::Index(count)]].concat();
        self.write(table.file, &keys, Some(&component))
    }

    pub(super) fn remove_component(&mut self, actor: usize, name: &str) -> Result<(), Refusal> {
        let component = self.component(actor, name)?;
        let table = self.stage.table(actor).entry("component", name, &component.class);
        let class = table.node.and_then(|node| node.get("class"));
        require!(
            class.is_some_and(|class| class.location == component.location),
            "{name} comes from {}, so remove it there",
            component.location.file
        );
        self.set(&table, &[], None)
    }

    fn class(&self, name: &str) -> Result<&'a Class, Refusal> {
        let class = self.stage.registry().find_class(name);
        class.ok_or_else(|| Refusal::new(format_args!("there is no class named {name}")))
    }

    /// Without `epok.`, unless the game has a class of that name.
    pub(super) fn spelling(&self, class: &Class) -> String {
        let short = class.name.strip_prefix("epok::").unwrap_or(&class.name);
        let meant = self.stage.registry().find_class(short);
        script_name(if meant.is_some_and(|it| it.name == class.name) { short } else { &class.name })
    }
}
