//! Checks a game: sources, then the registry, then typed IR, then scenes.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;
use camino::Utf8PathBuf;
use epok_codegen::definitions;
use epok_ir::ClassBody;
use epok_model::{Diagnostic, Id, Name, Registry, Settings, class_ref_id};
use epok_scene::{Assets, Context, Instance, Prefabs, Scene};
use rayon::prelude::*;

use crate::census::{Census, Survey};
use crate::disk::Disk;
use crate::identity::IdentityMap;
use crate::levels::AssetFiles;
use crate::sources::{CppFile, Sources};
use crate::{Diagnostics, PREFABS, SCENES, reflection, scenes, validate, write_if_changed};

/// A game's folder, and how to read it.
#[derive(Clone, Debug, Default)]
pub struct Project {
    /// The absolute path of the folder with the game's manifest.
    pub root: Utf8PathBuf,
    pub settings: Settings,
    /// Whether to leave the identity map, `.epok/` and `.luarc.json` alone.
    pub locked: bool,
    /// Folders of headers that the game's own may include.
    pub include_dirs: Vec<Utf8PathBuf>,
    /// Where to keep what libclang found, between runs.
    pub cache_dir: Option<Utf8PathBuf>,
}

/// The outcome of [`Project::check`].
pub struct Analysis {
    pub diagnostics: Diagnostics,
    /// Each file read and each folder listed, from the root unless absolute. Some may not exist.
    pub inputs: Vec<String>,
    /// `None` if any diagnostic is an error.
    pub game: Option<Game>,
    /// What could be declared, for a game with errors.
    partial: Option<Registry>,
}

/// A game that has no errors.
pub struct Game {
    pub settings: Settings,
    pub registry: Registry,
    /// In the order of `request_scene`'s indices.
    pub scenes: Vec<Scene>,
    /// What prefabs give each class that has one, or whose ancestor has.
    pub prefabs: BTreeMap<Name, Instance>,
    pub(crate) bodies: Vec<ClassBody>,
    pub(crate) cpp: Vec<CppFile>,
    pub(crate) census: Census,
}

impl Analysis {
    /// The game's classes, as far as they could be read. Broken headers leave none.
    pub fn registry(&self) -> Option<&Registry> {
        self.game.as_ref().map(|game| &game.registry).or(self.partial.as_ref())
    }

    /// The game, or its diagnostics as an error.
    pub fn into_game(self) -> Result<Game, Diagnostics> {
        self.game.ok_or(self.diagnostics)
    }
}

impl Project {
    /// Reads the whole game and reports every mistake in it. Unless the project is locked, it also
    /// records new scripts' identities and writes the editor's definitions.
    ///
    /// It fails only if it cannot do so: a file cannot be written, or libclang is needed and
    /// missing, which is an [`epok_reflect::Unavailable`].
    pub fn check(&self) -> Result<Analysis> {
        let disk = Disk::new(&self.root);
        let mut list = Vec::new();
        let game = self.read(&disk, &mut list)?;
        let diagnostics = Diagnostics::new(&self.root, list);
        let (game, partial) = match game {
            Some(game) if diagnostics.has_errors() => (None, Some(game.registry)),
            game => (game, None),
        };
        Ok(Analysis { diagnostics, inputs: disk.into_inputs(), game, partial })
    }

