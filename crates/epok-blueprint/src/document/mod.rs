//! A Blueprint as its file states it, before any name in it is resolved.

mod comments;
mod node;
mod read;
mod tree;
mod value;
mod write;

use epok_compiler::Span;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use node::{Input, Node, Position, Settings, Wire};
pub use read::{SECTIONS, SIGNATURE, is_other_document};
pub use value::{Data, Source, Spanned, Text, Value};
pub use write::comment_lines;

/// The name of the node at which every graph starts.
pub const ENTRY: &str = "entry";

/// One file. The comments above a declaration and after it on its line are its `doc`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Blueprint {
    pub extends: Text,
    pub doc: String,
    /// The comments that belong to no declaration.
    pub notes: String,
    pub enums: Vec<Enum>,
    pub records: Vec<Record>,
    pub constants: Vec<Variable>,
    pub variables: Vec<Variable>,
    pub graphs: Vec<Graph>,
    /// The members that mistakes left out.
    #[serde(skip)]
    pub rejected: Vec<Text>,
}

/// An entry of `[enums]`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Enum {
    pub name: Text,
    pub doc: String,
    pub variants: Vec<(Text, i32)>,
}

/// An entry of `[records]`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Record {
    pub name: Text,
    pub doc: String,
    pub fields: Vec<Variable>,
}

/// An entry of `[variables]` or of `[constants]`, or a record's field.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Variable {
    pub name: Text,
    pub doc: String,
    #[serde(rename = "type")]
    pub ty: Text,
    /// A constant's `value` too. Without it, the variable starts at zero.
    pub default: Option<Value>,
    /// For an array, the value of every element, in place of `default`.
    pub fill: Option<Value>,
    /// Whether scenes cannot set a variable, or other files cannot see a constant.
    pub hidden: bool,
    /// A UUID that stays its identity when it is renamed.
    pub id: Option<Text>,
}

/// An event, an override or a function.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Graph {
    pub name: Text,
    pub doc: String,
    pub signature: Signature,
    /// The first is the entry.
    pub nodes: Vec<Node>,
}

/// What a graph's entry states. An override needs none of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Signature {
    pub parameters: Vec<Parameter>,
    pub result: Option<Text>,
    /// Whether it has no `self`.
    #[serde(rename = "static")]
    pub is_static: bool,
    /// Whether it may wait. Without this, it may if it does.
    #[serde(rename = "async")]
    pub is_async: Option<bool>,
    /// A UUID that stays its identity when it is renamed.
    pub id: Option<Text>,
}

/// A parameter of a new function, and so an output of its entry.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Parameter {
    pub name: Text,
    #[serde(rename = "type")]
    pub ty: Text,
}

impl Blueprint {
    /// The graph of this name.
    pub fn graph(&self, name: &str) -> Option<&Graph> {
        self.graphs.iter().find(|graph| *graph.name == name)
    }

    /// The graph and the node that are declared on a line of the file.
    pub fn node_in(&self, line: Span) -> Option<(&Graph, &Node)> {
        let overlaps = |span: Span| span.start() < line.end() && line.start() < span.end();
        self.graphs.iter().find_map(|graph| {
            let node = graph.nodes.iter().find(|node| overlaps(node.span));
            Some((graph, node.or(graph.nodes.first().filter(|_| overlaps(graph.name.span)))?))
        })
    }
}

impl Graph {
    /// The node of this name.
    pub fn node(&self, name: &str) -> Option<&Node> {
        self.nodes.iter().find(|node| *node.name == name)
    }
}
