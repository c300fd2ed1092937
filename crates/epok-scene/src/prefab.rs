//! Prefabs: the values and components that every instance of a class starts with.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};

use epok_model::{Class, Diagnostic, Family, Id, Name, Provider, Registry, cpp_name, script_name};

use crate::children::{self, Assembly, MAX_CHILDREN};
use crate::instance::place_keys;
use crate::relations::{self, Unlinked};
use crate::{Context, Instance, Node};

/// A game's prefab files, by the class that each is for.
#[derive(Default)]
pub struct Prefabs<'a> {
    files: BTreeMap<Name, &'a Node>,
    made: RefCell<HashMap<Name, Instance>>,
    children: RefCell<HashMap<Name, Vec<Unlinked>>>,
    /// The classes whose children are being read, the outermost first.
    reading: RefCell<Vec<Name>>,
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
            prefabs.whole(class, context);
        }
        prefabs
    }

    /// An instance of `class` with what its ancestors' prefabs and its own give it, but for
    /// their children.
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
            children: Vec::new(),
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

    /// An unnamed instance of the class that `node` names, which a file is to place.
    pub(crate) fn template(&self, node: &Node, context: &Context) -> Result<Instance, Diagnostic> {
        let class = context.class(node)?;
        if !context.is_incomplete(&class.name) {
            check_placeable(class, node, context.registry)?;
        }
        Ok(Instance { name: String::new(), ..self.instance(&class.name, context) })
    }

    /// The children that the same prefabs give it, or why it cannot be a child where it is.
    pub(crate) fn children(
        &self,
        class: &Name,
        context: &Context,
    ) -> Result<Vec<Unlinked>, String> {
        if let Some(known) = self.children.borrow().get(class) {
            return Ok(known.clone());
        }
        if self.reading.borrow().contains(class) {
            return Err(format!("{} would be a child of itself", script_name(class)));
        }
        if self.reading.borrow().len() > MAX_CHILDREN {
            return Err(children::too_many());
        }
        self.reading.borrow_mut().push(class.clone());
        let mut assembly = Assembly::of_prefab(self.instance(class, context));
        let lineage = context.registry.lineage(class);
        for file in lineage.iter().filter_map(|ancestor| self.files.get(&ancestor.name)) {
            assembly.apply_children(0, file, self, context);
        }
        self.reading.borrow_mut().pop();
        let children = assembly.actors.split_off(1);
        self.children.borrow_mut().insert(class.clone(), children.clone());
        Ok(children)
    }

    /// An instance with its children. It reports each reference that leads to none of them.
    fn whole(&self, class: &Name, context: &Context) -> Instance {
        const HINT: &str = "a prefab is in no scene, so it can only name \"self\" and \
            \"self/<component>\", its children, and \"owner\" from a child";
        let instance = self.instance(class, context);
        let mut actors = Assembly::of_prefab(instance.clone()).actors;
        actors.extend(self.children(class, context).unwrap_or_default());
        let children = relations::link(actors, Some(HINT), context).split_off(1);
        Instance { children, ..instance }
    }

    /// An instance of each class that has a prefab, or whose ancestor has.
    pub fn all(&self, context: &Context) -> BTreeMap<Name, Instance> {
        let has_prefab = |class: &&Name| {
            context.registry.ancestry(class).any(|c| self.files.contains_key(&c.name))
        };
        let classes = context.registry.classes().map(|class| &class.name).filter(has_prefab);
        classes.map(|class| (class.clone(), self.whole(class, context))).collect()
    }

    /// What a spawn of `class` makes.
    pub fn spawned(&self, class: &Name, context: &Context) -> Instance {
        let instance = self.whole(class, context);
        instance.actors().for_each(|actor| actor.check_component_rules(context));
        instance
    }
}

fn check_placeable(class: &Class, node: &Node, registry: &Registry) -> Result<(), Diagnostic> {
    let options = registry.options(&class.name);
    let (problem, hint) = if registry.family(&class.name) != Family::Actor {
        ("is not an actor", "a component goes in an `[[actor.component]]` table")
    } else if class.is_abstract {
        ("is abstract", "place one of its subclasses")
    } else if options.scene_managed {
        ("is managed by the scene", "name it with `script = ...` at the top of the file")
    } else if !options.placeable {
        ("is not Placeable", "extend epok.Actor3D, epok.Actor2D or epok.UIActor")
    } else {
        return Ok(());
    };
    Err(node.error(format!("{} {problem}", script_name(&class.name))).hint(hint))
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
            &[&["extends", "properties", "component", "child"][..], &place_keys()].concat(),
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
