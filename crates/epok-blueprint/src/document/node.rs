//! One line of a graph.

use epok_compiler::Span;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Source, Text, Value};
use crate::Kind;

/// A node, with the wires that end at its inputs and start at its execution pins.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Node {
    pub name: Text,
    /// The name of a [`Kind`], unless the node is unknown.
    pub kind: Text,
    pub settings: Settings,
    pub inputs: Vec<Input>,
    pub wires: Vec<Wire>,
    pub comment: String,
    pub position: Option<Position>,
    /// From its name to its last key.
    #[serde(skip)]
    pub span: Span,
}

/// What a node states beside its pins. [`crate::Shape::settings`] says which each kind takes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// A member, or a path such as `body.velocity.x`.
    pub name: Option<Text>,
    pub function: Option<Text>,
    pub method: Option<Text>,
    pub class: Option<Text>,
    #[serde(rename = "type")]
    pub ty: Option<Text>,
    /// A comment's.
    pub text: Option<Text>,
    /// The call is of the parent's version of the method.
    pub parent: bool,
    /// The call has no execution pins, and is made wherever its result is used.
    pub inline: bool,
    /// The call does not wait for its method to end.
    pub start: bool,
}

/// An input pin and what it is given.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Input {
    pub pin: Text,
    pub value: Value,
}

/// An execution wire.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Wire {
    /// Such as `next`, `steps.2` or `cases.Idle`.
    pub pin: Text,
    /// A node's name. It is empty for a step or a case that leads nowhere.
    pub to: Text,
}

/// Where a node's top left corner is drawn, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Position {
    pub x: i32,
    pub y: i32,
    /// The width and the height of a comment's box.
    #[serde(default)]
    pub size: Option<[i32; 2]>,
}

impl Node {
    /// A node with no settings and no wires.
    pub fn new(name: &str, kind: Kind) -> Node {
        Node { name: name.into(), kind: kind.shape().name.into(), ..Node::default() }
    }

    /// Its kind, unless it is unknown.
    pub fn kind(&self) -> Option<Kind> {
        Kind::from_name(&self.kind)
    }

    /// Whether it calls a method of its `target`, or else of the running object.
    pub fn has_target(&self) -> bool {
        self.settings.method.is_some() && !self.settings.parent
    }

    /// What an input pin is given.
    pub fn input(&self, pin: &str) -> Option<&Value> {
        self.inputs.iter().find(|input| *input.pin == pin).map(|input| &input.value)
    }

    /// The node that an execution pin leads to.
    pub fn wire(&self, pin: &str) -> Option<&Text> {
        self.wires.iter().find(|wire| *wire.pin == pin).map(|wire| &wire.to)
    }

    /// A sequence's `steps` or a switch's `cases`, each with what follows the dot of its pin.
    pub fn group<'a>(&'a self, group: &'a str) -> impl Iterator<Item = (&'a str, &'a Wire)> {
        self.wires
            .iter()
            .filter_map(move |wire| Some((wire.pin.strip_prefix(group)?.strip_prefix('.')?, wire)))
    }

    /// Each wire that ends at one of its inputs, or at an item of a list.
    pub fn sources(&self) -> impl Iterator<Item = (Source<'_>, &Value)> {
        let values = self.inputs.iter().flat_map(|input| input.value.items());
        values.filter_map(|value| Some((value.source()?, value)))
    }
}

impl Settings {
    /// Each setting that holds text, by its key.
    pub fn texts(&self) -> [(&'static str, &Option<Text>); 6] {
        [
            ("function", &self.function),
            ("method", &self.method),
            ("name", &self.name),
            ("class", &self.class),
            ("type", &self.ty),
            ("text", &self.text),
        ]
    }

    /// Each setting that is on or off, by its key.
    pub fn flags(&self) -> [(&'static str, bool); 3] {
        [("parent", self.parent), ("inline", self.inline), ("start", self.start)]
    }
}
