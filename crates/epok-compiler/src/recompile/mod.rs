//! Follows an edit by compiling only the files that it can affect. The result is that of
//! [`crate::compile`] on all of them, but that the bodies are yet to be [linked](crate::link).
//!
//! | The edit changes | Compiled again, beside the edited file |
//! | --- | --- |
//! | Anything | Each file with a diagnostic, since hints name what other files declare |
//! | A member | The subclasses, and each file that holds the member's name |
//! | An enum or a record | Also each file that holds the name of a member of that type |
//! | A parent or a pinned id | Everything, which is left to the caller |
//!
//! A file brings those whose order of declaration matters to it, so that cycles are seen whole.

mod interface;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use epok_model::{Class, Name, Property, Provider, Registry, engine};
use rayon::prelude::*;

use crate::{
    Compilation, FieldKind, MIN_PARALLEL_BATCH, Options, Unit, class_name, declare, find_word, runs,
};
use interface::Interface;

/// Every file of a game as it is now, in the order in which it was compiled.
pub struct Scripts<'a> {
    /// Each one's path and text.
    pub files: Vec<(&'a str, &'a str)>,
    /// Gives a file its front end, unless it declares no class.
    pub unit: &'a dyn Fn(&'a str, &'a str) -> Option<Unit<'a>>,
}

/// What [`Compilation::recompile`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recompiled {
    /// How many files it compiled.
    pub files: usize,
    /// Whether the registry differs in more than the places of methods.
    pub changes_classes: bool,
}

impl Compilation {
    /// Brings itself and the registry up to date with the text of the `edited` files. With `None`,
    /// both are spoilt, and the whole game has to be compiled again.
    pub fn recompile(
        &mut self,
        scripts: &Scripts,
        edited: &BTreeSet<String>,
        registry: &mut Registry,
        options: Options,
    ) -> Option<Recompiled> {
        let order: HashMap<_, _> = scripts.files.iter().map(|file| file.0).zip(0..).collect();
        let index = |path: &str| order.get(path).copied();
        let reported = self.diagnostics.iter().map(|found| found.location.file.as_str());
        let seeds = edited.iter().map(String::as_str).chain(reported);
        let mut stale: BTreeSet<usize> = seeds.filter_map(index).collect();

        let (old_runs, gaps) = (take_runs(registry), &mut self.withheld.gaps);
        let mut before = BTreeMap::new();
        let (units, changes_classes) = loop {
            let mut units = scripts.read(&mut stale, registry, &index)?;
            for unit in &units {
                let Some(old) = Interface::of(&unit.source.path, registry, gaps) else { continue };
                gaps.forget(old.name());
                registry.remove_script(&unit.source.path);
                before.entry(unit.source.path.clone()).or_insert(old);
            }
            *gaps = declare::declare(&mut units, registry, options, std::mem::take(gaps));
            runs::mark_async(&mut units, registry, gaps, options);

            let (mut names, mut parents, mut differs) = (BTreeSet::new(), Vec::new(), false);
            for (path, old) in &before {
                let new = Interface::of(path, registry, gaps)?;
                let changed = new.changed_names(old, registry)?;
                parents.extend((!changed.is_empty()).then(|| old.name()));
                names.extend(changed);
                differs |= new != *old;
            }
            let count = stale.len();
            stale.extend(scripts.affected_by(&names, &parents, registry));
            if stale.len() == count {
                break (units, differs);
            }
        };

        let is_kept = |path: &Name| index(path).is_none_or(|index| !stale.contains(&index));
        self.withheld.bodies.append(&mut self.bodies);
        self.withheld.bodies.retain(|body| is_kept(&body.file));
        self.diagnostics.retain(|found| is_kept(&found.location.file));
        self.mentions.retain(|mention| is_kept(&mention.file));
        self.check(units, registry, options);
        self.withheld.bodies.sort_by_cached_key(|body| index(&body.file));
        self.mentions.sort_by_cached_key(|mention| index(&mention.file));

        let mut errors = self.diagnostics.iter().filter(|found| found.is_error());
        let has_errors = errors.any(|found| index(&found.location.file).is_some());
        self.finish(registry, !has_errors && !options.lacks_declarations);
        let changes_classes = changes_classes || old_runs != runs_of(registry);
        Some(Recompiled { files: stale.len(), changes_classes })
    }
}

