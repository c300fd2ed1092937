//! Data wires as expressions, with only the parentheses that precedence needs.

use epok_blueprint::flow::precedence;
use epok_blueprint::{Data, Kind, Source, Value, parameter_pins};
use epok_ir::{Arithmetic, Comparison};
use epok_model::{Operand, Profile, Type, script_name};

use super::literal::{quote, record, table};
use super::method::Printer;

/// How tightly text binds, around the [`precedence`] of the binary operators.
pub const ANY: u8 = 0;
pub const UNARY: u8 = 7;
const LITERAL: u8 = 8;
const PREFIX: u8 = 9;

impl Printer<'_> {
    /// An input, in parentheses if it binds less tightly than `at_least`.
    pub fn input(&mut self, index: usize, pin: &str, at_least: u8) -> String {
        self.node(index).input(pin).map_or(String::new(), |value| self.value(value, at_least))
    }

    /// An input whose type Lua knows.
    pub fn typed_input(&mut self, index: usize, pin: &str) -> String {
        match self.node(index).input(pin).and_then(|value| self.types.literal(value.span)) {
            Some((ty, value)) => self.script.typed_literal(ty, value),
            None => self.input(index, pin, ANY),
        }
    }

    /// Those of these inputs that the node has.
    pub fn inputs(&mut self, index: usize, pins: &[&str]) -> Vec<String> {
        let node = self.node(index);
        pins.iter()
            .filter(|pin| node.input(pin).is_some())
            .map(|pin| self.typed_input(index, pin))
            .collect()
    }

    fn items(&mut self, index: usize, pin: &str, at_least: u8) -> Vec<String> {
        let items = self.node(index).input(pin).map_or(&[][..], Value::items);
        items.iter().map(|item| self.value(item, at_least)).collect()
    }

    fn value(&mut self, value: &Value, at_least: u8) -> String {
        let (text, binding) = self.bound(value);
        if binding < at_least { format!("({text})") } else { text }
    }

    fn bound(&mut self, value: &Value) -> (String, u8) {
        let text = match (value.source(), value.constant_name(), self.types.literal(value.span)) {
            (Some(source), ..) => return self.output(source),
            (_, Some(name), _) => return (name.text.into(), PREFIX),
            (.., Some((ty, value))) => self.script.literal(ty, value),
            _ => match &value.value {
                Data::Text(text) => quote(text),
                other => other.to_string(),
            },
        };
        let binding = match text.as_bytes() {
            [b'-', ..] => UNARY,
            [.., b')'] => PREFIX,
            _ => LITERAL,
        };
        (text, binding)
    }

    fn output(&mut self, from: Source) -> (String, u8) {
        let index = self.flow.index(from.node).unwrap_or(0);
        let (node, outputs) = (self.node(index), &self.types.nodes[index].outputs);
        let pin = outputs.iter().position(|(pin, _)| Some(pin.as_str()) == from.pin).unwrap_or(0);
        if self.flow.nodes[index].runs {
            return (self.locals[index][pin].clone(), PREFIX);
        }
        self.note(index);
        let kind = node.kind().unwrap_or(Kind::This);
        let binding = precedence(kind).unwrap_or(PREFIX);
        let text = match kind {
            Kind::Reroute => {
                return node.input("value").map(|value| self.bound(value)).unwrap_or_default();
            }
            Kind::Negate => return (format!("-{}", self.input(index, "value", LITERAL)), UNARY),
            Kind::Not => return (format!("not {}", self.input(index, "value", UNARY)), UNARY),
            Kind::Length => return (format!("#{}", self.input(index, "value", PREFIX)), UNARY),
            Kind::Array => return (table(self.items(index, "elements", ANY)), LITERAL),
            Kind::Convert => return self.conversion(index),
            Kind::Join => {
                let parts = self.items(index, "parts", binding + 1);
                let padding = vec![quote(""); 2usize.saturating_sub(parts.len())];
                [padding, parts].concat().join(" .. ")
            }
            Kind::Call => self.call(index),
            Kind::Get => self.member(index),
            Kind::This if self.script.profile == Profile::One => "self.ref".into(),
            Kind::This => "self".into(),
            Kind::Element => format!(
                "{}[{}]",
                self.input(index, "array", PREFIX),
                self.input(index, "index", ANY)
            ),
            Kind::Fill => format!(
                "epok.Array({}, {})",
                self.input(index, "length", ANY),
                self.input(index, "value", ANY)
            ),
            Kind::Split => format!("{}.{}", self.input(index, "value", PREFIX), outputs[pin].0),
            Kind::Make => self.make(index),
            _ => {
                let (a, b) = (self.input(index, "a", binding), self.input(index, "b", binding + 1));
                format!("{a} {} {b}", operator(kind))
            }
        };
        (text, binding)
    }

    fn conversion(&mut self, index: usize) -> (String, u8) {
        let (ty, inputs) = (self.output_type(index), &self.types.nodes[index].inputs);
        let is_converted = inputs.first().is_none_or(|(_, found)| found != ty);
        match ty {
            Type::Enum(_) if is_converted => {
                (format!("{ty}({})", self.input(index, "value", ANY)), PREFIX)
            }
            _ if ty.is_number() => {
                (format!("epok.{ty}({})", self.typed_input(index, "value")), PREFIX)
            }
            _ => self.node(index).input("value").map(|value| self.bound(value)).unwrap_or_default(),
        }
    }

    fn make(&mut self, index: usize) -> String {
        let ty = self.output_type(index);
        if ty.vector_len().is_some() {
            return format!("epok.{ty}({})", self.inputs(index, &["x", "y", "z"]).join(", "));
        }
        let pins = self.node(index).inputs.iter().map(|input| &input.pin.value);
        record(
            &ty.to_string(),
            pins.map(|pin| format!("{pin} = {}", self.typed_input(index, pin))).collect(),
        )
    }

    /// What a `get` reads, or a `set` writes.
    pub fn member(&mut self, index: usize) -> String {
        match &self.node(index).settings.name {
            Some(path) => format!("{}.{}", self.target(index), path.value),
            None => self.input(index, "target", ANY),
        }
    }

    fn target(&mut self, index: usize) -> String {
        let Some(target) = self.node(index).input("target") else { return "self".into() };
        let source = target.source().and_then(|from| self.flow.index(from.node));
        let is_self = source.is_some_and(|source| self.node(source).kind() == Some(Kind::This));
        let text = self.value(target, PREFIX);
        if is_self { "self".into() } else { text }
    }

    pub fn call(&mut self, index: usize) -> String {
        let (node, mut arguments) = (self.node(index), Vec::new());
        let callee = match (&node.settings.method, &node.settings.function) {
            (Some(method), _) if node.settings.parent => {
                arguments.push("self".to_owned());
                format!("{}.super.{}", self.script.class.name, method.value)
            }
            (Some(method), _) => format!("{}:{}", self.target(index), method.value),
            (_, function) => script_name(function.as_ref().map_or("", |name| name)),
        };
        let function = self.types.nodes[index].function.iter();
        for (pin, param) in
            function.flat_map(|function| parameter_pins(function, node.has_target()))
        {
            arguments.extend(match param.ty {
                Type::Operand(Operand::Message) => self.items(index, &pin, ANY),
                _ => self.inputs(index, &[&pin]),
            });
        }
        format!("{callee}({})", arguments.join(", "))
    }
}

fn operator(kind: Kind) -> &'static str {
    match kind {
        Kind::Arithmetic(Arithmetic::Add) => "+",
        Kind::Arithmetic(Arithmetic::Subtract) => "-",
        Kind::Arithmetic(Arithmetic::Multiply) => "*",
        Kind::Arithmetic(Arithmetic::Divide) => "/",
        Kind::Arithmetic(Arithmetic::Remainder) => "%",
        Kind::Compare(Comparison::Equal) => "==",
        Kind::Compare(Comparison::NotEqual) => "~=",
        Kind::Compare(Comparison::Less) => "<",
        Kind::Compare(Comparison::LessEqual) => "<=",
        Kind::Compare(Comparison::Greater) => ">",
        Kind::Compare(Comparison::GreaterEqual) => ">=",
        _ => kind.shape().name,
    }
}
