//! Prefabs: the values and components that every instance of a class starts with.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};

use epok_model::{Class, Diagnostic, Family, Id, Name, Provider, Registry, cpp_name, script_name};

use crate::instance::place_keys;
use crate::{Context, Instance, Node, references};

/// A game's prefab files, by the class that each is for.
#[derive(Default)]
pub struct Prefabs<'a> {
    files: HashMap<Name, &'a Node>,
    made: RefCell<HashMap<Name, Instance>>,
}

/// The classes that prefabs declare with `extends`, given the files by their stems.
///
/// Scripts may name these classes and may be their parents, so this runs before the scripts are
/// read, and [`Prefabs::new`] checks the parents.
pub fn prefab_classes(files: &BTreeMap<String, Node>, registry: &Registry) -> Vec<Class> {
    let declare = |(stem, file): (&String, &Node)| {
        let extends = file.get("extends")?;
        let written = extends.text("").ok()?;
        let parent = registry.find_class(written).map_or(cpp_name(written), |c| c.name.clone());
        Some(Class {
            name: stem.into(),
            id: Id::prefab(stem),
            provider: Provider::Prefab,
            parent: Some(parent),
            header: format!("classes/{stem}.hpp").into(),
            location: extends.location.clone(),
            ..Class::default()
        })
    };
    files.iter().filter_map(declare).collect()
}

impl<'a> Prefabs<'a> {
    /// Checks every file, whether or not a scene uses its class.
    pub fn new(files: &'a BTreeMap<String, Node>, context: &Context) -> Prefabs<'a> {
        let mut prefabs = Prefabs::default();
        // A class that could not be declared has its error already.
        let was_refused = |stem: &str, file: &Node| {
            let declared = context.registry.class(stem).map(|class| class.provider);
            file.get("extends").is_some_and(|e| e.text("").is_ok())
                && declared != Some(Provider::Prefab)
        };
        for (stem, file) in files.iter().filter(|(stem, file)| !was_refused(stem, file)) {
            let Some(class) = context.keep(class_of(stem, file, context)) else { continue };
            if let Some(other) = prefabs.files.insert(class.name.clone(), file) {
                let class = script_name(&class.name);
                context.report(
                    file.error(format!("{} is also the prefab of {class}", other.location.file)),
                );
            }
        }
        for class in prefabs.files.keys() {
            references::check_prefab(&prefabs.instance(class, context), context);
        }
        prefabs
    }

    /// An instance of `class` with what its ancestors' prefabs and its own give it.
    pub fn instance(&self, class: &Name, context: &Context) -> Instance {
        if let Some(made) = self.made.borrow().get(class) {
            return made.clone();
        }
        let lineage = context.registry.lineage(class);
        let members = context.registry.component_members(class).into_iter();
        let mut instance = Instance {
            name: class.rsplit("::").next().unwrap_or(class).to_owned(),
            class: class.clone(),
            location: lineage.last().map(|class| class.location.clone()).unwrap_or_default(),
            values: BTreeMap::new(),
            components: members
                .map(|(_, member)| Instance {
                    name: member.name.to_string(),
                    location: member.location.clone(),
                    ..self.instance(&member.class, context)
                })
                .collect(),
        };
        for file in lineage.iter().filter_map(|ancestor| self.files.get(&ancestor.name)) {
            instance.apply_values(file, context);
            instance.apply_components(file, self, context);
        }
        self.made.borrow_mut().insert(class.clone(), instance.clone());
        instance
    }

    /// An instance of each class that has a prefab, or whose ancestor has.
    pub fn all(&self, context: &Context) -> BTreeMap<Name, Instance> {
        let has_prefab = |class: &&Name| {
            context.registry.ancestry(class).any(|c| self.files.contains_key(&c.name))
        };
        let classes = context.registry.classes().map(|class| &class.name).filter(has_prefab);
        classes.map(|class| (class.clone(), self.instance(class, context))).collect()
    }

    /// What a spawn of `class` makes.
    pub fn spawned(&self, class: &Name, context: &Context) -> Instance {
        let instance = self.instance(class, context);
        instance.check_component_rules(context);
        instance
    }
}

fn class_of<'r>(stem: &str, file: &Node, context: &Context<'r>) -> Result<&'r Class, Diagnostic> {
    let registry = context.registry;
    if let Some(extends) = file.get("extends") {
        let parent = context.class(extends)?;
        if registry.class(stem).is_some_and(|class| class.parent.as_ref() != Some(&parent.name)) {
            return Err(extends.error("`extends` takes a class's name, not its id"));
        }
        if registry.is_a(&parent.name, stem) {
            return Err(extends
                .error(format!("Inheritance cycle: {stem} extends itself"))
                .hint("make one of the prefabs extend another class"));
        }
        if let Some(reason) = obstacle(parent, context) {
            let message = format!("{} cannot be extended by a prefab", script_name(&parent.name));
            return Err(extends.error(message).hint(reason));
        }
    }
    let class = registry.find_class(stem).ok_or_else(|| {
        let hint = "name the file after a class, or declare one with `extends = \"<Parent>\"`";
        context.unknown_class(stem, file.error("")).hint(hint)
    })?;
    if registry.family(&class.name) != Family::Component {
        file.allow_keys(
            "a prefab",
            &[&["extends", "properties", "component"][..], &place_keys()].concat(),
        )?;
    } else {
        file.allow_keys("a component's prefab", &["extends", "properties"])?;
    }
    Ok(class)
}

/// Why a class cannot have a subclass that is only data.
fn obstacle(parent: &Class, context: &Context) -> Option<String> {
    if context.is_incomplete(&parent.name) {
        None
    } else if parent.is_final {
        Some("it is final".into())
    } else if context.registry.family(&parent.name) == Family::Object {
        Some("it is neither an actor nor a component".into())
    } else if let Some(method) = context.registry.pure_virtual(&parent.name) {
        Some(format!("its method {} is pure virtual", method.name))
    } else {
        parent.needs_cpp_subclass.clone()
    }
}