impl<'a> Scripts<'a> {
    /// Reads the `stale` files, to which it adds those that they bring.
    fn read(
        &self,
        stale: &mut BTreeSet<usize>,
        registry: &Registry,
        index: &dyn Fn(&str) -> Option<usize>,
    ) -> Option<Vec<Unit<'a>>> {
        let (mut units, mut pending) = (Vec::new(), Vec::from_iter(stale.iter().copied()));
        while !pending.is_empty() {
            let first = units.len();
            for (path, text) in pending.drain(..).map(|at| self.files[at]) {
                let unit = (self.unit)(path, text);
                // A class that comes or goes can give or take another's name.
                let declares = unit.is_some() && class_name(path).is_some();
                (declares == registry.script_at(path).is_some()).then_some(())?;
                units.extend(unit);
            }
            units[first..].par_iter_mut().with_min_len(MIN_PARALLEL_BATCH).for_each(Unit::read);
            for unit in &units[first..] {
                has_known_ids(unit, registry).then_some(())?;
                let needed = needs(unit, registry).filter_map(|class| index(&class.location.file));
                pending.extend(needed.filter(|&at| stale.insert(at)));
            }
        }
        units.sort_by_cached_key(|unit| index(&unit.source.path));
        Some(units)
    }

    /// The files that hold one of the `names`, or whose classes descend from one of the `parents`.
    fn affected_by(
        &self,
        names: &BTreeSet<Name>,
        parents: &[&Name],
        registry: &Registry,
    ) -> Vec<usize> {
        let is_affected = |&at: &usize| {
            let (path, text) = self.files[at];
            let mut ancestry = registry.ancestry(class_name(path).unwrap_or_default());
            ancestry.any(|class| parents.contains(&&class.name))
                || names.iter().any(|name| find_word(text, name).next().is_some())
        };
        if names.is_empty() {
            Vec::new()
        } else {
            (0..self.files.len()).filter(is_affected).collect()
        }
    }
}

/// The classes that must be declared together with a file's: its parent, those that its constants
/// and records are made from, and the graphs through which its own may come to wait.
fn needs<'r>(unit: &Unit, registry: &'r Registry) -> impl Iterator<Item = &'r Class> + use<'r> {
    let mut names = Vec::from_iter(unit.outline.head.as_ref().map(|head| head.parent.as_str()));
    for field in &unit.outline.fields {
        if let FieldKind::Constant(uses)
        | FieldKind::LocalConstant(uses)
        | FieldKind::Record(uses) = &field.kind
        {
            names.extend(uses.iter().map(|(class, _)| *class));
        }
    }
    let mut classes: Vec<_> = names.into_iter().filter_map(|name| registry.class(name)).collect();
    if unit.provider == Provider::Blueprint {
        let may_be_awaited = |class: &&Class| {
            let mut waiting = class.functions.iter().filter(|it| it.flags.is_async);
            waiting.any(|it| unit.source.text.contains(&format!("\"{}\"", it.name)))
        };
        let graphs = registry.classes().filter(|class| class.provider == Provider::Blueprint);
        classes.extend(graphs.filter(may_be_awaited));
    }
    classes.into_iter()
}

/// Whether the file's class held each id that it pins. Which of two files gets an id that both
/// pin depends on the whole game's order.
fn has_known_ids(unit: &Unit, registry: &Registry) -> bool {
    let fields = unit.outline.fields.iter().map(|field| &field.member);
    let members = fields.chain(unit.outline.methods.iter().map(|method| &method.member));
    members.filter_map(|member| member.pin).all(|pin| {
        let ids = registry.script_at(&unit.source.path).into_iter().flat_map(declare::ids_of);
        ids.into_iter().any(|(id, _)| id.as_str() == pin.id.text)
    })
}

/// The properties that runs add to each class that has some.
fn runs_of(registry: &Registry) -> Vec<(Name, Vec<Property>)> {
    let added = |class: &Class| {
        let properties = class.properties.iter().filter(|property| property.is_internal());
        (class.name.clone(), properties.cloned().collect())
    };
    registry.classes().filter(|class| !class.runs.is_empty()).map(added).collect()
}

/// Undoes [`runs::add_to_classes`].
fn take_runs(registry: &mut Registry) -> Vec<(Name, Vec<Property>)> {
    let taken = runs_of(registry);
    for (name, _) in &taken {
        let class = registry.class_mut(name).expect("the class was just listed");
        class.runs.clear();
        class.properties.retain(|property| !property.is_internal());
    }
    registry.remove_record(engine::RUN_STATE);
    taken
}
