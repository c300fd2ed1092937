//! What an input is given: a literal, a constant, or another node's output.

use epok_compiler::{Given, Inferred, Literal, Problem, Result, Span, Word};
use epok_ir::{Expr, LocalId, Root};
use epok_model::{Type, Value as Constant};

use super::Checker;
use crate::flow::used_before_run;
use crate::literal::{constant, initial, literal, number};
use crate::{Data, Kind, Node, Source, Value};

impl<'a> Checker<'a> {
    /// An input as a value of type `ty`.
    pub(super) fn expect(&mut self, index: usize, pin: &str, ty: &Type) -> Result<Expr> {
        self.note_input(index, pin, ty);
        let (given, span) = self.operand(index, pin, Some(ty))?;
        self.context.coerce(given, ty, span)
    }

    /// An input as a value of whatever type it has.
    pub(super) fn settled(&mut self, index: usize, pin: &str) -> Result<Expr> {
        let (given, span) = self.operand(index, pin, None)?;
        self.context.settle(given, span)
    }

    /// An input that must be a value. `wanted` says how to read a literal.
    pub(super) fn operand(
        &mut self,
        index: usize,
        pin: &str,
        wanted: Option<&Type>,
    ) -> Result<Given<'a>> {
        let given = self.given(required(self.node(index), pin)?, wanted)?;
        if let (Inferred::Typed(value), span) = &given {
            self.context.admit(&value.ty, *span)?;
        }
        Ok(given)
    }

    /// An input that may also be what is only named, such as an array.
    pub(super) fn whole(&mut self, index: usize, pin: &str) -> Result<Expr> {
        let (given, span) = self.given(required(self.node(index), pin)?, None)?;
        self.context.settle(given, span)
    }

    pub(super) fn given(&mut self, value: &'a Value, wanted: Option<&Type>) -> Result<Given<'a>> {
        let inferred = match (value.source(), value.constant_name(), &value.value) {
            (Some(source), ..) => self.output(source, value.span, wanted)?,
            (_, Some(name), _) => Inferred::Typed(constant(self.context, name)?),
            (.., Data::Text(text)) if !wanted.is_some_and(is_spelt_as_text) => Inferred::Text(text),
            _ => self.literal(value, wanted)?,
        };
        Ok((inferred, value.span))
    }

    pub(super) fn literal(&mut self, value: &Value, wanted: Option<&Type>) -> Result<Inferred<'a>> {
        let (context, span) = (self.context, value.span);
        let ty = match (&value.value, wanted) {
            (Data::Bool(truth), _) => {
                return Ok(Inferred::Typed(context.constant(
                    span,
                    Type::Bool,
                    Constant::Bool(*truth),
                )));
            }
            (Data::Decimal(_), Some(ty @ (Type::Int32 | Type::UInt32))) => ty.clone(),
            (Data::Integer(_) | Data::Decimal(_), _) => {
                return Ok(Inferred::Number(Literal::new(number(value, false), span)));
            }
            (Data::List(items), Some(Type::Array(element, 0))) => {
                context.array_type(span, (**element).clone(), items.len())?
            }
            (Data::List(_), Some(ty @ (Type::Vector2 | Type::Vector3 | Type::Array(..)))) => {
                ty.clone()
            }
            (Data::List(items), _) if items.len() == 2 => Type::Vector2,
            (Data::List(items), _) if items.len() == 3 => Type::Vector3,
            (_, Some(ty)) if !matches!(ty, Type::Operand(_)) => ty.clone(),
            _ => return Err(value.expected("a literal or `{ from = \"node\" }`")),
        };
        let constant = literal(context, value, &ty)?;
        self.types.literals.insert(span.start(), (ty.clone(), constant.clone()));
        Ok(Inferred::Typed(context.constant(span, ty, constant)))
    }

    /// The value on a wire that ends at `span`.
    fn output(&mut self, from: Source, span: Span, wanted: Option<&Type>) -> Result<Inferred<'a>> {
        let index = self.flow.index(from.node).ok_or_else(Problem::consequence)?;
        let node = self.node(index);
        let kind = node.kind().ok_or_else(Problem::consequence)?;
        let is_listed = !matches!(kind, Kind::Entry | Kind::Split);
        if is_listed {
            find_pin(from, span, kind.shape().outputs.iter().copied())?;
        }
        if self.flow.nodes[index].runs || self.is_surveying {
            return self.kept_output(index, from, span).map(Inferred::Typed);
        }
        if kind.can_run() && !matches!(kind, Kind::Call | Kind::Reroute) {
            return Err(never_runs(node, span));
        }
        let value = self.evaluate(index, wanted)?;
        let function = self.types.nodes[index].function.as_ref();
        if function.is_some_and(|function| !function.flags.pure || function.flags.is_async)
            && !node.settings.inline
        {
            return Err(
                never_runs(node, span).hint("with `inline = true`, it runs wherever it is used")
            );
        }
        match value {
            Inferred::Typed(whole) if kind == Kind::Split => {
                let pins = self.types.nodes[index].outputs.iter().map(|(pin, _)| pin.as_str());
                let text = &self.types.nodes[index].outputs[find_pin(from, span, pins)?].0;
                self.context.field(node.span, whole, Word { text, span }).map(Inferred::Typed)
            }
            value => Ok(value),
        }
    }

    fn kept_output(&mut self, index: usize, from: Source, span: Span) -> Result<Expr> {
        let outputs = &self.types.nodes[index].outputs;
        let is_silent = self.states[index] != super::State::Checked
            || self.node(index).kind() == Some(Kind::Call);
        if outputs.is_empty() && index != 0 && is_silent {
            return Err(Problem::consequence());
        }
        let pin = find_pin(from, span, outputs.iter().map(|(pin, _)| pin.as_str()))?;
        let local = match self.kept[index].get(pin) {
            Some(&local) => local,
            None if self.is_surveying => LocalId(0),
            None => return Err(Problem::consequence()),
        };
        Ok(self.context.read(span, outputs[pin].1.clone(), Root::Local(local)))
    }

    /// The value of a local that is given none.
    pub(super) fn initial(&self, span: Span, ty: &Type) -> Expr {
        self.context.constant(span, ty.clone(), initial(self.context.registry, ty))
    }

    pub(super) fn note_input(&mut self, index: usize, pin: &str, ty: &Type) {
        note(&mut self.types.nodes[index].inputs, pin, ty);
    }

    pub(super) fn note_output(&mut self, index: usize, pin: &str, ty: &Type) {
        note(&mut self.types.nodes[index].outputs, pin, ty);
    }
}

