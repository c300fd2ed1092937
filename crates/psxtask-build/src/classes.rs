//! Fills the registry: first with what C++ and prefabs declare, then with the scripts.

use std::collections::BTreeMap;

use epok_compiler::{Lint, Options, Unit, Withheld, check_classes, declare_classes};
use epok_ir::ClassBody;
use epok_model::{Diagnostic, Id, Location, Mention, Name, Profile, Registry};
use epok_reflect::Reflection;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::files::Reader;
use crate::identity::is_blueprint_path;
use crate::scenes::Documents;
use crate::uses::{self, Uses};
use crate::{ParsedCpp, Sources};

/// The identity map's entries, or what is wrong with it.
pub type ScriptIds = Result<BTreeMap<String, Id>, Diagnostic>;

/// The declarations that scripts are checked against: the engine's, C++'s and prefabs'.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Declared {
    registry: Registry,
    /// Whether a broken header left the registry short.
    lacks_declarations: bool,
    diagnostics: Vec<Diagnostic>,
}

/// Every class of a game: what scenes and timelines depend on.
///
/// It leaves out where scripts' methods are, so that editing a method's body does not change it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Classes {
    pub registry: Registry,
    /// The classes that lack a parent or members because of an error.
    pub(crate) incomplete: Vec<Name>,
    pub(crate) lacks_declarations: bool,
}

/// The rest of what checking the scripts gives.
#[derive(Debug, Serialize, Deserialize)]
pub struct Methods {
    pub(crate) bodies: Vec<ClassBody>,
    /// Where the scripts name classes, assets and scenes.
    pub mentions: Vec<Mention>,
    /// What [`Classes`] leaves out, in the order of [`method_locations`].
    locations: Vec<Location>,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) lints: Vec<Lint>,
    pub(crate) uses: Uses,
    #[serde(skip)]
    pub(crate) withheld: Withheld,
}

impl Declared {
    /// Joins the engine's declarations, those of the game's `headers`, and its prefabs' classes.
    pub fn new(reader: &Reader, sources: &Sources, headers: &[&ParsedCpp]) -> Declared {
        let Reflection { mut declarations, mut diagnostics, .. } =
            headers.iter().map(|header| header.reflection.clone()).collect();
        let lacks_declarations = diagnostics.iter().any(Diagnostic::is_error);
        let mut registry = engine_registry();
        let classes = std::mem::take(&mut declarations.classes);
        declare_classes(&mut registry, classes, &mut diagnostics);
        registry.extend(declarations);
        // Those who read the prefabs' values report their mistakes.
        let prefabs = Documents::read(reader, &sources.prefabs, &mut Vec::new());
        let classes = epok_scene::prefab_classes(&prefabs.nodes, &registry);
        declare_classes(&mut registry, classes, &mut diagnostics);
        Declared { registry, lacks_declarations, diagnostics }
    }

    /// Adds the scripts' classes, and checks their methods.
    pub fn check_scripts(
        self,
        reader: &Reader,
        sources: &Sources,
        ids: &ScriptIds,
        profile: Profile,
    ) -> (Classes, Methods) {
        let Declared { mut registry, lacks_declarations, mut diagnostics } = self;
        let texts: Vec<_> = sources.scripts.par_iter().map(|path| reader.text(path)).collect();
        let units = sources.scripts.iter().zip(&texts).filter_map(|(path, text)| {
            let id = ids.as_ref().ok().and_then(|ids| ids.get(path).cloned());
            script_unit(path, text.as_deref().unwrap_or_default(), id)
        });
        let options = Options { profile, scenes: &sources.scene_order, lacks_declarations };
        let compiled = epok_compiler::compile(units.collect(), &mut registry, options);

        let unread: Vec<_> = texts.into_iter().filter_map(Result::err).collect();
        let was_read =
            |found: &Diagnostic| unread.iter().all(|e| e.location.file != found.location.file);
        diagnostics.extend(compiled.diagnostics.into_iter().filter(was_read));
        diagnostics.extend(unread.into_iter().chain(ids.as_ref().err().cloned()));
        if !lacks_declarations {
            check_classes(&registry, &mut diagnostics);
        }

        let lints = epok_compiler::lint(&compiled.bodies, &registry, options);
        let uses = uses::find(&compiled.bodies, &registry);
        let mut locations = Vec::new();
        method_locations(&mut registry, |location| locations.push(std::mem::take(location)));
        let classes = Classes { registry, incomplete: compiled.incomplete, lacks_declarations };
        (
            classes,
            Methods {
                lints,
                uses,
                bodies: compiled.bodies,
                mentions: compiled.mentions,
                locations,
                diagnostics,
                withheld: compiled.withheld,
            },
        )
    }
}

impl Methods {
    /// Puts back what [`Classes`] leaves out of its registry.
    pub(crate) fn complete(&mut self, registry: &mut Registry) {
        let mut locations = self.locations.drain(..);
        method_locations(registry, |location| {
            locations.next().into_iter().for_each(|next| *location = next);
        });
    }
}

/// A file with its front end. A game may keep other TOML beside its Blueprints.
pub fn script_unit<'a>(path: &'a str, text: &'a str, id: Option<Id>) -> Option<Unit<'a>> {
    if !is_blueprint_path(path) {
        return Some(epok_lua::Script { path, text, id }.unit());
    }
    (!epok_blueprint::is_other_document(text)).then(|| epok_blueprint::unit(path, text, id))
}

/// Visits the location of each method of each script.
fn method_locations(registry: &mut Registry, mut visit: impl FnMut(&mut Location)) {
    let scripts = registry.classes().filter(|class| class.provider.is_script());
    for name in scripts.map(|class| class.name.clone()).collect::<Vec<_>>() {
        let methods = registry.class_mut(&name).into_iter().flat_map(|class| &mut class.functions);
        methods.for_each(|method| visit(&mut method.location));
    }
}

/// The engine's own declarations, from their checked-in extraction.
fn engine_registry() -> Registry {
    let parse = |json| serde_json::from_slice(json).expect("a test keeps the extraction valid");
    let headers: Vec<_> = psxtask_runtime::reflected().collect();
    let mut registry = Registry::default();
    for declarations in headers.into_par_iter().map(parse).collect::<Vec<_>>() {
        registry.extend(declarations);
    }
    registry
}
