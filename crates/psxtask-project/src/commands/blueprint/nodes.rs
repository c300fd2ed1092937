//! Edits of a graph's nodes and wires.

use std::collections::{HashMap, HashSet};

use epok_blueprint::flow::Names;
use epok_blueprint::{Data, ENTRY, Graph, Input, Kind, Node, Settings, Source, Value, Wire};

use super::super::{Refusal, require};

pub fn find<'a>(graph: &'a mut Graph, name: &str) -> Result<&'a mut Node, Refusal> {
    let refusal = Refusal::new(format_args!("{} has no node {name}", *graph.name));
    graph.nodes.iter_mut().find(|node| *node.name == name).ok_or(refusal)
}

pub fn add(graph: &mut Graph, mut nodes: Vec<Node>) -> Result<Vec<String>, Refusal> {
    let (mut names, mut renamed) = (Names::default(), HashMap::new());
    graph.nodes.iter().for_each(|node| names.reserve(&node.name));
    for node in &mut nodes {
        require!(
            node.kind().is_some_and(|kind| kind != Kind::Entry),
            "`{}` is not a kind of node to add",
            *node.kind
        );
        let wanted = if node.name.is_empty() { &node.kind } else { &node.name };
        check_name(wanted)?;
        let name = names.unique(wanted);
        renamed.insert(std::mem::replace(&mut node.name, name.clone().into()).value, name);
        set_settings(node, node.settings.clone())?;
    }
    // A pasted node keeps no wire to one that this graph lacks.
    let known: HashSet<_> = graph.nodes.iter().map(|node| node.name.as_str()).collect();
    redirect(&mut nodes, &|name| {
        renamed.get(name).cloned().or(known.get(name).map(|&name| name.into()))
    });
    if nodes.iter().any(|node| node.position.is_some()) {
        graph.place_rest();
    }
    let added = nodes.iter().map(|node| node.name.value.clone()).collect();
    graph.nodes.extend(nodes);
    Ok(added)
}

pub fn remove(graph: &mut Graph, names: &[String]) -> Result<(), Refusal> {
    require!(names.iter().all(|name| name != ENTRY), "A graph keeps its entry");
    names.iter().try_for_each(|name| find(graph, name).map(drop))?;
    graph.nodes.retain(|node| !names.contains(&node.name));
    redirect(&mut graph.nodes, &|name| names.iter().all(|gone| gone != name).then(|| name.into()));
    Ok(())
}

pub fn rename(graph: &mut Graph, old: &str, new: &str) -> Result<(), Refusal> {
    require!(old != ENTRY, "The entry keeps its name");
    require!(old == new || graph.node(new).is_none(), "{} already has a node {new}", *graph.name);
    check_name(new)?;
    find(graph, old)?.name = new.into();
    redirect(&mut graph.nodes, &|name| Some(if name == old { new } else { name }.into()));
    Ok(())
}

pub fn set_settings(node: &mut Node, settings: Settings) -> Result<(), Refusal> {
    let known = node.kind().map_or(&[][..], |kind| kind.shape().settings);
    let texts = settings.texts().map(|(key, text)| (key, text.is_some()));
    for (key, is_set) in texts.into_iter().chain(settings.flags()) {
        require!(!is_set || known.contains(&key), "A `{}` node has no `{key}`", *node.kind);
    }
    node.settings = settings;
    Ok(())
}

pub fn set_input(
    graph: &mut Graph,
    node: &str,
    pin: &str,
    value: Option<Value>,
) -> Result<(), Refusal> {
    let sources = value.iter().flat_map(Value::items).filter_map(Value::source);
    sources.into_iter().try_for_each(|source| find(graph, source.node).map(drop))?;
    let inputs = &mut find(graph, node)?.inputs;
    match (inputs.iter().position(|input| *input.pin == pin), value) {
        (Some(at), Some(value)) => inputs[at].value = value,
        (None, Some(value)) => inputs.push(Input { pin: pin.into(), value }),
        (_, None) => inputs.retain(|input| *input.pin != pin),
    }
    Ok(())
}

pub fn connect(
    graph: &mut Graph,
    name: &str,
    pin: &str,
    to: Option<String>,
) -> Result<(), Refusal> {
    if let Some(to) = to.as_ref().filter(|to| !to.is_empty()) {
        require!(
            find(graph, to)?.kind().is_none_or(Kind::can_run),
            "{to} has no execution pin to lead to"
        );
    }
    let node = find(graph, name)?;
    let exits = node.kind().map_or(&["next"][..], |kind| kind.shape().exits);
    let exists = match pin.split_once('.') {
        Some(("steps", number)) => {
            let is_next = number == (node.wires.len() + 1).to_string();
            exits.contains(&"steps") && (is_next || node.wire(pin).is_some())
        }
        Some((group, _)) => group == "cases" && exits.contains(&group),
        None => exits.contains(&pin) && !matches!(pin, "steps" | "cases"),
    };
    require!(exists, "{name} has no execution pin {pin}");
    let to = to.filter(|to| !to.is_empty() || pin.contains('.'));
    match (node.wires.iter().position(|wire| *wire.pin == pin), to) {
        (Some(at), Some(to)) => node.wires[at].to = to.into(),
        (None, Some(to)) => node.wires.push(Wire { pin: pin.into(), to: to.into() }),
        (_, None) => node.wires.retain(|wire| *wire.pin != pin),
    }
    Ok(())
}

/// Leads each wire to the node that `to` gives for its present one, or removes it.
fn redirect(nodes: &mut [Node], to: &dyn Fn(&str) -> Option<String>) {
    for node in nodes.iter_mut() {
        node.wires.retain_mut(|wire| {
            wire.to = to(&wire.to).unwrap_or_default().into();
            !wire.to.is_empty() || wire.pin.contains('.')
        });
    }
    rewire(nodes, &|from| {
        to(from.node).map(|node| from.pin.map_or(node.clone(), |pin| format!("{node}.{pin}")))
    });
}

/// Starts each data wire at the output that `from` gives for its present one, or removes it.
pub fn rewire(nodes: &mut [Node], from: &dyn Fn(Source) -> Option<String>) {
    fn keep(value: &mut Value, from: &dyn Fn(Source) -> Option<String>) -> bool {
        match (value.source().map(from), &mut value.value) {
            (Some(None), _) => return false,
            (Some(Some(output)), data) => *data = Value::wire(&output).value,
            (None, Data::List(items)) => items.retain_mut(|item| keep(item, from)),
            _ => {}
        }
        true
    }
    nodes.iter_mut().for_each(|node| node.inputs.retain_mut(|input| keep(&mut input.value, from)));
}

fn check_name(name: &str) -> Result<(), Refusal> {
    require!(!name.is_empty() && !name.contains('.'), "A node's name is not empty, and has no `.`");
    Ok(())
}