fn note(pins: &mut Vec<(String, Type)>, pin: &str, ty: &Type) {
    match pins.iter_mut().find(|(known, _)| known == pin) {
        Some((_, known)) => known.clone_from(ty),
        None => pins.push((pin.to_owned(), ty.clone())),
    }
}

/// Whether a scene writes values of this type as text, though they are not texts.
pub fn is_spelt_as_text(ty: &Type) -> bool {
    matches!(ty, Type::Enum(_) | Type::Ref(_) | Type::Asset(_) | Type::Class(_))
        && *ty != Type::TEXT
}

pub fn required<'n>(node: &'n Node, pin: &str) -> Result<&'n Value> {
    node.input(pin).ok_or_else(|| {
        Problem::new(node.name.span, format!("The input `{pin}` is missing"))
            .hint(format!("give it a literal, or `{pin} = {{ from = \"node\" }}`"))
    })
}

/// Which of a node's outputs a wire starts at.
fn find_pin<'p>(from: Source, span: Span, pins: impl Iterator<Item = &'p str>) -> Result<usize> {
    let pins: Vec<_> = pins.collect();
    let found = pins.iter().position(|pin| from.pin.is_none_or(|wanted| wanted == *pin));
    found.ok_or_else(|| match from.pin.filter(|_| !pins.is_empty()) {
        Some(pin) => Problem::new(span, format!("{} has no output `{pin}`", from.node))
            .suggest(pin, &pins)
            .hint(format!("its outputs are {}", pins.join(", "))),
        None => Problem::new(span, format!("{} has no output", from.node)),
    })
}

fn never_runs(node: &Node, span: Span) -> Problem {
    used_before_run(&node.name, span).hint(format!("no execution wire leads to {}", *node.name))
}
