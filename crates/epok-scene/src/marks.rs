//! Actors that a scene places `from` a level's file.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use epok_model::{Diagnostic, Fixed, Severity, Type, Value, engine};

use crate::relations::Unlinked;
use crate::values::asset_path;
use crate::{Context, Data, Instance, Node, Prefabs};

/// The keys that only a table with `from` has.
pub(crate) const KEYS: [&str; 3] = ["from", "at", "override"];

/// Where a level's editor says that an actor goes: a model's empty, camera or light, or a Tiled
/// object.
#[derive(Clone, Debug)]
pub struct Mark {
    pub name: String,
    /// The object's class in Tiled, or the empty's name without Blender's `.001`.
    pub class: Node,
    /// The keys of an actor's table that the mark gives: its transform or rect, `active`,
    /// `properties`, and a camera's or a light's `component`. Two more are a mark's own:
    ///
    /// - `extras` is like `properties`, but an unknown name is only a warning, because add-ons
    ///   keep their data there too.
    /// - `warnings` is a list of texts to report if the mark is placed.
    pub table: Node,
}

impl Mark {
    /// The class to place when the scene gives none.
    pub(crate) fn default_class(&self, context: &Context) -> Node {
        let mut class = self.class.clone();
        if self.is_camera_or_light() && context.class(&class).is_err() {
            class.data = Data::Text(engine::ACTOR_3D.into());
        }
        class
    }

    pub(crate) fn apply(&self, actor: &mut Unlinked, prefabs: &Prefabs, context: &Context) {
        let prefab_scale = scale_of(&mut actor.instance).cloned();
        actor.apply_contents(&self.table, prefabs, context);
        if self.table.get("scale").is_some()
            && let (Some(scale), Some(factor)) = (scale_of(&mut actor.instance), prefab_scale)
            && multiply(scale, &factor).is_none()
        {
            let message = format!("The scale of {} is outside the range of Fixed", self.name);
            context.report(self.table.error(message));
        }
        if let Some(extras) = self.table.get("extras") {
            apply_extras(&mut actor.instance, extras, context);
        }
        for warning in self.table.each("warnings") {
            let text = warning.text("").unwrap_or_default();
            context.report(Diagnostic::warning(warning.location.clone(), text));
        }
    }

    fn is_camera_or_light(&self) -> bool {
        !self.table.each("component").is_empty()
    }

    /// What `at` may match. The second Tiled object called `exit` is named like `exit#7`.
    fn labels(&self) -> impl Iterator<Item = &str> {
        let shared_name = self.name.rsplit_once('#').map(|(name, _)| name);
        [self.name.as_str()].into_iter().chain(shared_name).chain(self.class.text("").ok())
    }

    /// A final `*` matches any ending.
    fn matches(&self, pattern: &str) -> bool {
        self.labels().any(|label| match pattern.strip_suffix('*') {
            Some(prefix) => label.starts_with(prefix),
            None => label == pattern,
        })
    }
}

/// The marks of the file `from` that an actor's table asks for, in the file's order.
pub(crate) fn select(table: &Node, context: &Context) -> Result<Vec<Mark>, Diagnostic> {
    let from = table.get("from").ok_or_else(|| {
        let key = if table.get("at").is_some() { "at" } else { "override" };
        let error = table.error(format!("`{key}` needs a file to look in"));
        error.hint("add `from = \"assets/level.glb\"`")
    })?;
    let path = asset_path(from)?;
    let mut marks = context.assets.marks(&path, &from.location)?;
    if let Some(at) = table.get("at") {
        let patterns = patterns(at, &marks, &path)?;
        marks.retain(|mark| patterns.iter().any(|pattern| mark.matches(pattern)));
    } else if table.get("class").is_some() {
        marks.retain(|mark| !mark.is_camera_or_light());
    }
    if marks.is_empty() {
        let warning = from.error(format!("{path} has no empty or object to place"));
        context.report(Diagnostic { severity: Severity::Warning, ..warning });
    }
    if let Some(name) = table.get("name").filter(|_| marks.len() > 1) {
        let error = name.error(format!("{} actors cannot share a name", marks.len()));
        return Err(error.hint("leave `name` out: each actor takes its place's"));
    }
    // Where marks share a name, the later ones are numbered, as unnamed actors are.
    let mut names = HashSet::new();
    let repeats = marks.iter_mut().filter(|mark| !names.insert(mark.name.clone()));
    repeats.for_each(|mark| mark.name.clear());
    Ok(marks)
}

