//! The order in which to read constants and records, since one may be written in terms of any other.

use std::collections::HashMap;

use epok_model::Registry;

use crate::{FieldKind, Unit};

/// The indices of each constant's unit and field, after those of the constants that it names.
pub fn reading_order(units: &[Unit], registry: &Registry) -> Vec<(usize, usize)> {
    let mut constants = Vec::new();
    for (unit, Unit { class, outline, .. }) in units.iter().enumerate() {
        let Some(class) = class.as_deref() else { continue };
        for (index, field) in outline.fields.iter().enumerate() {
            if let FieldKind::Constant(uses)
            | FieldKind::LocalConstant(uses)
            | FieldKind::Record(uses) = &field.kind
            {
                let is_local = matches!(field.kind, FieldKind::LocalConstant(_));
                constants.push(((unit, index), (class, field.member.name.text, is_local), uses));
            }
        }
    }
    let numbered = constants.iter().enumerate().rev();
    let numbers: HashMap<_, _> = numbered.map(|(number, (_, key, _))| (*key, number)).collect();

    let needs = constants.iter().map(|&(_, (own, name, _), uses)| {
        // An ancestor's constant of the same name goes first, so that this one is the mistake.
        let named = [(own, name)].into_iter().chain(uses.iter().copied());
        let declarations = named.flat_map(|(class, name)| {
            let members = registry.ancestry(class).map(move |c| (c.name.as_str(), name, false));
            members.chain(class.is_empty().then_some((own, name, true)))
        });
        declarations.filter_map(|key| numbers.get(&key).copied()).collect()
    });
    let order = epok_ir::postorder(&needs.collect::<Vec<_>>());
    order.into_iter().map(|number| constants[number].0).collect()
}
