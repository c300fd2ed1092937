//! The pins of a node: its kind's, and those of what it names.

use epok_blueprint::{Data, Kind, Node, NodeTypes, Value, initial, parameter_pins};
use epok_model::{Operand, Registry, Type, script_name};
use serde::{Deserialize, Serialize};

/// All the pins of one node.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pins {
    /// Whether an execution wire may lead to it.
    pub runs: bool,
    /// The execution pins that lead on.
    pub exits: Vec<String>,
    pub inputs: Vec<Pin>,
    pub outputs: Vec<Pin>,
}

/// A pin that carries data.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pin {
    pub name: String,
    /// `None` while it depends on a wire that is not there, or if it takes many types.
    #[serde(rename = "type")]
    pub ty: Option<Type>,
    /// The type as a file writes it.
    pub type_name: Option<String>,
    /// An input that may be left out.
    pub is_optional: bool,
    /// What its function then takes, as C++ writes it.
    pub when_omitted: String,
    /// An input that takes a list of literals and wires.
    pub is_list: bool,
    /// The literal that a new node's input starts with.
    pub default: Option<Value>,
}

impl Pins {
    /// `runs` says whether an execution wire leads to the node now.
    pub(super) fn of(node: &Node, types: &NodeTypes, runs: bool, registry: &Registry) -> Pins {
        let (kind, function) = (node.kind(), types.function.as_ref());
        let shape = kind.map(Kind::shape);
        let is_evaluated = match kind {
            Some(Kind::Call) => {
                node.settings.inline || function.is_some_and(|f| f.flags.pure && !f.flags.is_async)
            }
            Some(Kind::Reroute) => !node.inputs.is_empty(),
            _ => false,
        };
        let has_execution = runs || !node.wires.is_empty() || !is_evaluated;
        let mut exits = Vec::new();
        for &exit in
            shape.map_or(&["next"][..], |shape| shape.exits).iter().filter(|_| has_execution)
        {
            match exit {
                "steps" | "cases" => {
                    exits.extend(node.group(exit).map(|(_, wire)| wire.pin.value.clone()))
                }
                _ => exits.push(exit.to_owned()),
            }
        }

        let parameters = function.map(|function| parameter_pins(function, node.has_target()));
        let parameters = parameters.unwrap_or_default();
        let mut names = Vec::from_iter(node.has_target().then_some("target"));
        names.extend(shape.map_or(&[][..], |shape| shape.inputs));
        names.extend(parameters.iter().map(|(pin, _)| pin.as_str()));
        names.extend(
            types.inputs.iter().filter(|_| kind == Some(Kind::Make)).map(|(pin, _)| pin.as_str()),
        );
        // What the file gives a pin that does not exist is shown too, so that it can be removed.
        names.extend(node.inputs.iter().map(|input| input.pin.as_str()));
        let mut inputs = listed(&names, &types.inputs, registry);
        for pin in &mut inputs {
            let param =
                parameters.iter().find(|(name, _)| *name == pin.name).map(|(_, param)| param);
            pin.is_list = pin.ty == Some(Type::Operand(Operand::Message))
                || matches!(kind, Some(Kind::Join | Kind::Array));
            pin.is_optional =
                param.map_or_else(|| is_optional(node, &pin.name, types), |param| param.optional);
            pin.when_omitted = param.map(|param| param.default.clone()).unwrap_or_default();
            pin.default =
                pin.ty.as_ref().filter(|_| !pin.is_optional).and_then(|ty| default(ty, registry));
        }

        let mut names = shape.map_or(Vec::new(), |shape| shape.outputs.to_vec());
        names.extend(
            types
                .outputs
                .iter()
                .filter(|_| kind != Some(Kind::Switch))
                .map(|(pin, _)| pin.as_str()),
        );
        let mut outputs = listed(&names, &types.outputs, registry);
        outputs.retain(|pin| pin.ty != Some(Type::Void));
        Pins { runs: has_execution && kind.is_none_or(Kind::can_run), exits, inputs, outputs }
    }
}

/// The doc comment of what a node calls, or else of its kind.
pub fn doc(node: &Node, types: &NodeTypes) -> String {
    let of_kind = || node.kind().map_or("", |kind| kind.shape().doc).to_owned();
    types.function.as_ref().map_or_else(of_kind, |function| function.doc.clone())
}

fn listed(names: &[&str], types: &[(String, Type)], registry: &Registry) -> Vec<Pin> {
    let mut pins = Vec::<Pin>::new();
    for &name in names {
        if pins.iter().all(|pin| pin.name != name) {
            let ty = types.iter().find(|(pin, _)| pin == name).map(|(_, ty)| ty.clone());
            let type_name = ty.as_ref().map(|ty| registry.type_name(ty));
            pins.push(Pin {
                name: name.into(),
                ty,
                type_name,
                is_optional: false,
                when_omitted: String::new(),
                is_list: false,
                default: None,
            });
        }
    }
    pins
}

fn is_optional(node: &Node, pin: &str, types: &NodeTypes) -> bool {
    match (node.kind(), pin) {
        (Some(Kind::Make), _) => matches!(types.outputs.first(), Some((_, Type::Record(_)))),
        (Some(Kind::Return), _) => types.inputs.is_empty(),
        (Some(Kind::Local), _) => node.settings.ty.is_some(),
        (Some(Kind::Reroute), _) | (_, "target" | "step" | "text") => true,
        _ => false,
    }
}

fn default(ty: &Type, registry: &Registry) -> Option<Value> {
    Some(match ty {
        Type::Operand(Operand::Text | Operand::SceneName | Operand::Method) => {
            Data::Text(String::new()).into()
        }
        Type::Operand(Operand::Message) => Data::List(Vec::new()).into(),
        Type::Operand(Operand::ClassName(base)) => Data::Text(script_name(base)).into(),
        Type::Operand(_) | Type::Array(..) => return None,
        _ => epok_convert::spell(registry, ty, &initial(registry, ty)),
    })
}