/// The names in `at`, each of which must match a mark.
fn patterns<'a>(at: &'a Node, marks: &[Mark], path: &str) -> Result<Vec<&'a str>, Diagnostic> {
    if at.items().is_empty() {
        return Err(at.error("`at` is empty").hint("leave it out to place everything"));
    }
    let check = |item: &'a Node| {
        let pattern = item.text("a name")?;
        if marks.iter().any(|mark| mark.matches(pattern)) {
            return Ok(pattern);
        }
        let error = item.error(format!("{path} has no empty or object named {pattern}"));
        Err(error.suggest(pattern, BTreeSet::from_iter(marks.iter().flat_map(Mark::labels))))
    };
    at.items().iter().map(check).collect()
}

/// The table's `[[actor.override]]` tables, by the name of the mark that each is for.
pub(crate) fn overrides<'a>(
    table: &'a Node,
    marks: &[Mark],
    context: &Context,
) -> BTreeMap<&'a str, &'a Node> {
    let names: HashSet<_> = marks.iter().map(|mark| mark.name.as_str()).collect();
    let mut found = BTreeMap::new();
    let mut add = |own: &'a Node| {
        let node = own.get("name").ok_or_else(|| own.error("This override needs a `name`"))?;
        let name = node.text("a name")?;
        if name.is_empty() || !names.contains(name) {
            let error = node.error(format!("This table places no actor named {name}"));
            return Err(error.suggest(name, marks.iter().map(|mark| &mark.name)));
        }
        match found.insert(name, own) {
            Some(_) => Err(node.error(format!("{name} is overridden twice"))),
            None => Ok(()),
        }
    };
    for own in table.each("override") {
        context.keep(add(own));
    }
    found
}

fn apply_extras(instance: &mut Instance, extras: &Node, context: &Context) {
    if context.is_incomplete(&instance.class) {
        return;
    }
    let layout = context.registry.layout(&instance.class);
    for (name, key, node) in extras.entries().into_iter().flatten() {
        match (instance.property(&layout, name, key), &node.data) {
            (Err(error), _) => context.report(Diagnostic {
                severity: Severity::Warning,
                message: format!("A custom property is not used: {}", error.message),
                ..error
            }),
            // Blender had no Boolean properties before 3.5.
            (Ok(slot), &Data::Number(number @ (0.0 | 1.0))) if slot.ty == Type::Bool => {
                instance.set(slot, Value::Bool(number == 1.0), &node.location);
            }
            (slot, _) => instance.assign(slot, node, context),
        }
    }
}

fn scale_of(instance: &mut Instance) -> Option<&mut Value> {
    instance.values.values_mut().find(|set| set.name == "scale").map(|set| &mut set.value)
}

fn multiply(scale: &mut Value, factor: &Value) -> Option<()> {
    let (scale, factor) = match (scale, factor) {
        (Value::Vector2(scale), Value::Vector2(factor)) => (&mut scale[..], &factor[..]),
        (Value::Vector3(scale), Value::Vector3(factor)) => (&mut scale[..], &factor[..]),
        _ => return Some(()),
    };
    for (scale, factor) in scale.iter_mut().zip(factor) {
        *scale = Fixed::from_f64(scale.to_f64() * factor.to_f64())?;
    }
    Some(())
}
