//! Joins what the separate stages of an analysis found.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use epok_model::{Diagnostic, Registry, Settings, class_ref_id};
use epok_scene::{Assets, Context, Prefabs};

use crate::cpp::{CUSTOM, CppFile};
use crate::files::Reader;
use crate::levels::AssetFiles;
use crate::requirements::{Requirements, RequirementsFinder};
use crate::reread::Kept;
use crate::scenes::Documents;
use crate::{
    Analysis, CheckedGame, CheckedScene, Classes, Diagnostics, Methods, ParsedCpp, Sources, lints,
};

/// The result of every stage. [`Analysis::new`] runs them all, and a build those that are stale.
pub struct Stages {
    pub settings: Settings,
    pub sources: Sources,
    /// One for each of [`Sources::headers`] and [`Sources::units`].
    pub cpp: Vec<ParsedCpp>,
    pub classes: Classes,
    pub methods: Methods,
    /// One for each of [`Sources::scene_names`].
    pub scenes: Vec<CheckedScene>,
}

impl Stages {
    /// Checks what spans the stages. It gives the game, or every stage's diagnostics.
    pub fn into_game(self, reader: &Reader) -> Result<CheckedGame, Diagnostics> {
        self.join(reader).into_game()
    }

    pub(crate) fn join(self, reader: &Reader) -> Analysis {
        let Stages { settings, sources, cpp: parsed, classes, mut methods, scenes: checked } = self;
        let Classes { mut registry, incomplete, lacks_declarations } = classes;
        methods.complete(&mut registry);
        let mut diagnostics = [&sources.diagnostics[..], &methods.diagnostics].concat();

        let mut by_name = HashMap::new();
        for CheckedScene { scene, diagnostics: found } in &checked {
            diagnostics.extend_from_slice(found);
            by_name.insert(&scene.name, scene);
        }
        let scenes = sources.scene_order.iter().filter_map(|name| by_name.get(name).copied());
        let scenes: Vec<_> = scenes.cloned().collect();

        let (mut cpp_uses, mut cpp_includes) = (Vec::new(), BTreeSet::new());
        for ParsedCpp { reflection, includes, .. } in &parsed {
            diagnostics.extend_from_slice(&reflection.diagnostics);
            cpp_uses.extend_from_slice(&reflection.uses);
            cpp_includes.extend(includes.iter().cloned());
        }
        // A header's bodies are found again in each file that includes it.
        let mut seen = HashSet::new();
        cpp_uses.retain(|used| seen.insert(used.clone()));
        let cpp = read_cpp(reader, &sources, &parsed, &mut diagnostics);

        diagnostics.extend(lints::unanswered(&methods.lints, reader, &cpp));

        let prefab_files = Documents::read(reader, &sources.prefabs, &mut diagnostics);
        let assets = AssetFiles::new(reader);
        let context = Context::new(&registry, &assets, incomplete.clone());
        let prefabs = Prefabs::new(&prefab_files.nodes, &context);
        let finder = RequirementsFinder {
            reader,
            settings: &settings,
            registry: &registry,
            uses: &methods.uses,
            cpp_uses: &cpp_uses,
            has_cpp: !cpp.is_empty(),
            prefabs: &prefabs,
            context: &context,
        };
        let mut found = Vec::new();
        let requirements = finder.find(&scenes, &mut found);
        check_console_ids(&requirements, &registry, &assets, &mut found);
        let prefabs = prefabs.all(&context);
        found.extend(context.into_diagnostics());
        let is_reported = |found: &Diagnostic| !lacks_declarations && prefab_files.is_sound(found);
        diagnostics.extend(found.into_iter().filter(is_reported));

        Analysis {
            settings,
            sources,
            identities: Default::default(),
            registry,
            bodies: std::mem::take(&mut methods.bodies),
            mentions: std::mem::take(&mut methods.mentions),
            scene_files: BTreeMap::new(),
            prefab_files: prefab_files.nodes,
            scenes,
            prefabs,
            cpp_uses,
            cpp_includes: cpp_includes.into_iter().collect(),
            diagnostics: Diagnostics::new(reader.files().root(), diagnostics),
            inputs: Vec::new(),
            cpp,
            requirements,
            kept: Some(Kept {
                parsed,
                incomplete,
                lacks_declarations,
                methods,
                scenes: checked,
                is_linked: true,
            }),
        }
    }
}

/// The files under `assets/scripts`, and those that they include from elsewhere in the game.
fn read_cpp(
    reader: &Reader,
    sources: &Sources,
    parsed: &[ParsedCpp],
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<CppFile> {
    let included = parsed.iter().flat_map(|parsed| &parsed.files);
    let paths: BTreeSet<_> = sources.cpp.iter().chain(included).collect();
    let enums: HashMap<_, _> =
        sources.headers().zip(parsed).map(|(path, parsed)| (path, parsed.enums())).collect();
    let read = |path: &String| match CppFile::read(reader, path) {
        Ok(file) => Some(CppFile { enums: enums.get(path).cloned().unwrap_or_default(), ..file }),
        Err(error) => {
            diagnostics.push(error);
            None
        }
    };
    paths.into_iter().filter(|path| !path.starts_with(CUSTOM)).filter_map(read).collect()
}

/// Checks that the assets which code and defaults name exist, and that no two hashes are the same.
fn check_console_ids(
    requirements: &Requirements,
    registry: &Registry,
    files: &AssetFiles,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let assets: BTreeMap<_, _> =
        requirements.scenes.iter().flat_map(|scene| &scene.assets).collect();
    diagnostics
        .extend(assets.iter().filter_map(|(asset, place)| files.require(asset, place).err()));
    let assets = assets.iter().map(|(asset, place)| (asset.id().0, asset.path.as_str(), *place));
    let classes = requirements.pools.keys().filter_map(|name| registry.class(name));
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
