//! All that other files can see of a script.

use std::collections::BTreeSet;

use epok_model::{
    Class, Constant, Enum, Function, Location, Name, Property, Record, Registry, Type,
};

use crate::context::Gaps;

/// A script's declarations, without the places of its methods, which every edit moves.
#[derive(PartialEq)]
pub struct Interface {
    class: Class,
    enums: Vec<Enum>,
    records: Vec<Record>,
    is_opaque: bool,
    /// The members that mistakes left out.
    lost: BTreeSet<Name>,
}

impl Interface {
    pub fn of(path: &str, registry: &Registry, gaps: &Gaps) -> Option<Interface> {
        let mut class = registry.script_at(path)?.clone();
        class.functions.iter_mut().for_each(|function| function.location = Location::default());
        let lost = gaps.members.iter().filter(|gap| gap.0 == class.name);
        Some(Interface {
            enums: registry.enums_of(&class.name).map(|(_, found)| found.clone()).collect(),
            records: registry.records_of(&class.name).map(|(_, found)| found.clone()).collect(),
            is_opaque: gaps.classes.contains(&class.name),
            lost: lost.map(|gap| gap.1.clone()).collect(),
            class,
        })
    }

    pub fn name(&self) -> &Name {
        &self.class.name
    }

    /// The names of which a file must hold one to be affected by the change from `old`. It is
    /// `None` if any file may be.
    pub fn changed_names(&self, old: &Interface, registry: &Registry) -> Option<BTreeSet<Name>> {
        let head = |it: &Interface| (it.class.parent.clone(), it.class.is_abstract, it.is_opaque);
        (head(self) == head(old)).then_some(())?;

        let (a, b, nowhere) = (&self.class, &old.class, Location::default);
        let mut names: BTreeSet<_> = self.lost.symmetric_difference(&old.lost).cloned().collect();
        // No script can read another's default.
        let property =
            |it: &Property| Property { location: nowhere(), default: None, ..it.clone() };
        let constant = |it: &Constant| Constant { location: nowhere(), ..it.clone() };
        names.extend(differing(&a.properties, &b.properties, property).map(|it| it.name));
        names.extend(differing(&a.restated, &b.restated, property).map(|it| it.name));
        names.extend(differing(&a.constants, &b.constants, constant).map(|it| it.name));
        names.extend(differing(&a.functions, &b.functions, Function::clone).map(|it| it.name));

        let enums =
            differing(&self.enums, &old.enums, |it| Enum { location: nowhere(), ..it.clone() });
        let record = |it: &Record| Record { location: nowhere(), ..it.clone() };
        let records = differing(&self.records, &old.records, record);
        for ty in enums.map(|it| it.name).chain(records.map(|it| it.name)) {
            names.extend(ty.rsplit("::").next().map(Name::from));
            names.extend(members_of_type(&ty, registry));
        }
        Some(names)
    }
}

/// Those of either list that the other lacks, once `plain` has dropped what does not count.
fn differing<T: PartialEq>(a: &[T], b: &[T], plain: impl Fn(&T) -> T) -> std::vec::IntoIter<T> {
    let [mut a, mut b] = [a, b].map(|list| list.iter().map(&plain).collect::<Vec<_>>());
    a.retain(|item| b.iter().position(|other| other == item).map(|at| b.remove(at)).is_none());
    a.append(&mut b);
    a.into_iter()
}

/// The names through which a script can come by a value of an enum or a record without naming it.
fn members_of_type(name: &str, registry: &Registry) -> Vec<Name> {
    let is_it = |ty: &Type| matches!(ty, Type::Enum(it) | Type::Record(it) if it == name);
    let has = |ty: &Type| registry.contains(ty, &is_it);
    let mut names = Vec::new();
    for class in registry.classes().filter(|class| class.provider.is_script()) {
        let takes = |it: &&Function| has(&it.result) || it.params.iter().any(|it| has(&it.ty));
        names.extend(class.functions.iter().filter(takes).map(|it| it.name.clone()));
        names.extend(class.properties.iter().filter(|it| has(&it.ty)).map(|it| it.name.clone()));
        names.extend(class.constants.iter().filter(|it| has(&it.ty)).map(|it| it.name.clone()));
    }
    let holders = registry.records().filter(|it| it.fields.iter().any(|field| has(&field.ty)));
    names.extend(holders.filter_map(|it| it.name.rsplit("::").next()).map(Name::from));
    names
}
