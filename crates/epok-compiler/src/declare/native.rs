//! The rules for C++ and prefab classes that need the whole registry.

use std::collections::HashSet;

use epok_model::{
    Class, Diagnostic, Domain, Family, Id, Location, MAX_HIERARCHY_DEPTH, Provider, Registry, Type,
    engine, script_name,
};

use super::identity::{Identities, ids_of};
use super::parents::too_deep;

/// Checks the game's C++ and prefab classes, once every class is declared.
pub fn check_classes(registry: &Registry, diagnostics: &mut Vec<Diagnostic>) {
    let mut identities = Identities::default();
    for class in registry.classes().filter(|class| class.provider == Provider::Cpp) {
        for (id, location) in ids_of(class).filter(|(id, _)| Id::uuid(id.as_str()).is_some()) {
            let claimed = identities.claim(id, location);
            diagnostics.extend(claimed.err().map(|refusal| refusal.at_location(location)));
        }
        diagnostics.extend(check_options(class, registry).err());
        let properties = class.properties.iter().map(|property| (&property.ty, &property.location));
        let signatures = class.functions.iter().flat_map(|function| {
            let types = function.params.iter().map(|param| &param.ty).chain([&function.result]);
            types.map(|ty| (ty, &function.location))
        });
        for (ty, location) in properties.chain(signatures) {
            diagnostics.extend(check_type(ty, location, registry).err());
        }
    }
    diagnostics.extend(first_too_deep(registry));
}

/// Reports one class that is too far from the root: where a chain passes the limit, or else in a
/// cycle too long for [`Registry::ancestry`] to go round.
fn first_too_deep(registry: &Registry) -> Option<Diagnostic> {
    let too_far =
        registry.classes().filter(|class| !class.provider.is_script()).filter_map(|class| {
            let parent = class.parent.as_ref()?;
            let last = registry.ancestry(parent).nth(MAX_HIERARCHY_DEPTH - 1)?;
            let ancestors: HashSet<_> =
                registry.ancestry(parent).map(|class| &class.name).collect();
            (ancestors.len() == MAX_HIERARCHY_DEPTH).then_some((
                last.parent.is_some(),
                parent,
                class,
            ))
        });
    let (_, parent, class) = too_far.min_by_key(|(is_cut_short, ..)| *is_cut_short)?;
    Some(too_deep(parent).at_location(&class.location))
}

fn check_options(class: &Class, registry: &Registry) -> Result<(), Diagnostic> {
    let fail = |message: String| Diagnostic::error(class.location.clone(), message);
    for written in class.options.requires.iter().chain(&class.options.excludes) {
        let is_component = |other: &&Class| registry.family(&other.name) == Family::Component;
        if registry.find_class(written).filter(is_component).is_none() {
            let components = registry.classes().filter(is_component).map(|other| &other.name);
            return Err(
                fail(format!("Unknown component class {written}")).suggest(written, components)
            );
        }
    }
    let is_ui_actor =
        registry.family(&class.name) == Family::Actor && registry.domain(&class.name) == Domain::UI;
    if is_ui_actor && !registry.is_a(&class.name, engine::UI_ACTOR) {
        return Err(fail(format!(
            "{} is in the UI domain, so it must extend epok::UIActor",
            class.name
        )));
    }
    Ok(())
}

/// C++ may refer to a class that it only declares, which could be any provider's, or nobody's.
fn check_type(ty: &Type, location: &Location, registry: &Registry) -> Result<(), Diagnostic> {
    match ty {
        Type::Array(element, _) => check_type(element, location, registry),
        Type::Ref(name) | Type::Class(name) if registry.class(name).is_none() => {
            let message = format!("{} is not a reflected class", script_name(name));
            let known = registry.classes().map(|class| &class.name);
            Err(Diagnostic::error(location.clone(), message).suggest(name, known))
        }
        _ => Ok(()),
    }
}
