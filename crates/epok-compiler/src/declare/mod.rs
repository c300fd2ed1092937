//! Outlines to registry entries.

mod constants;
mod fields;
mod identity;
mod methods;
mod names;
mod native;
mod parents;
mod records;

use epok_model::{Class, Diagnostic, Enum, Location, Name, Profile, Registry, Variant, engine};

pub(crate) use identity::ids_of;
pub(crate) use names::unusable_name;
pub use names::{class_name, declare_classes, file_stem};
pub use native::check_classes;

use crate::context::Gaps;
use crate::{Context, FieldKind, Options, Problem, Result, Source, Span, Unit, Word};

/// Adds the classes to the registry, and adds to the `gaps` what mistakes left out.
pub(crate) fn declare(
    units: &mut [Unit],
    registry: &mut Registry,
    options: Options,
    gaps: Gaps,
) -> Gaps {
    let identities = identity::Identities::of(registry);
    let mut declarer = Declarer { registry, gaps, options, identities };
    declarer.add_scenes();
    declarer.add_classes(units);
    let parents_first = declarer.link_parents(units);
    for &index in &parents_first {
        declarer.remember_rejected(&units[index]);
        declarer.add_fields(&mut units[index], |kind| matches!(kind, FieldKind::Enum));
    }
    for (index, field) in constants::reading_order(units, declarer.registry) {
        declarer.add_field(&mut units[index], field);
    }
    for &index in &parents_first {
        declarer.add_fields(&mut units[index], |kind| matches!(kind, FieldKind::Property { .. }));
        declarer.add_methods(&mut units[index]);
    }
    declarer.gaps
}

/// The registry while it is being filled.
struct Declarer<'a> {
    registry: &'a mut Registry,
    gaps: Gaps,
    options: Options<'a>,
    identities: identity::Identities,
}

impl Declarer<'_> {
    fn context<'a>(&'a self, source: &'a Source, class: &str) -> Context<'a> {
        Context::new(self.registry, &self.gaps, self.options, source, class)
    }

    fn profile(&self, class: &str) -> Profile {
        self.options
            .profile_of(self.registry.class(class).expect("the first pass adds every class"))
    }

    fn class_mut(&mut self, class: &str) -> &mut Class {
        self.registry.class_mut(class).expect("the first pass adds every class")
    }

    /// Makes the game's scenes the variants of `epok::SceneRef`.
    fn add_scenes(&mut self) {
        let Some(declared) = self.registry.enumeration(engine::SCENE_REF) else { return };
        let names = [""].into_iter().chain(self.options.scenes.iter().map(String::as_str));
        let variants = names.zip(0..).map(|(name, value)| Variant { name: name.into(), value });
        self.registry.insert_enum(Enum { variants: variants.collect(), ..declared.clone() });
    }

    fn remember_rejected(&mut self, unit: &Unit) {
        let Some(class) = &unit.class else { return };
        let lost = unit.outline.rejected.iter().map(|&name| (class.clone(), name.into()));
        self.gaps.members.extend(lost);
    }

    /// Whether a member was added. If not, reports why and remembers the gap.
    fn keep(
        &mut self,
        added: Result<()>,
        class: &Name,
        name: Word,
        all: &mut Vec<Problem>,
    ) -> bool {
        let Err(problem) = added else { return true };
        all.push(problem);
        self.gaps.members.insert((class.clone(), name.text.into()));
        false
    }
}

/// A breach of a rule that holds for every class, before it is given a place in a script or in
/// another provider's file.
pub(crate) struct Refusal {
    message: String,
    hint: &'static str,
}

impl Refusal {
    pub fn at(self, span: Span) -> Problem {
        Problem::new(span, self.message).hint(self.hint)
    }

    fn at_location(self, location: &Location) -> Diagnostic {
        Diagnostic::error(location.clone(), self.message).hint(self.hint)
    }
}
