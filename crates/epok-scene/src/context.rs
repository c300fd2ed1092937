//! What scenes and prefabs are read against.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use epok_model::{
    AssetKey, Class, Diagnostic, Location, Name, Registry, SuggestionBudget, script_name,
};

use crate::{Mark, Node};

/// The game's asset files. The caller supplies them, since this crate does no I/O.
pub trait Assets {
    /// Fails, at `place`, unless the asset has a file.
    fn require(&self, asset: &AssetKey, place: &Location) -> Result<(), Diagnostic>;

    /// The marks in a level's file.
    fn marks(&self, path: &str, place: &Location) -> Result<Vec<Mark>, Diagnostic>;
}

/// The registry and the assets, and the mistakes found so far.
pub struct Context<'a> {
    pub(crate) registry: &'a Registry,
    pub(crate) assets: &'a dyn Assets,
    by_id: HashMap<&'a str, &'a Class>,
    incomplete: HashSet<Name>,
    suggestions: SuggestionBudget,
    diagnostics: RefCell<Vec<Diagnostic>>,
}

impl<'a> Context<'a> {
    /// `incomplete` classes lack members or a parent because of a mistake in their own file, so
    /// nothing is reported about their instances.
    pub fn new(
        registry: &'a Registry,
        assets: &'a dyn Assets,
        incomplete: Vec<Name>,
    ) -> Context<'a> {
        let by_id = registry.classes().map(|class| (class.id.as_str(), class)).collect();
        Context {
            registry,
            assets,
            by_id,
            incomplete: incomplete.into_iter().collect(),
            suggestions: SuggestionBudget::default(),
            diagnostics: RefCell::default(),
        }
    }

    /// Every mistake found. One in a shared file may be there once for each use.
    pub fn into_diagnostics(self) -> Vec<Diagnostic> {
        self.diagnostics.into_inner()
    }

    /// Whether the class is unknown or only partly known, which was reported where it arose.
    pub(crate) fn is_incomplete(&self, class: &str) -> bool {
        let root = self.registry.ancestry(class).last();
        root.is_none_or(|root| root.parent.is_some())
            || self.registry.ancestry(class).any(|class| self.incomplete.contains(&class.name))
    }

    pub(crate) fn report(&self, diagnostic: Diagnostic) {
        self.diagnostics.borrow_mut().push(diagnostic);
    }

    /// Records a failure, so that reading goes on with the next item.
    pub(crate) fn keep<T>(&self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|diagnostic| self.report(diagnostic)).ok()
    }

    /// The class that a node names, by name or by id.
    pub(crate) fn class(&self, node: &Node) -> Result<&'a Class, Diagnostic> {
        let written = node.text("a class name")?;
        let by_id = || self.by_id.get(written.to_ascii_lowercase().as_str()).copied();
        let found = self.registry.find_class(written).or_else(|| self.by_id.get(written).copied());
        found.or_else(by_id).ok_or_else(|| self.unknown_class(written, node.error("")))
    }

    /// Makes `error` say that there is no such class.
    pub(crate) fn unknown_class(&self, written: &str, error: Diagnostic) -> Diagnostic {
        let spellings = self.registry.classes().flat_map(|class| {
            [script_name(&class.name), script_name(class.name.trim_start_matches("epok::"))]
        });
        let error = Diagnostic { message: format!("Unknown class {written}"), ..error };
        if self.suggestions.spend() {
            error.suggest(&script_name(written), spellings)
        } else {
            error
        }
    }
}
