//! Edits of what a Blueprint declares.

use epok_blueprint::{
    Blueprint, Checked, Data, ENTRY, Enum, Graph, Kind, Node, NodeTypes, Record, Signature, Text,
    Value, Variable, is_name,
};
use epok_model::{Class, Operand, Registry, Type};

use super::super::{Refusal, require};
use super::nodes::rewire;

/// A declaration that is not a graph.
pub trait Declaration {
    /// Its own name, and then those of its parts.
    fn names(&self) -> Vec<&Text>;
}

impl Declaration for Variable {
    fn names(&self) -> Vec<&Text> {
        vec![&self.name]
    }
}

impl Declaration for Enum {
    fn names(&self) -> Vec<&Text> {
        [&self.name].into_iter().chain(self.variants.iter().map(|(name, _)| name)).collect()
    }
}

impl Declaration for Record {
    fn names(&self) -> Vec<&Text> {
        [&self.name].into_iter().chain(self.fields.iter().map(|field| &field.name)).collect()
    }
}

pub fn set<T: Declaration>(
    blueprint: &mut Blueprint,
    section: fn(&mut Blueprint) -> &mut Vec<T>,
    new: T,
) -> Result<(), Refusal> {
    let name = new.names()[0].value.clone();
    check_parts(&new.names()[1..])?;
    match section(blueprint).iter().position(|old| old.names()[0].value == name) {
        Some(at) => section(blueprint)[at] = new,
        None => check_free(blueprint, &name).map(|()| section(blueprint).push(new))?,
    }
    Ok(())
}

pub fn add_graph(
    blueprint: &mut Blueprint,
    name: &str,
    signature: Signature,
) -> Result<(), Refusal> {
    check_free(blueprint, name)?;
    let mut graph =
        Graph { name: name.into(), nodes: vec![Node::new(ENTRY, Kind::Entry)], ..Graph::default() };
    set_signature(&mut graph, signature)?;
    blueprint.graphs.push(graph);
    Ok(())
}

pub fn set_signature(graph: &mut Graph, signature: Signature) -> Result<(), Refusal> {
    check_parts(&Vec::from_iter(signature.parameters.iter().map(|each| &each.name)))?;
    let old = std::mem::replace(&mut graph.signature, signature);
    let [old, new] = [&old, &graph.signature]
        .map(|each| Vec::from_iter(each.parameters.iter().map(|p| p.name.as_str())));
    rewire(&mut graph.nodes, &|from| {
        let written = from.pin.map_or(from.node.into(), |pin| format!("{}.{pin}", from.node));
        let at = old
            .iter()
            .position(|name| from.node == ENTRY && from.pin.is_none_or(|pin| pin == *name));
        let Some(at) = at.filter(|&at| new.get(at) != Some(&old[at])) else { return Some(written) };
        let renamed = new.get(at).filter(|name| !old.contains(name));
        new.iter().find(|name| **name == old[at]).or(renamed).map(|name| format!("{ENTRY}.{name}"))
    });
    Ok(())
}

pub fn remove(blueprint: &mut Blueprint, name: &str) -> Result<(), Refusal> {
    name_of(blueprint, name)?;
    blueprint.enums.retain(|each| *each.name != name);
    blueprint.records.retain(|each| *each.name != name);
    blueprint.constants.retain(|each| *each.name != name);
    blueprint.variables.retain(|each| *each.name != name);
    blueprint.graphs.retain(|each| *each.name != name);
    Ok(())
}

pub fn rename(
    blueprint: &mut Blueprint,
    checked: &Checked,
    class: &Class,
    registry: &Registry,
    [old, new]: [&str; 2],
) -> Result<(), Refusal> {
    check_free(blueprint, new)?;
    *name_of(blueprint, old)? = new.into();
    let renamer = Renamer { class, registry, old, new };
    let fields = blueprint.records.iter_mut().flat_map(|record| &mut record.fields);
    for variable in fields.chain(&mut blueprint.constants).chain(&mut blueprint.variables) {
        renamer.qualified(&mut variable.ty.value);
        variable
            .default
            .iter_mut()
            .chain(&mut variable.fill)
            .for_each(|value| renamer.constants(value));
    }
    for (graph, types) in blueprint.graphs.iter_mut().zip(&checked.types) {
        let Signature { parameters, result, .. } = &mut graph.signature;
        parameters
            .iter_mut()
            .map(|each| &mut each.ty)
            .chain(result)
            .for_each(|ty| renamer.qualified(&mut ty.value));
        graph
            .nodes
            .iter_mut()
            .zip(&types.nodes)
            .for_each(|(node, types)| renamer.node(node, types));
    }
    Ok(())
}