    fn read(&self, disk: &Disk, diagnostics: &mut Vec<Diagnostic>) -> Result<Option<Game>> {
        let mut scene_errors = Vec::new();
        let ((Sources { scripts, cpp }, texts), (identities, scene_files, mut registry)) =
            rayon::join(
                || {
                    let sources = Sources::find(disk, diagnostics);
                    let texts = sources.scripts.par_iter().map(|path| disk.text(path)).collect();
                    (sources, texts)
                },
                || {
                    let scenes =
                        scenes::read_documents(disk, SCENES, |path| path, &mut scene_errors);
                    (IdentityMap::read_from(disk), scenes, reflection::engine_registry())
                },
            );
        diagnostics.append(&mut scene_errors);
        let identities = self.bring_up_to_date(identities, &scripts, diagnostics)?;
        let stem: fn(&str) -> &str = |path| path.rsplit('/').next().unwrap_or(path);
        let prefab_files = scenes::read_documents(disk, PREFABS, stem, diagnostics);
        let scene_names = scenes::scene_order(disk, &self.settings, &scene_files, diagnostics);

        let mut reflected = reflection::reflect(self, disk, &cpp)?;
        let headers_are_broken = reflected.diagnostics.iter().any(Diagnostic::is_error);
        diagnostics.append(&mut reflected.diagnostics);
        validate::declare(
            &mut registry,
            std::mem::take(&mut reflected.declarations.classes),
            diagnostics,
        );
        registry.extend(reflected.declarations);
        let prefab_classes = epok_scene::prefab_classes(&prefab_files, &registry);
        validate::declare(&mut registry, prefab_classes, diagnostics);

        let target = epok_lua::Target {
            profile: self.settings.lua_profile,
            scenes: &scene_names,
            lacks_declarations: headers_are_broken,
        };
        let mut compiled =
            compile(&scripts, texts, &identities, target, &mut registry, diagnostics);
        diagnostics.append(&mut compiled.diagnostics);
        if headers_are_broken {
            return Ok(None);
        }
        validate::check_cpp(&registry, diagnostics);

        let mut written = Ok(());
        let (scenes, prefabs, census) = rayon::in_place_scope(|scope| {
            scope.spawn(|_| written = self.write_editor_files(&registry));
            let assets = AssetFiles::new(disk);
            let context = Context::new(&registry, &assets, compiled.incomplete);
            let prefabs = Prefabs::new(&prefab_files, &context);
            let read = |name: &String| Scene::read(name, &scene_files, &prefabs, &context);
            let scenes: Vec<_> = scene_names.iter().map(read).collect();
            let bodies = compiled.bodies.iter().map(|body| (body.class.as_str(), body)).collect();
            let survey = Survey {
                project: self,
                registry: &registry,
                bodies,
                prefabs: &prefabs,
                context: &context,
            };
            let census = survey.take(&scenes, &cpp, diagnostics);
            check_console_ids(&census, &registry, &assets, diagnostics);
            let prefabs = prefabs.all(&context);
            diagnostics.extend(context.into_diagnostics());
            (scenes, prefabs, census)
        });
        written?;

        let settings = self.settings.clone();
        Ok(Some(Game { settings, registry, scenes, prefabs, bodies: compiled.bodies, cpp, census }))
    }

    fn bring_up_to_date(
        &self,
        stored: Result<IdentityMap, Diagnostic>,
        scripts: &[String],
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<IdentityMap> {
        let mut map = match stored {
            Ok(map) if !map.lists(scripts) => map,
            other => return Ok(other.map_err(|error| diagnostics.push(error)).unwrap_or_default()),
        };
        if self.locked {
            map.follow_moves(&self.root, scripts);
            return Ok(map);
        }
        IdentityMap::update(&self.root, |map| {
            map.follow_moves(&self.root, scripts);
            map.adopt(scripts);
            Ok(())
        })
    }

    fn write_editor_files(&self, registry: &Registry) -> Result<()> {
        if self.locked {
            return Ok(());
        }
        let text = definitions::lua(registry, self.settings.lua_profile);
        write_if_changed(&self.root.join(".epok/lua/epok.d.lua"), text.as_bytes())?;
        if ![".luarc.json", ".luarc.jsonc"]
            .iter()
            .any(|name| self.root.join(name).is_symlink() || self.root.join(name).exists())
        {
            write_if_changed(&self.root.join(".luarc.json"), definitions::LUARC.as_bytes())?;
        }
        Ok(())
    }
}

fn compile(
    paths: &[String],
    texts: Vec<Result<String, Diagnostic>>,
    identities: &IdentityMap,
    target: epok_lua::Target,
    registry: &mut Registry,
    diagnostics: &mut Vec<Diagnostic>,
) -> epok_lua::Compilation {
    let mut unread = Vec::new();
    let read = |text: Result<String, Diagnostic>| {
        text.unwrap_or_else(|error| {
            unread.push(error.location.file.clone());
            diagnostics.push(error);
            String::new()
        })
    };
    let texts: Vec<_> = texts.into_iter().map(read).collect();
    let id = |path: &String| -> Option<Id> { identities.classes.get(path).cloned() };
    let scripts =
        paths.iter().zip(&texts).map(|(path, text)| epok_lua::Script { path, text, id: id(path) });
    let mut compiled = epok_lua::compile(&scripts.collect::<Vec<_>>(), registry, target);
    compiled.diagnostics.retain(|found| !unread.contains(&found.location.file));
    compiled
}

/// Checks that the assets which defaults name exist, and that no two hashes are the same.
fn check_console_ids(
    census: &Census,
    registry: &Registry,
    files: &AssetFiles,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let assets: BTreeMap<_, _> = census.scenes.iter().flat_map(|scene| &scene.assets).collect();
    diagnostics
        .extend(assets.iter().filter_map(|(asset, place)| files.require(asset, place).err()));
    let assets = assets.iter().map(|(asset, place)| (asset.id().0, asset.path.as_str(), *place));
    let classes = census.pools.keys().filter_map(|name| registry.class(name));
    let classes =
        classes.map(|class| (class_ref_id(&class.name), class.name.as_str(), &class.location));
    let mut taken = HashMap::new();
    for (id, name, place) in assets.chain(classes) {
        if let Some(other) = taken.insert(id, name) {
            let message = format!("{name} and {other} happen to have the same 32-bit id");
            diagnostics.push(Diagnostic::error(place.clone(), message).hint("rename either one"));
        }
    }
}
