//! An actor with the children that its prefab and its scene give it.
//!
//! Children are kept flat, each under its whole name. In a prefab the actor itself is called
//! `owner` and a child `sword`. Where the prefab is used they become `hero` and `hero.sword`, and so
//! do the references between them.

use std::collections::HashSet;

use epok_model::{Diagnostic, Value, script_name};

use crate::instance::{ACTOR_KEYS, place_keys};
use crate::references::{OWNER, SELF};
use crate::relations::Unlinked;
use crate::{Context, Data, Instance, Node, Prefabs};

/// The most children of one actor, with theirs. Far above real use; it bounds the recursion.
pub const MAX_CHILDREN: usize = 255;

/// An actor, then its children and theirs.
pub(crate) struct Assembly {
    pub actors: Vec<Unlinked>,
    is_prefab: bool,
}

impl Assembly {
    /// The start of a prefab, whose files will add the children.
    pub fn of_prefab(instance: Instance) -> Assembly {
        let owner = Unlinked::new(Instance { name: OWNER.into(), ..instance });
        Assembly { actors: vec![owner], is_prefab: true }
    }

    /// A named instance, fresh from its prefab, with that prefab's `children`.
    pub fn new(instance: Instance, children: Vec<Unlinked>) -> Assembly {
        let owner = instance.name.clone();
        let known: HashSet<_> = children.iter().map(|child| child.instance.name.clone()).collect();
        let rename = |name: &mut String| {
            let actor = name.split('/').next().unwrap_or_default();
            if actor == OWNER {
                name.replace_range(..OWNER.len(), &owner);
            } else if known.contains(actor) {
                name.insert_str(0, &format!("{owner}."));
            }
        };
        let mut actors: Vec<_> = [Unlinked::new(instance)].into_iter().chain(children).collect();
        actors.iter_mut().for_each(|actor| actor.rename_references(&rename));
        actors[1..].iter_mut().for_each(|child| rename(&mut child.instance.name));
        Assembly { actors, is_prefab: false }
    }

    /// Takes all that a table gives the actor at `index`, apart from its name and its class.
    pub fn apply(&mut self, index: usize, table: &Node, prefabs: &Prefabs, context: &Context) {
        self.actors[index].apply(table, prefabs, context);
        self.apply_children(index, table, prefabs, context);
    }

    /// Takes the `[[child]]` tables of `table`. Each overrides the child of its name, or adds one.
    pub fn apply_children(
        &mut self,
        owner: usize,
        table: &Node,
        prefabs: &Prefabs,
        context: &Context,
    ) {
        let mut claimed = HashSet::new();
        for node in table.each("child") {
            let index = self.claim(owner, node, prefabs, context).and_then(|index| {
                let error = || node.error("This actor already has a child of this name");
                let hint = "give this one another `name`";
                claimed.insert(index).then_some(index).ok_or_else(|| error().hint(hint))
            });
            if let Some(index) = context.keep(index) {
                self.apply(index, node, prefabs, context);
            }
        }
    }

    fn claim(
        &mut self,
        owner: usize,
        table: &Node,
        prefabs: &Prefabs,
        context: &Context,
    ) -> Result<usize, Diagnostic> {
        table.allow_keys("a child", &[&ACTOR_KEYS[..], &place_keys()].concat())?;
        let class = table.get("class").map(|node| Ok((node, context.class(node)?))).transpose()?;
        let name = &*match (table.get("name"), class) {
            (Some(name), _) => name.text("a name")?.to_owned(),
            (None, Some((_, class))) => {
                let class = class.name.rsplit("::").next().unwrap_or_default();
                format!("{class}#{}", self.actors.len())
            }
            (None, None) => return Err(table.error("This child needs a `class`")),
        };
        let prefix = match owner {
            0 if self.is_prefab => String::new(),
            _ => format!("{}.", self.actors[owner].instance.name),
        };
        let whole_name = format!("{prefix}{name}");
        let children = || self.actors.iter().map(|actor| &actor.instance).enumerate().skip(1);
        match (children().find(|(_, child)| child.name == whole_name), class) {
            (Some((_, child)), Some((node, class)))
                if !context.registry.is_a(&child.class, &class.name) =>
            {
                let error = node.error(format!("{name} is a {}", script_name(&child.class)));
                Err(error.hint("an override keeps the class; another `name` adds a child"))
            }
            (Some((index, _)), _) => Ok(index),
            (None, Some((node, _))) => {
                let place = table.get("name").unwrap_or(node);
                if matches!(name, "" | SELF | OWNER) || name.contains(['.', '/']) {
                    let error = place.error(format!("A child cannot be named `{name}`"));
                    return Err(
                        error.hint("`self`, `owner`, `.` and `/` have meanings in references")
                    );
                }
                let (name, location) = (whole_name, place.location.clone());
                let instance = Instance { name, location, ..prefabs.template(node, context)? };
                self.add(owner, instance, node, prefabs, context)
            }
            (None, None) => {
                let names = children().filter_map(|(_, child)| child.name.strip_prefix(&prefix));
                let error =
                    table.get("name").unwrap_or(table).error(format!("Unknown child {name}"));
                Err(error.suggest(name, names).hint("a new child needs a `class`"))
            }
        }
    }

    fn add(
        &mut self,
        owner: usize,
        instance: Instance,
        class: &Node,
        prefabs: &Prefabs,
        context: &Context,
    ) -> Result<usize, Diagnostic> {
        let children =
            prefabs.children(&instance.class, context).map_err(|why| class.error(why))?;
        let index = self.actors.len();
        if index + children.len() > MAX_CHILDREN {
            return Err(class.error(too_many()));
        }
        let owner = &self.actors[owner].instance;
        let shares_space =
            context.registry.domain(&owner.class) == context.registry.domain(&instance.class);
        let owner = Node { data: Data::Text(owner.name.clone()), ..class.clone() };
        self.actors.extend(Assembly::new(instance, children).actors);
        let child = &mut self.actors[index];
        child.is_child = true;
        child.attach = shares_space.then(|| owner.clone());
        child.parent = Some(owner);
        Ok(index)
    }
}

pub(crate) fn too_many() -> String {
    format!("An actor has at most {MAX_CHILDREN} children, with theirs")
}

impl Unlinked {
    fn rename_references(&mut self, rename: &impl Fn(&mut String)) {
        fn visit(value: &mut Value, rename: &impl Fn(&mut String)) {
            match value {
                Value::Object(name) => rename(name),
                Value::List(items) => items.iter_mut().for_each(|item| visit(item, rename)),
                _ => {}
            }
        }
        let Instance { values, components, .. } = &mut self.instance;
        let all = [values].into_iter().chain(components.iter_mut().map(|part| &mut part.values));
        all.flat_map(|values| values.values_mut()).for_each(|set| visit(&mut set.value, rename));
        for node in self.parent.iter_mut().chain(&mut self.attach) {
            if let Data::Text(name) = &mut node.data {
                rename(name);
            }
        }
    }
}