struct Renamer<'a> {
    class: &'a Class,
    registry: &'a Registry,
    old: &'a str,
    new: &'a str,
}

impl Renamer<'_> {
    fn node(&self, node: &mut Node, types: &NodeTypes) {
        let type_of =
            |pin: &str| types.inputs.iter().find(|(name, _)| name == pin).map(|(_, ty)| ty);
        let is_own = node.input("target").is_none()
            || matches!(type_of("target"), Some(Type::Ref(class)) if self.registry.is_a(class, &self.class.name));
        let settings = &mut node.settings;
        for member in settings.name.iter_mut().chain(&mut settings.method).filter(|_| is_own) {
            self.replace_start(&mut member.value, "");
        }
        settings
            .function
            .iter_mut()
            .chain(&mut settings.ty)
            .for_each(|name| self.qualified(&mut name.value));
        for input in &mut node.inputs {
            match (&mut input.value.value, type_of(&input.pin)) {
                (Data::Text(method), Some(Type::Operand(Operand::Method))) => {
                    self.replace_start(method, "")
                }
                _ => self.constants(&mut input.value),
            }
        }
    }

    fn constants(&self, value: &mut Value) {
        let name = value.constant_name().map(|name| name.text.to_owned());
        match (name, &mut value.value) {
            (Some(mut name), data) => {
                match name.contains('.') {
                    true => self.qualified(&mut name),
                    false => self.replace_start(&mut name, ""),
                }
                *data = Value::constant(&name).value;
            }
            (_, Data::List(items)) => items.iter_mut().for_each(|item| self.constants(item)),
            (_, Data::Table(fields)) => fields.values_mut().for_each(|field| self.constants(field)),
            _ => {}
        }
    }

    fn qualified(&self, name: &mut String) {
        self.replace_start(name, &format!("{}.", self.class.name));
    }

    /// Renames the member if it is the first name after `prefix`.
    fn replace_start(&self, text: &mut String, prefix: &str) {
        let rest = text.strip_prefix(prefix).and_then(|rest| rest.strip_prefix(self.old));
        if let Some(rest) = rest.filter(|rest| rest.is_empty() || rest.starts_with(['.', '['])) {
            *text = format!("{prefix}{}{rest}", self.new);
        }
    }
}

fn name_of<'a>(blueprint: &'a mut Blueprint, name: &str) -> Result<&'a mut Text, Refusal> {
    let Blueprint { enums, records, constants, variables, graphs, .. } = blueprint;
    let mut names = (enums.iter_mut().map(|each| &mut each.name))
        .chain(records.iter_mut().map(|each| &mut each.name))
        .chain(constants.iter_mut().chain(variables).map(|each| &mut each.name))
        .chain(graphs.iter_mut().map(|each| &mut each.name));
    names
        .find(|each| each.value == name)
        .ok_or_else(|| Refusal::new(format_args!("This Blueprint declares no {name}")))
}

fn check_free(blueprint: &mut Blueprint, name: &str) -> Result<(), Refusal> {
    require!(name_of(blueprint, name).is_err(), "This Blueprint already declares {name}");
    check_parts(&[&name.into()])
}

/// Refuses the names of variants, fields or parameters that a file could not hold.
fn check_parts(names: &[&Text]) -> Result<(), Refusal> {
    let mut seen = std::collections::HashSet::new();
    for name in names.iter().map(|name| name.as_str()) {
        require!(is_name(name), "`{name}` is not a usable name: use ASCII letters, digits and `_`");
        require!(seen.insert(name), "{name} is declared twice");
    }
    Ok(())
}
