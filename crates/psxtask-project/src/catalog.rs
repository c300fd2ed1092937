//! What a game has to choose from: its files, and its classes with what an inspector needs of them.

use epok_model::{AssetKind, Class, Domain, Family, Provider, Registry, Slot, engine, script_name};
use epok_scene::Node;
use psxtask_build::{BLUEPRINTS, Reader};
use serde::Serialize;
use serde_json::Value as Json;

use crate::values::{default_of, schema, spell};
use crate::{ASSETS, Snapshot, paths};

/// A class with its own properties. Those of its `parent` come before them.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ClassEntry {
    pub name: String,
    pub parent: Option<String>,
    pub doc: String,
    /// `None` for a class of the engine.
    pub file: Option<String>,
    pub role: Role,
    /// The spaces of the actors that it can be, or be on.
    pub domains: Vec<Domain>,
    /// An actor's transform or rect.
    pub places: Vec<PropertyEntry>,
    pub properties: Vec<PropertyEntry>,
}

/// What a scene can do with a class.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Actor,
    Component,
    SceneScript,
    /// It can only be extended or referred to.
    Base,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PropertyEntry {
    pub name: String,
    /// As scripts write it.
    #[serde(rename = "type")]
    pub ty: String,
    pub schema: Json,
    /// `None` if only running C++ would tell.
    pub default: Option<Json>,
    pub doc: String,
    /// Whether scenes may not set it.
    pub is_hidden: bool,
}

/// A file under `assets`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FileEntry {
    pub path: String,
    pub kind: FileKind,
}

/// What a file is for, as far as its name and its keys tell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum FileKind {
    Scene,
    Prefab,
    Blueprint,
    Script,
    Cpp,
    /// The `<asset>.toml` beside an asset.
    Settings,
    Other,
    #[serde(untagged)]
    Asset(AssetKind),
}

impl Snapshot {
    /// Every class that the game's profile sees.
    pub fn classes(&self) -> Vec<ClassEntry> {
        let registry = &self.analysis().registry;
        registry.classes().map(|class| class_entry(class, registry)).collect()
    }

    /// Every file under `assets`, in the order of their paths.
    pub fn file_entries(&self) -> Vec<FileEntry> {
        let paths = Reader::new(self.files()).walk(ASSETS, &mut Vec::new());
        paths.into_iter().map(|path| FileEntry { kind: self.kind_of(&path), path }).collect()
    }

    /// What the file at this path is for.
    pub fn kind_of(&self, path: &str) -> FileKind {
        let (stem, extension) = paths::split_extension(path);
        match extension.as_str() {
            _ if paths::scene_name(path).is_some() => FileKind::Scene,
            _ if paths::prefab_name(path).is_some() => FileKind::Prefab,
            "lua" => FileKind::Script,
            "toml" if paths::inside(path, BLUEPRINTS).is_some() => FileKind::Blueprint,
            "toml" if epok_scene::usual_kind(stem).is_some() => FileKind::Settings,
            "toml" => self.kind_by_keys(path),
            _ if self.analysis().sources.cpp.iter().any(|known| known == path) => FileKind::Cpp,
            _ => epok_scene::usual_kind(path).map_or(FileKind::Other, FileKind::Asset),
        }
    }

    fn kind_by_keys(&self, path: &str) -> FileKind {
        let text = Reader::new(self.files()).text(path).unwrap_or_default();
        let (file, _) = Node::parse_recovering(path, &text);
        if file.get("emitter").or(file.get("looping")).is_some() {
            FileKind::Asset(AssetKind::ParticleEffect)
        } else if ["class", "track", "marker"].iter().any(|key| file.get(key).is_some()) {
            FileKind::Asset(AssetKind::Timeline)
        } else {
            FileKind::Other
        }
    }
}

fn class_entry(class: &Class, registry: &Registry) -> ClassEntry {
    let options = registry.options(&class.name);
    let role = match registry.family(&class.name) {
        _ if class.is_abstract => Role::Base,
        Family::Actor if registry.is_a(&class.name, engine::SCENE_SCRIPT) => Role::SceneScript,
        Family::Actor if options.placeable => Role::Actor,
        Family::Component => Role::Component,
        Family::Actor | Family::Object => Role::Base,
    };
    let layout = registry.layout(&class.name);
    let own = &layout[layout.len() - class.properties.len()..];
    let own = own.iter().filter(|slot| !slot.is_internal());
    let places = layout.iter().filter(|slot| slot.property.is_none());
    ClassEntry {
        name: script_name(&class.name),
        parent: class.parent.as_deref().map(script_name),
        doc: class.doc.clone(),
        file: (class.provider != Provider::Engine).then(|| class.location.file.to_string()),
        role,
        domains: match role {
            Role::Component => options.owners.unwrap_or_default(),
            _ => vec![registry.domain(&class.name)],
        },
        places: places.map(|slot| property_entry(slot, registry)).collect(),
        properties: own.map(|slot| property_entry(slot, registry)).collect(),
    }
}

fn property_entry(slot: &Slot, registry: &Registry) -> PropertyEntry {
    PropertyEntry {
        name: slot.name.to_string(),
        ty: registry.type_name(&slot.ty),
        schema: schema(&slot.ty, registry),
        default: default_of(slot, registry).map(|value| spell(&slot.ty, &value, registry)),
        doc: slot.property.map(|property| property.doc.clone()).unwrap_or_default(),
        is_hidden: slot.property.is_some_and(|property| !property.editable),
    }
}
