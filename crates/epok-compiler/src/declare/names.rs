//! The names of classes, whoever declares them.

use std::collections::HashMap;

use epok_model::{Class, Diagnostic, Name, Provider, Registry, engine};

use super::{Declarer, Refusal};
use crate::{Span, Unit};

/// Every class must be one that a Lua script can name.
const LUA_WORDS: &str = "and break do else elseif end false for function goto if in local nil not \
    or repeat return self then true until while";

/// Adds C++ or prefab classes to the registry, refusing any whose name is taken or unusable.
pub fn declare_classes(
    registry: &mut Registry,
    classes: Vec<Class>,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let mut names = Names::of(registry);
    for class in classes {
        let file = &class.location.file;
        let claimed = match class.provider == Provider::Prefab && class_name(file).is_none() {
            true => Err(unusable_name(file)),
            false => names.claim(registry, &class.name),
        };
        match claimed {
            Ok(()) => registry.insert_class(class),
            Err(refusal) => diagnostics.push(refusal.at_location(&class.location)),
        }
    }
}

/// The class that the file at this path declares, if its name is a usable class name.
pub fn class_name(path: &str) -> Option<&str> {
    let stem = file_stem(path);
    let is_usable = stem.starts_with(|c: char| c.is_ascii_alphabetic())
        && stem.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && !LUA_WORDS.split(' ').any(|word| word == stem)
        && epok_ir::is_usable_class_name(stem);
    is_usable.then_some(stem)
}

/// A file's name without its folder and its extension.
pub fn file_stem(path: &str) -> &str {
    let file = path.rsplit_once('/').map_or(path, |(_, file)| file);
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}

pub(crate) fn unusable_name(path: &str) -> Refusal {
    Refusal {
        message: format!("The file name is not a usable class name ({})", file_stem(path)),
        hint: "use ASCII letters, digits and `_`, start with a letter, and avoid the words that \
               Lua and C++ reserve",
    }
}

impl Declarer<'_> {
    /// Adds each class as an empty child of the root.
    pub(super) fn add_classes(&mut self, units: &mut [Unit]) {
        let mut names = Names::of(self.registry);
        for unit in units {
            let Some(name) = class_name(&unit.source.path) else { continue };
            let head = unit.outline.head.as_ref();
            let span = head.map_or(Span::default(), |head| head.span);
            if let Err(refusal) = names.claim(self.registry, name) {
                unit.problems.push(refusal.at(span));
                // Other scripts may mean this file's class, and not the one that has the name.
                let holder = names.holder(self.registry, name).filter(|c| c.provider.is_script());
                self.gaps.classes.extend(holder.map(|class| class.name.clone()));
                continue;
            }
            let location = unit.source.location(span);
            let claimed = self.identities.claim(&unit.id, &location);
            unit.problems.extend(claimed.err().map(|refusal| refusal.at(span)));
            self.registry.insert_class(Class {
                name: name.into(),
                id: unit.id.clone(),
                provider: unit.provider,
                parent: Some(engine::OBJECT.into()),
                header: format!("classes/{name}.hpp").into(),
                location,
                doc: head.map(|head| head.doc.clone()).unwrap_or_default(),
                ..Class::default()
            });
            unit.class = Some(name.into());
        }
    }
}

/// Classes by their names in lower case, since headers that differ only by case are one file on
/// some systems.
struct Names(HashMap<String, Name>);

impl Names {
    fn of(registry: &Registry) -> Names {
        Names(registry.classes().map(|c| (c.name.to_lowercase(), c.name.clone())).collect())
    }

    fn holder<'a>(&self, registry: &'a Registry, name: &str) -> Option<&'a Class> {
        registry.class(self.0.get(&name.to_lowercase())?)
    }

    fn claim(&mut self, registry: &Registry, name: &str) -> Result<(), Refusal> {
        if let Some(Class { name: other, location, .. }) = self.holder(registry, name) {
            let file = &location.file;
            let message = match name == other {
                true => format!("Duplicate class name {name}, also declared in {file}"),
                false => {
                    format!("Class name {name} differs only by letter case from {other} in {file}")
                }
            };
            return Err(Refusal {
                message,
                hint: "class names are unique across folders; rename one file",
            });
        }
        if let Some(global) = registry.global(name) {
            let message =
                format!("The name {name} is already declared in {}", global.location.file);
            return Err(Refusal { message, hint: "rename this file and its class" });
        }
        self.0.insert(name.to_lowercase(), name.into());
        Ok(())
    }
}
