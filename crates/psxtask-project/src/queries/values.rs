//! The symbols that text in quotes can name: classes, variants, scenes, assets and actors.

use epok_model::{AssetKey, AssetKind, Location, Operand, Type, script_name};
use epok_scene::Instance;

use super::scopes::{Collector, class_symbol};
use super::{Symbol, SymbolKind};
use crate::{FileKind, paths};

impl Collector<'_> {
    pub(super) fn values(&mut self, ty: &Type) {
        let registry = self.registry;
        match ty {
            _ if ty.is_scene() => self.scenes(),
            Type::Operand(Operand::SceneName) => self.scenes(),
            Type::Enum(name) => {
                registry.enumeration(name).into_iter().for_each(|it| self.variants(it))
            }
            Type::Class(base) | Type::Operand(Operand::ClassName(base)) => self.classes(base),
            Type::Asset(kind) if *ty != Type::TEXT => self.assets(*kind),
            Type::Ref(class) => self.actors(class),
            _ => {}
        }
    }

    fn classes(&mut self, base: &str) {
        let registry = self.registry;
        if let Some(written) = self.wanted {
            let class = registry.find_class_or_id(written);
            return class.into_iter().for_each(|class| self.add(written, || class_symbol(class)));
        }
        let is_data = paths::scene_name(self.path).or(paths::prefab_name(self.path)).is_some();
        for class in registry.classes().filter(|class| registry.is_a(&class.name, base)) {
            let short = class.name.strip_prefix("epok::");
            let short = short.filter(|short| is_data && registry.class(short).is_none());
            self.add(&script_name(short.unwrap_or(&class.name)), || class_symbol(class));
        }
    }

    fn scenes(&mut self) {
        for (name, path) in &self.queries.snapshot.analysis().sources.scenes {
            self.add(name, || file_symbol(path));
        }
    }

    fn assets(&mut self, kind: Option<AssetKind>) {
        let snapshot = self.queries.snapshot;
        kind.iter().flat_map(|kind| kind.built_ins()).for_each(|name| self.keyword(name, ""));
        if let Some(written) = self.wanted {
            let path = paths::follow("", AssetKey::split(written).0);
            let path = path.filter(|path| snapshot.files().is_file(path));
            return path.into_iter().for_each(|path| self.add(written, || file_symbol(&path)));
        }
        for entry in snapshot.file_entries() {
            if matches!(entry.kind, FileKind::Asset(usual) if kind.is_none_or(|it| can_be(usual, it)))
            {
                self.add(&entry.path, || file_symbol(&entry.path));
            }
        }
    }

    /// The actors that a scene or a prefab can refer to, and that are or have an object of `class`.
    fn actors(&mut self, class: &str) {
        let (analysis, registry, path) =
            (self.queries.snapshot.analysis(), self.registry, self.path);
        let mut actors: Vec<&Instance> = Vec::new();
        if let Some(stem) = paths::prefab_name(path) {
            let prefab = registry.find_class(stem).and_then(|it| analysis.prefabs.get(&it.name));
            actors.extend(prefab.into_iter().flat_map(|prefab| prefab.actors().skip(1)));
            self.keyword("owner", "In a child, the actor that this prefab is for.");
        } else if let Some(name) = paths::scene_name(path) {
            for scene in &analysis.scenes {
                let placed = scene.actors.iter().map(|actor| &actor.instance);
                if scene.name == name || placed.clone().any(|actor| actor.location.file == path) {
                    actors.extend(placed);
                }
            }
        } else {
            return;
        }
        self.keyword("self", "The actor that holds the reference.");
        for actor in actors {
            if actor.objects().any(|object| registry.is_a(&object.class, class)) {
                self.add(&actor.name, || {
                    let id = format!("{}: {}", actor.location.file, actor.name);
                    let summary = format!("{}: {}", actor.name, script_name(&actor.class));
                    Symbol::new(SymbolKind::Actor, id, summary).at(&actor.location)
                });
            }
        }
    }
}

/// Whether a file that is usually of one kind can be cooked as the `wanted` one.
fn can_be(usual: AssetKind, wanted: AssetKind) -> bool {
    use AssetKind::*;
    usual == wanted
        || matches!(
            (usual, wanted),
            (AudioClip, Music) | (Texture, Font) | (Mesh, CollisionMesh | NavigationMesh)
        )
}

fn file_symbol(path: &str) -> Symbol {
    Symbol::new(SymbolKind::File, path, path).at(&Location::start_of(path))
}
