//! Everything that can be known of a game from its files, errors or not.

use std::collections::BTreeMap;

use camino::Utf8PathBuf;
use epok_ir::ClassBody;
use epok_model::{Diagnostic, Location, Mention, Name, Profile, Registry, Settings};
use epok_reflect::Unavailable;
use epok_scene::{Context, Instance, Node, Prefabs, Scene};
use rayon::prelude::*;

use crate::files::{Files, Reader};
use crate::identity::{self, IdentityMap};
use crate::levels::AssetFiles;
use crate::scenes::Documents;
use crate::{
    BuildVariant, CheckedGame, CheckedScene, Classes, CppCache, CppParser, CppUse, Declared,
    Diagnostics, ScriptIds, Sources, Stages, manifest,
};

/// What an analysis depends on beside the game's files.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Compiler flags beyond the manifest's.
    pub cxxflags: Vec<String>,
    /// Folders of headers that the game's own may include.
    pub include_dirs: Vec<Utf8PathBuf>,
    /// Which build's macros headers see. By default, a development build in the game's own mode.
    pub variant: Option<BuildVariant>,
    /// Spares libclang the files that have not changed since an earlier analysis.
    pub cache: CppCache,
}

/// A game as far as it can be read. A broken script still has its class, and a broken scene its
/// actors.
pub struct Analysis {
    /// The defaults, if the manifest is broken.
    pub settings: Settings,
    pub sources: Sources,
    /// As stored, but following scripts that have moved to another folder.
    pub identities: IdentityMap,
    pub registry: Registry,
    pub bodies: Vec<ClassBody>,
    /// Where scripts name classes, assets and scenes.
    pub mentions: Vec<Mention>,
    /// Every scene file by its name, whether or not the game uses it.
    pub scene_files: BTreeMap<String, Node>,
    /// Every prefab file by its stem.
    pub prefab_files: BTreeMap<String, Node>,
    /// In the order of `request_scene`'s indices.
    pub scenes: Vec<Scene>,
    /// What prefabs give each class that has one, or whose ancestor has.
    pub prefabs: BTreeMap<Name, Instance>,
    /// The assets that C++ names, and the classes that it spawns.
    pub cpp_uses: Vec<CppUse>,
    /// Each `#include` that leads to a file of the game, with that file's path.
    pub cpp_includes: Vec<(Location, String)>,
    pub diagnostics: Diagnostics,
    /// Each file read and each folder listed, from the root unless absolute. Some may not exist.
    pub inputs: Vec<String>,
    pub(crate) cpp: Vec<crate::cpp::CppFile>,
    pub(crate) requirements: crate::requirements::Requirements,
    /// `None` if the manifest is broken.
    pub(crate) kept: Option<crate::reread::Kept>,
}

impl Analysis {
    /// Reads the whole game. It writes nothing and starts no program, and fails only if libclang is
    /// needed and missing.
    pub fn new(files: &dyn Files, options: &Options) -> Result<Analysis, Unavailable> {
        let reader = &Reader::new(files);
        let (settings, broken_manifest) = match manifest::settings(reader) {
            Ok(settings) => (settings, None),
            // The latest profile keeps the most of the scripts.
            Err(error) => {
                (Settings { lua_profile: Profile::Two, ..Settings::default() }, Some(error))
            }
        };
        let sources = Sources::find(reader, &settings, &options.include_dirs);
        let mut identities = read_identities(reader);
        identities.iter_mut().for_each(|map| map.follow_moves_by_name(&sources.scripts));
        let ids = identities.clone().map(|map| map.classes);

        let stages = run_stages(reader, settings, sources, &ids, options)?;
        let identities = identities.unwrap_or_default();
        let scene_files = Documents::read(reader, &stages.sources.scenes, &mut Vec::new()).nodes;
        let mut analysis = Analysis { identities, scene_files, ..stages.join(reader) };
        if let Some(error) = broken_manifest {
            // Under other settings than its own, a game's other errors mean little.
            analysis.diagnostics.list = vec![error];
            analysis.kept = None;
        }
        analysis.inputs = reader.inputs();
        Ok(analysis)
    }

    /// A scene that the game's order leaves out, such as one that is only included.
    pub fn unlisted_scene(&self, files: &dyn Files, name: &str) -> Scene {
        let reader = Reader::new(files);
        let assets = AssetFiles::new(&reader);
        let incomplete = self.kept.iter().flat_map(|kept| kept.incomplete.clone()).collect();
        let context = Context::new(&self.registry, &assets, incomplete);
        Scene::read(name, &self.scene_files, &Prefabs::new(&self.prefab_files, &context), &context)
    }

    /// The game, or its diagnostics if any is an error.
    pub fn into_game(self) -> Result<CheckedGame, Diagnostics> {
        if self.diagnostics.has_errors() {
            return Err(self.diagnostics);
        }
        let Analysis { settings, registry, scenes, prefabs, bodies, cpp, requirements, .. } = self;
        let warnings = self.diagnostics.list;
        Ok(CheckedGame { settings, registry, scenes, prefabs, warnings, bodies, cpp, requirements })
    }
}

/// The identity map as it is stored.
pub fn read_identities(reader: &Reader) -> Result<IdentityMap, Diagnostic> {
    IdentityMap::parse(&reader.optional_text(identity::FILE)?.unwrap_or_default())
}

/// The same steps that a build runs as tasks.
fn run_stages(
    reader: &Reader,
    settings: Settings,
    sources: Sources,
    ids: &ScriptIds,
    options: &Options,
) -> Result<Stages, Unavailable> {
    let mode = settings.lua_execution.unwrap_or_default();
    let parser = CppParser::new(
        &settings,
        &options.variant.unwrap_or(BuildVariant { mode, ..BuildVariant::default() }),
        &[&settings.cxxflags[..], &options.cxxflags].concat(),
        &options.include_dirs,
    );
    let parser = parser.with_cache(options.cache.clone());

    let headers: Vec<_> = sources.headers().collect();
    let parsed = headers.par_iter().map(|path| parser.reflect(reader, path));
    let mut cpp = parsed.collect::<Result<Vec<_>, _>>()?;
    let declared = Declared::new(reader, &sources, &cpp.iter().collect::<Vec<_>>());
    let (classes, methods) = declared.check_scripts(reader, &sources, ids, settings.lua_profile);

    let units: Vec<_> = sources.units().collect();
    let scan =
        |path: &&String| parser.scan(reader, path, !headers.is_empty(), &|| &classes.registry);
    cpp.extend(units.par_iter().map(scan).collect::<Result<Vec<_>, _>>()?);
    let scenes = read_scenes(reader, &sources, &classes);
    Ok(Stages { settings, sources, cpp, classes, methods, scenes })
}

pub(crate) fn read_scenes(
    reader: &Reader,
    sources: &Sources,
    classes: &Classes,
) -> Vec<CheckedScene> {
    let read = |name: &&String| CheckedScene::read(reader, sources, classes, name);
    sources.scene_names().par_iter().map(read).collect()
}
