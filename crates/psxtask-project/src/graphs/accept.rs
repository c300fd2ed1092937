//! Which nodes a wire can be drawn to.

use epok_blueprint::Kind;
use epok_ir::Arithmetic;
use epok_model::{Operand, Registry, Type};
use serde::{Deserialize, Serialize};

use super::{NodeTemplate, Pin};
use crate::{Refusal, Snapshot};

/// One pin of a Blueprint.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PinPlace {
    pub graph: String,
    pub node: String,
    pub side: Side,
    /// Execution pins need no name.
    #[serde(default)]
    pub pin: String,
}

/// Which kind of pin it is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Input,
    Output,
    /// Where execution enters the node.
    Run,
    /// Where it leaves.
    Exit,
}

/// A node that accepts a pin.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub template: NodeTemplate,
    /// Its first pin that the wire can join. It is empty for the pin at which execution enters.
    pub pin: String,
}

impl Snapshot {
    /// Those nodes of the palette that a wire from this pin can be drawn to.
    pub fn nodes_accepting(&self, path: &str, place: &PinPlace) -> Result<Vec<Offer>, Refusal> {
        let (view, registry) = (self.blueprint(path)?, &self.analysis().registry);
        let missing = || {
            Refusal::new(format_args!("{}.{} has no pin {}", place.graph, place.node, place.pin))
        };
        let graphs = view
            .blueprint
            .graphs
            .iter()
            .zip(&view.nodes)
            .filter(|(graph, _)| *graph.name == place.graph);
        let mut nodes = graphs.flat_map(|(graph, views)| graph.nodes.iter().zip(views));
        let (node, shown) = nodes.find(|(node, _)| *node.name == place.node).ok_or_else(missing)?;
        let pins = if place.side == Side::Input { &shown.pins.inputs } else { &shown.pins.outputs };
        let start = pins.iter().find(|pin| pin.name == place.pin);
        if start.is_none() && matches!(place.side, Side::Input | Side::Output) {
            return Err(missing());
        }
        let offer = |template: NodeTemplate| {
            let (kind, pins) =
                (template.node.kind().filter(|&kind| kind != Kind::Entry)?, &template.pins);
            let pin = match place.side {
                Side::Exit => pins.runs.then(String::new),
                Side::Run => pins.exits.first().cloned(),
                Side::Output => {
                    let is_free = |pin: &&Pin| {
                        template.node.input(&pin.name).is_none_or(|v| v.constant_name().is_none())
                    };
                    let fits = |input: &&Pin| {
                        start.is_some_and(|output| accepts(registry, Some(kind), input, output))
                    };
                    pins.inputs.iter().filter(is_free).find(fits).map(|pin| pin.name.clone())
                }
                Side::Input => {
                    let fits = |output: &&Pin| {
                        start.is_some_and(|input| {
                            accepts(registry, node.kind(), input, output) && can_give(kind, input)
                        })
                    };
                    pins.outputs.iter().find(fits).map(|pin| pin.name.clone())
                }
            };
            Some(Offer { pin: pin?, template })
        };
        Ok(self.node_palette(path)?.into_iter().filter_map(offer).collect())
    }
}

/// Whether an input of a node of this kind takes an output. An output of no type yet may get any.
fn accepts(registry: &Registry, kind: Option<Kind>, input: &Pin, output: &Pin) -> bool {
    let Some(given) = &output.ty else {
        return !matches!(
            input.ty,
            Some(Type::Operand(Operand::ClassName(_) | Operand::SceneName | Operand::Method))
        );
    };
    let is_vector = given.vector_len().is_some();
    let is_counted = given.is_number() || matches!(given, Type::Enum(_));
    let is_printable = is_counted || is_vector || matches!(*given, Type::Bool | Type::TEXT);
    let is_reference = |ty: &Type| {
        matches!(ty, Type::Ref(_) | Type::Asset(_) | Type::Class(_)) && *ty != Type::TEXT
    };
    match (&input.ty, given) {
        (Some(Type::Ref(base)), Type::Ref(class))
        | (Some(Type::Class(base)), Type::Class(class)) => registry.is_a(class, base),
        (Some(Type::Asset(None)), Type::Asset(_))
        | (Some(Type::Operand(Operand::Text)), &Type::TEXT) => true,
        (Some(Type::Array(wanted, 0)), Type::Array(element, _)) => wanted == element,
        (Some(Type::Operand(Operand::Message)), _) => is_printable || matches!(given, Type::Ref(_)),
        (Some(Type::Operand(Operand::Value | Operand::Result)), _) => {
            !registry.contains(given, &is_reference)
        }
        (Some(wanted), _) => wanted == given,
        (None, _) => match kind {
            Some(Kind::Arithmetic(Arithmetic::Remainder)) => given.is_number(),
            Some(Kind::Arithmetic(_)) => given.is_number() || is_vector,
            Some(Kind::Negate) => matches!(given, Type::Int32 | Type::Fixed) || is_vector,
            Some(Kind::Compare(comparison)) if comparison.orders() => is_counted,
            Some(Kind::Compare(_)) => {
                !matches!(given, Type::Record(_) | Type::Array(..) | Type::Class(_))
            }
            Some(Kind::Join) => is_printable,
            Some(Kind::Switch) => is_printable && !is_vector,
            Some(Kind::Convert) => is_counted,
            Some(Kind::Split) => is_vector || matches!(given, Type::Record(_)),
            Some(Kind::Length) => matches!(*given, Type::Array(..) | Type::TEXT),
            Some(Kind::Element | Kind::ForEach) => matches!(given, Type::Array(..)),
            _ => true,
        },
    }
}

/// Whether a kind whose result follows from its inputs can ever give what an input wants.
fn can_give(kind: Kind, input: &Pin) -> bool {
    match (kind, &input.ty) {
        (_, None | Some(Type::Operand(_))) => true,
        (Kind::Arithmetic(_) | Kind::Negate, Some(ty)) => {
            ty.is_number() || ty.vector_len().is_some()
        }
        (Kind::Array | Kind::Fill, Some(ty)) => matches!(ty, Type::Array(..)),
        _ => true,
    }
}
