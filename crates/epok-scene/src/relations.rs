//! Resolves the names by which a scene's actors refer to each other.

use std::collections::HashMap;
use std::iter::successors;

use epok_model::{Diagnostic, Location, engine};

use crate::references::ActorGroup;
use crate::{Context, Instance, Node, PlacedActor, Prefabs};

/// The most actors above one actor, by `parent` or by `attach`. The console walks these chains.
pub const MAX_CHAIN: usize = 256;

/// An actor whose relatives are still names.
#[derive(Clone)]
pub(crate) struct Unlinked {
    pub instance: Instance,
    pub active: bool,
    pub is_child: bool,
    pub parent: Option<Node>,
    pub attach: Option<Node>,
    pub bone: Option<Node>,
}

impl Unlinked {
    pub fn new(instance: Instance) -> Unlinked {
        Unlinked { instance, active: true, is_child: false, parent: None, attach: None, bone: None }
    }

    /// Takes what an actor's table gives, apart from its name, its class and its children.
    pub fn apply(&mut self, table: &Node, prefabs: &Prefabs, context: &Context) {
        self.apply_contents(table, prefabs, context);
        if let Some(node) = table.get("bone") {
            self.bone = (!node.text("").is_ok_and(str::is_empty)).then(|| node.clone());
        }
        let inside = table.get("inside");
        for (key, relative) in [("parent", &mut self.parent), ("attach", &mut self.attach)] {
            if let Some(node) = inside.and(table.get(key)) {
                let error = node.error(format!("`inside` already gives this actor's `{key}`"));
                context.report(error.hint("remove one of the two"));
            }
            if let Some(node) = inside.or(table.get(key)) {
                *relative = (!node.text("").is_ok_and(str::is_empty)).then(|| node.clone());
            }
        }
    }

    /// The same without its relatives.
    pub fn apply_contents(&mut self, table: &Node, prefabs: &Prefabs, context: &Context) {
        self.instance.apply_values(table, context);
        self.instance.apply_components(table, prefabs, context);
        let active = table.get("active").and_then(|active| context.keep(active.boolean()));
        self.active = active.unwrap_or(self.active);
    }
}

/// `hint` goes with each reference that leads nowhere.
pub(crate) fn link(
    actors: Vec<Unlinked>,
    hint: Option<&str>,
    context: &Context,
) -> Vec<PlacedActor> {
    check_names(&actors, context);
    let group = ActorGroup::of_scene(actors.iter().map(|actor| &actor.instance).collect());
    group.check(context, hint);
    let parents: Vec<_> = actors.iter().map(|actor| actor.parent.as_ref()).collect();
    let bases: Vec<_> = actors.iter().map(|actor| actor.attach.as_ref()).collect();
    let parents = resolve("parent", &parents, &group, context);
    let bases = resolve("attach", &bases, &group, context);
    let bone = |(actor, base): (&Unlinked, &Option<usize>)| {
        let node = actor.bone.as_ref()?;
        // An `attach` that leads nowhere has been reported already.
        let base = actor.attach.as_ref().map_or(Some(None), |_| base.map(Some))?;
        context.keep(read_bone(node, base.map(|base| group.actors[base]), context))
    };
    let bones: Vec<_> = actors.iter().zip(&bases).map(bone).collect();
    let place = |(Unlinked { instance, active, is_child, .. }, ((parent, attach), bone))| {
        PlacedActor { instance, active, is_child, parent, attach, bone }
    };
    actors.into_iter().zip(parents.into_iter().zip(bases).zip(bones)).map(place).collect()
}

/// The name is checked once the base's mesh is cooked.
fn read_bone(
    node: &Node,
    base: Option<&Instance>,
    context: &Context,
) -> Result<(String, Location), Diagnostic> {
    let name = node.text("a bone's name")?;
    let base = base.ok_or_else(|| {
        node.error("`bone` needs an actor to follow").hint("name it with `attach`")
    })?;
    let may_animate = |object: &Instance| {
        context.registry.is_a(&object.class, engine::ANIMATOR)
            || context.is_incomplete(&object.class)
    };
    if !base.objects().any(may_animate) {
        let error = node.error(format!("{} has no bones to follow", base.name));
        return Err(error.hint("give it an AnimatorComponent"));
    }
    Ok((name.to_owned(), node.location.clone()))
}

fn check_names(actors: &[Unlinked], context: &Context) {
    let mut first_named = HashMap::<&str, &Location>::new();
    for Unlinked { instance: actor, .. } in actors {
        if let Some(first) = first_named.insert(&actor.name, &actor.location) {
            let message = format!("There is already an actor named {}", actor.name);
            let error = Diagnostic::error(actor.location.clone(), message);
            context.report(error.hint(format!("the other is at {first}")));
        }
    }
}

/// For each actor, the one that its `key` names.
fn resolve(
    key: &str,
    written: &[Option<&Node>],
    group: &ActorGroup,
    context: &Context,
) -> Vec<Option<usize>> {
    let mut targets: Vec<Option<usize>> = vec![None; written.len()];
    let nodes = || written.iter().enumerate().filter_map(|(index, node)| Some((index, (*node)?)));
    for (index, node) in nodes() {
        let actor = group.actors[index];
        let target = node.text("an actor's name").and_then(|name| {
            let target =
                group.named(name).ok_or_else(|| group.unknown_actor(name, node.error("")))?;
            if successors(Some(target), |&up| targets[up]).any(|up| up == index) {
                return Err(node.error(format!("`{key}` makes a cycle through {}", actor.name)));
            }
            if key == "attach" {
                check_domains(actor, group.actors[target], node, context)?;
            }
            Ok(target)
        });
        targets[index] = context.keep(target);
    }
    // Only where a chain passes the limit, and not for each actor below that.
    let above = |index: usize| successors(targets[index], |&up| targets[up]).take(MAX_CHAIN + 2);
    for (_, node) in nodes().filter(|(index, _)| above(*index).count() == MAX_CHAIN + 1) {
        context.report(node.error(format!("A chain of `{key}` has at most {MAX_CHAIN} links")));
    }
    targets
}

fn check_domains(
    actor: &Instance,
    base: &Instance,
    node: &Node,
    context: &Context,
) -> Result<(), Diagnostic> {
    let classes = [&actor.class, &base.class];
    let [own, other] = classes.map(|class| context.registry.domain(class));
    if own == other || classes.iter().any(|class| context.is_incomplete(class)) {
        return Ok(());
    }
    Err(node.error(format!("A {own:?} actor cannot attach to a {other:?} one")))
}
