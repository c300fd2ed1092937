//! The parents of classes.

use std::collections::HashMap;

use epok_model::{Class, MAX_HIERARCHY_DEPTH, Named, Profile, Provider, script_name};

use super::{Declarer, Refusal};
use crate::{Problem, Result, Span, Unit};

impl Declarer<'_> {
    /// Sets each class's parent, and gives the units' indices with parents before children.
    pub(super) fn link_parents(&mut self, units: &mut [Unit]) -> Vec<usize> {
        let indices = units.iter().enumerate();
        let indices: HashMap<&str, usize> =
            indices.filter_map(|(index, unit)| Some((unit.class.as_deref()?, index))).collect();
        let script_parent =
            |unit: &Unit| indices.get(&*unit.outline.head.as_ref()?.parent).copied();
        let parents: Vec<Option<usize>> = units.iter().map(script_parent).collect();

        let mut order = Vec::with_capacity(units.len());
        let mut seen: Vec<bool> = units.iter().map(|unit| unit.class.is_none()).collect();
        for first in 0..units.len() {
            let (mut chain, mut next) = (Vec::new(), Some(first));
            while let Some(index) = next.filter(|&index| !seen[index]) {
                seen[index] = true;
                chain.push(index);
                next = parents[index];
            }
            let start_of_cycle = chain.iter().position(|&index| Some(index) == next);
            let mut cycle = start_of_cycle.map(|start| cycle(units, &chain[start..]));
            for index in chain.into_iter().rev() {
                self.link_parent(&mut units[index], cycle.take());
                order.push(index);
            }
        }
        order
    }

    fn link_parent(&mut self, unit: &mut Unit, cycle: Option<String>) {
        let Some(class) = &unit.class else { return };
        let Some(head) = &mut unit.outline.head else {
            self.gaps.classes.insert(class.clone());
            return;
        };
        unit.source.mention(head.parent_span, Named::Class(head.parent.as_str().into()));
        let eligible = match cycle {
            Some(cycle) => {
                Err(Problem::new(head.parent_span, format!("Inheritance cycle: {cycle}"))
                    .hint("make one of them extend another class"))
            }
            None => self.check_parent(class, &head.parent, head.parent_span),
        };
        match eligible {
            Ok(()) => {
                let orphan = std::mem::take(self.class_mut(class));
                let parent = Some(head.parent.as_str().into());
                self.registry.insert_class(Class { parent, ..orphan });
                unit.problems.extend(head.disagreement.take());
            }
            Err(problem) => {
                self.gaps.classes.insert(class.clone());
                unit.problems.push(problem);
            }
        }
    }

    fn check_parent(&self, class: &str, name: &str, span: Span) -> Result<()> {
        let Some(parent) = self.registry.class(name) else {
            return Err(Problem::new(span, format!("Unknown parent {name}")).suggest_global(name));
        };
        let refuse = |reason: &str| Problem::new(span, format!("Parent {name} {reason}"));
        // Nothing is certain of an ancestor whose own parent is a mistake.
        let blueprintable =
            |c: &Class| c.options.blueprintable || self.gaps.classes.contains(&c.name);
        if parent.provider == Provider::Prefab {
            Err(refuse("is a prefab; Lua classes derive from C++ or Lua classes"))
        } else if parent.provider == Provider::Blueprint && self.profile(class) == Profile::One {
            Err(refuse("is a Blueprint").hint_profile_two())
        } else if parent.is_final {
            Err(refuse("is final").hint("extend its parent, or remove `final` in C++"))
        } else if let Some(reason) = &parent.needs_cpp_subclass {
            Err(refuse("can only be extended in C++").hint(reason))
        } else if self.registry.ancestry(name).count() >= MAX_HIERARCHY_DEPTH {
            Err(too_deep(name).at(span))
        } else if !self.registry.ancestry(name).any(blueprintable) {
            Err(refuse("is not Blueprintable").hint(match parent.provider {
                Provider::Engine => "extend an actor or a component class".to_owned(),
                _ => format!("mark it EPOK_CLASS(Blueprintable) in {}", parent.location.file),
            }))
        } else {
            Ok(())
        }
    }
}

pub(super) fn too_deep(parent: &str) -> Refusal {
    Refusal {
        message: format!(
            "Parent {parent} is already {MAX_HIERARCHY_DEPTH} classes deep, which is the limit"
        ),
        hint: "the engine's classes count; extend one nearer to them",
    }
}

/// The cycle as seen from its last class, where it is reported.
fn cycle(units: &[Unit], members: &[usize]) -> String {
    const LONGEST: usize = 8;
    let name = |&index: &usize| script_name(units[index].class.as_deref().unwrap_or_default());
    let mut names: Vec<String> = members.last().into_iter().chain(members).map(name).collect();
    if names.len() > LONGEST {
        names.splice(LONGEST - 2..names.len() - 1, ["...".to_owned()]);
    }
    names.join(" extends ")
}
