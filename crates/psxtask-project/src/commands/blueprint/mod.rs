//! Edits a Blueprint. An edit changes the document in memory, and only what then differs is written.
//!
//! A graph is often unfinished, so an edit may leave errors.

mod members;
mod nodes;
mod sync;

use std::collections::BTreeMap;

use epok_blueprint::{
    Blueprint, Checked, Enum, Graph, Node, Position, Record, Settings, Signature, Value, Variable,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Plan, Refusal, damage};
use crate::document::Document;
use crate::{ChangeSet, Snapshot};

/// One change to a Blueprint.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "edit", rename_all = "snake_case", deny_unknown_fields)]
pub enum BlueprintEdit {
    /// Changes the parent class.
    SetParent {
        parent: String,
    },
    /// Sets the doc comment of a graph, or else of the class.
    SetDoc {
        graph: Option<String>,
        doc: String,
    },
    /// Adds a variable, or replaces the one of its name. The next three do likewise.
    SetVariable {
        variable: Variable,
    },
    SetConstant {
        constant: Variable,
    },
    SetEnum {
        declared: Enum,
    },
    SetRecord {
        record: Record,
    },
    /// Adds a function, or with no signature an override.
    AddGraph {
        name: String,
        #[serde(default)]
        signature: Signature,
    },
    /// The wires of a parameter that is renamed in its place follow it.
    SetSignature {
        graph: String,
        signature: Signature,
    },
    /// Renames a graph or a declaration, and what names it in this file.
    RenameMember {
        name: String,
        to: String,
    },
    /// Removes a graph or a declaration.
    RemoveMember {
        name: String,
    },
    /// Adds or pastes nodes. A name that is taken gets a number, and wires among them follow.
    AddNodes {
        graph: String,
        nodes: Vec<Node>,
    },
    /// Removes nodes, with the wires that end at them.
    RemoveNodes {
        graph: String,
        nodes: Vec<String>,
    },
    RenameNode {
        graph: String,
        node: String,
        to: String,
    },
    SetSettings {
        graph: String,
        node: String,
        settings: Settings,
    },
    SetComment {
        graph: String,
        node: String,
        comment: String,
    },
    /// Gives an input a literal or a wire (`{ "from": "node.pin" }`), or takes it away.
    SetInput {
        graph: String,
        node: String,
        pin: String,
        value: Option<Value>,
    },
    /// Leads an execution pin to a node. With no `to`, the wire is removed, and a step or a case
    /// with it; with an empty one, they stay.
    Connect {
        graph: String,
        node: String,
        pin: String,
        to: Option<String>,
    },
    /// Changes the layout alone, which no build depends on.
    MoveNodes {
        graph: String,
        positions: BTreeMap<String, Position>,
    },
    /// Lays out a graph anew.
    Tidy {
        graph: String,
    },
}

pub fn plan(snapshot: &Snapshot, path: &str, edit: &BlueprintEdit) -> Result<Plan, Refusal> {
    let (_, checked) = snapshot.checked_blueprint(path)?;
    let mut blueprint = checked.blueprint.clone();
    let added = apply(snapshot, path, &checked, &mut blueprint, edit.clone())?;
    let mut document = Document::open(snapshot.files(), path, None)?;
    document.change(|file| sync::write_difference(file, checked.blueprint, blueprint))?;
    let changes = ChangeSet { edits: Vec::from_iter(document.into_edit()), ..ChangeSet::default() };
    let mut warnings = Vec::new();
    if matches!(edit, BlueprintEdit::RenameMember { .. } | BlueprintEdit::RemoveMember { .. }) {
        warnings = damage::as_warnings(damage::of(snapshot, &changes)?, &changes);
    }
    Ok(Plan { changes, warnings, added })
}

/// Gives the names of the nodes that it adds or renames.
fn apply(
    snapshot: &Snapshot,
    path: &str,
    checked: &Checked,
    blueprint: &mut Blueprint,
    edit: BlueprintEdit,
) -> Result<Vec<String>, Refusal> {
    use BlueprintEdit::*;
    match edit {
        SetParent { parent } => blueprint.extends = parent.into(),
        SetDoc { graph: None, doc } => blueprint.doc = doc,
        SetDoc { graph: Some(name), doc } => graph(blueprint, &name)?.doc = doc,
        SetVariable { variable } => members::set(blueprint, |all| &mut all.variables, variable)?,
        SetConstant { constant } => members::set(blueprint, |all| &mut all.constants, constant)?,
        SetEnum { declared } => members::set(blueprint, |all| &mut all.enums, declared)?,
        SetRecord { record } => members::set(blueprint, |all| &mut all.records, record)?,
        AddGraph { name, signature } => members::add_graph(blueprint, &name, signature)?,
        SetSignature { graph: name, signature } => {
            members::set_signature(graph(blueprint, &name)?, signature)?
        }
        RenameMember { name, to } => {
            let (class, registry) = (snapshot.script_class(path)?, &snapshot.analysis().registry);
            members::rename(blueprint, checked, class, registry, [&name, &to])?;
        }
        RemoveMember { name } => members::remove(blueprint, &name)?,
        AddNodes { graph: name, nodes } => return nodes::add(graph(blueprint, &name)?, nodes),
        RemoveNodes { graph: name, nodes } => nodes::remove(graph(blueprint, &name)?, &nodes)?,
        RenameNode { graph: name, node, to } => {
            return nodes::rename(graph(blueprint, &name)?, &node, &to).map(|()| vec![to]);
        }
        SetSettings { graph: name, node, settings } => {
            nodes::set_settings(nodes::find(graph(blueprint, &name)?, &node)?, settings)?;
        }
        SetComment { graph: name, node, comment } => {
            nodes::find(graph(blueprint, &name)?, &node)?.comment = comment
        }
        SetInput { graph: name, node, pin, value } => {
            nodes::set_input(graph(blueprint, &name)?, &node, &pin, value)?
        }
        Connect { graph: name, node, pin, to } => {
            nodes::connect(graph(blueprint, &name)?, &node, &pin, to)?
        }
        MoveNodes { graph: name, positions } => {
            let graph = graph(blueprint, &name)?;
            // The others stay where they were shown.
            graph.place_rest();
            for (node, position) in positions {
                nodes::find(graph, &node)?.position = Some(position);
            }
        }
        Tidy { graph: name } => graph(blueprint, &name)?.tidy(),
    }
    Ok(Vec::new())
}

fn graph<'a>(blueprint: &'a mut Blueprint, name: &str) -> Result<&'a mut Graph, Refusal> {
    let found = blueprint.graphs.iter_mut().find(|graph| *graph.name == name);
    found.ok_or_else(|| Refusal::new(format_args!("This Blueprint has no graph {name}")))
}
