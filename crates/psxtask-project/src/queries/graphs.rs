//! The names in a Blueprint that the checker does not look up: keys, kinds, nodes and pins.

use std::sync::Arc;

use epok_blueprint::{Checked, ENTRY, Kind, NodeTypes, SECTIONS, SIGNATURE};
use epok_compiler::{Lookup, Scope, Variable};
use epok_model::Type;
use epok_scene::Node;

use super::Queries;
use super::documents::{Walker, entries, text_at};

pub fn lookups(queries: &Queries, path: &str, text: &str) -> Vec<Lookup> {
    let (file, _) = Node::parse_recovering(path, text);
    let mut walker = Walker::new(queries, text);
    walker.keys(&file, &SECTIONS, false);
    let class = queries.registry.script_at(path);
    for (name, _, variable) in file.get("variables").into_iter().flat_map(entries) {
        walker.keys(variable, &["type", "default", "fill", "hidden", "id"], false);
        let property = class.and_then(|class| queries.registry.property(&class.name, name));
        if let (Some((_, property)), Some(default)) = (property, variable.get("default")) {
            walker.value(default, &property.ty);
        }
    }

    let checked = Checked::new(path, text, &queries.registry, queries.snapshot.compiler_options());
    for (name, _, graph) in file.get("graphs").into_iter().flat_map(entries) {
        let variable = |(_, key, node): (_, _, &Node)| {
            let description = format!("{} node", text_at(node, "node").unwrap_or(ENTRY));
            Some(Variable { span: walker.span(key)?, description })
        };
        let nodes: Arc<[_]> = entries(graph).filter_map(variable).collect();
        for (own, key, node) in entries(graph) {
            let declared = nodes.iter().find(|it| Some(it.span) == walker.span(key));
            walker.note(key, Scope::Variables(declared.cloned().into_iter().collect()));
            let types = checked.as_ref().and_then(|checked| types_of(checked, name, own));
            visit_node(&mut walker, node, &Scope::Variables(nodes.clone()), types);
        }
        let mut layouts = file.get("layout").into_iter().flat_map(entries);
        if let Some((_, key, layout)) = layouts.find(|(graph, ..)| *graph == name) {
            class.inspect(|class| walker.note(key, Scope::Overrides(class.name.clone())));
            entries(layout)
                .for_each(|(_, key, _)| walker.note(key, Scope::Variables(nodes.clone())));
        }
    }
    walker.found
}

fn visit_node(walker: &mut Walker, node: &Node, nodes: &Scope, types: Option<&NodeTypes>) {
    let kind = text_at(node, "node").map_or(Some(Kind::Entry), Kind::from_name);
    if let Some(written) = node.get("node") {
        let kinds = Kind::all().filter(|&kind| kind != Kind::Entry).map(Kind::shape);
        walker
            .note(written, Scope::Words(kinds.map(|it| (it.name.into(), it.doc.into())).collect()));
    }
    let Some(shape) = kind.map(Kind::shape) else { return };
    let others = if shape.kind == Kind::Entry { &SIGNATURE[..] } else { &["inputs"] };
    walker.keys(node, &[&["node"], shape.settings, shape.exits, others].concat(), false);

    for exit in shape.exits.iter().filter_map(|exit| node.get(exit)) {
        let cases = entries(exit).map(|(.., target)| target);
        exit.items().iter().chain(cases).for_each(|target| walker.note(target, nodes.clone()));
    }
    let Some(inputs) = node.get("inputs") else { return };
    let typed = types.map_or(&[][..], |types| &types.inputs);
    let pins = typed.iter().map(|(pin, _)| pin.as_str()).chain(shape.inputs.iter().copied());
    let target = node.get("method").map(|_| "target");
    walker.keys(inputs, &pins.chain(target).collect::<Vec<_>>(), false);
    for (pin, _, input) in entries(inputs) {
        for item in input.items() {
            walker.keys(item, &["from", "constant"], false);
            item.get("from").map(|from| walker.note_start(from, '.', nodes.clone()));
        }
        if let Some((_, ty @ Type::Record(_))) = typed.iter().find(|(name, _)| name == pin) {
            walker.value(input, ty);
        }
    }
}

fn types_of<'a>(checked: &'a Checked, graph: &str, node: &str) -> Option<&'a NodeTypes> {
    let mut graphs = checked.blueprint.graphs.iter().zip(&checked.types);
    let (graph, types) = graphs.find(|(it, _)| *it.name == graph)?;
    types.nodes.get(graph.nodes.iter().position(|it| *it.name == node)?)
}
