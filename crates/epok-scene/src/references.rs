//! References from one object of a scene to another.

use std::collections::BTreeMap;

use epok_model::{Diagnostic, Registry, SuggestionBudget, Type, Value, script_name};

use crate::{Context, Instance};

/// How a file names the actor that holds the reference.
pub(crate) const SELF: &str = "self";
/// How a prefab's children name the actor that the prefab is for.
pub(crate) const OWNER: &str = "owner";

/// Actors that can refer to each other: a scene's, or a prefab with its children.
#[derive(Default)]
pub(crate) struct ActorGroup<'a> {
    pub actors: Vec<&'a Instance>,
    by_name: BTreeMap<&'a str, usize>,
    suggestions: SuggestionBudget,
}

/// A reference inside one of an object's values.
pub(crate) struct Reference<'a> {
    /// The byte offset within the value.
    pub offset: usize,
    pub class: &'a str,
    pub written: &'a str,
}

impl<'a> ActorGroup<'a> {
    pub fn of_scene(actors: Vec<&'a Instance>) -> ActorGroup<'a> {
        let by_name =
            actors.iter().enumerate().map(|(n, actor)| (actor.name.as_str(), n)).collect();
        ActorGroup { actors, by_name, ..ActorGroup::default() }
    }

    pub fn of_prefab(actor: &'a Instance) -> ActorGroup<'a> {
        let mut group = ActorGroup::of_scene(actor.actors().collect());
        group.by_name.retain(|_, index| *index != 0);
        group.by_name.insert(OWNER, 0);
        group
    }

    pub fn named(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    /// Makes `error` say that there is no such actor.
    pub fn unknown_actor(&self, name: &str, error: Diagnostic) -> Diagnostic {
        let error = Diagnostic { message: format!("Unknown actor {name}"), ..error };
        if self.suggestions.spend() { error.suggest(name, self.by_name.keys()) } else { error }
    }

    /// The actor referred to, and the place of the object among its [`Instance::objects`].
    ///
    /// `actor/component` names a component. So does `actor` alone, where a component is wanted.
    pub fn resolve(
        &self,
        from: usize,
        reference: &Reference,
        registry: &Registry,
    ) -> Result<(usize, usize), Diagnostic> {
        let fail = |message: String| Diagnostic::error(Default::default(), message);
        let find = |name: &str| self.named(name).or((name == SELF).then_some(from));
        let (name, component) = match reference.written.rsplit_once('/') {
            Some((name, part)) if find(reference.written).is_none() => (name, Some(part)),
            _ => (reference.written, None),
        };
        let actor = find(name).ok_or_else(|| self.unknown_actor(name, fail(String::new())))?;
        let components = &self.actors[actor].components;
        if let Some(missing) = component.filter(|&c| components.iter().all(|other| other.name != c))
        {
            let error = fail(format!("{name} has no component named {missing}"));
            return Err(error.suggest(missing, components.iter().map(|other| &other.name)));
        }
        let fits = |(place, object): &(usize, &Instance)| {
            component.is_none_or(|component| *place > 0 && object.name == component)
                && registry.is_a(&object.class, reference.class)
        };
        let (place, _) = self.actors[actor].objects().enumerate().find(fits).ok_or_else(|| {
            let (written, class) = (reference.written, script_name(reference.class));
            fail(format!("{written} neither is a {class} nor has one"))
        })?;
        Ok((actor, place))
    }

    /// Reports each reference that does not resolve.
    pub fn check(&self, context: &Context, hint: Option<&str>) {
        for (from, actor) in self.actors.iter().enumerate() {
            for set in actor.objects().flat_map(|object| object.values.values()) {
                for reference in references_in(&set.ty, &set.value, context.registry) {
                    let target = self.named(reference.written.split('/').next().unwrap_or(""));
                    let mut objects = target.into_iter().flat_map(|n| self.actors[n].objects());
                    if !objects.any(|object| context.is_incomplete(&object.class))
                        && let Err(mut error) = self.resolve(from, &reference, context.registry)
                    {
                        error.location = set.location.clone();
                        error.hints.extend(hint.map(str::to_owned));
                        context.report(error);
                    }
                }
            }
        }
    }
}

pub(crate) fn references_in<'a>(
    ty: &'a Type,
    value: &'a Value,
    registry: &'a Registry,
) -> Vec<Reference<'a>> {
    match (ty, value) {
        (Type::Ref(class), Value::Object(written)) => vec![Reference { offset: 0, class, written }],
        (_, Value::List(items)) => {
            let parts = registry.parts(ty).into_iter().zip(items);
            let inner = parts.flat_map(|((start, part), item)| {
                let found = references_in(part, item, registry).into_iter();
                found.map(move |found| Reference { offset: start + found.offset, ..found })
            });
            inner.collect()
        }
        _ => Vec::new(),
    }
}
