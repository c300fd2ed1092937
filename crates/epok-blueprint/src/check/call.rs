//! Calls. The names of a node's inputs narrow the overloads, and the core chooses by their types.

use epok_compiler::{Callable, Given, Problem, Result};
use epok_ir::{Expr, ExprKind, Object};
use epok_model::{Function, Operand, Param, Registry, Type, cpp_name};

use super::input::{is_spelt_as_text, required};
use super::{Checker, check_inputs};
use crate::{Data, Node, Value};

const TARGET: &str = "target";

/// The parameters that a call gives values to, each with the name of its pin. A method's own
/// `target` is its object, so a parameter of that name is `target_`.
pub fn parameter_pins(function: &Function, has_target: bool) -> Vec<(String, &Param)> {
    let written = function.params.iter().filter(|param| !param.ty.is_implicit());
    let pin = |(number, param): (usize, &Param)| match param.name.as_str() {
        "" => format!("argument{number}"),
        TARGET if has_target => format!("{TARGET}_"),
        name => name.to_owned(),
    };
    (1..).zip(written).map(|numbered| (pin(numbered), numbered.1)).collect()
}

/// The declaration whose parameters name the pins of a method of `class`. That is the first, since an
/// override may rename them.
pub fn original<'a>(registry: &'a Registry, class: &str, function: &'a Function) -> &'a Function {
    let mut inherited = registry.ancestry(class).flat_map(|ancestor| &ancestor.functions);
    let is_first = |other: &&Function| other.name == function.name && !other.flags.overrides;
    function.flags.overrides.then(|| inherited.find(is_first)).flatten().unwrap_or(function)
}

struct Overload<'a> {
    function: &'a Function,
    pins: Vec<(String, &'a Param)>,
}

impl<'a> Checker<'a> {
    pub(super) fn call(&mut self, index: usize) -> Result<Expr> {
        let (context, node) = (self.context, self.node(index));
        let callable = self.callable(index)?;
        let has_target = node.has_target();
        let target =
            self.types.nodes[index].inputs.iter().find(|(pin, _)| has_target && pin == TARGET);
        let class = if let Some((_, Type::Ref(class))) = target {
            class.clone()
        } else {
            context.class.name.clone()
        };
        let overload = |function| Overload {
            function,
            pins: parameter_pins(original(context.registry, &class, function), has_target),
        };
        let mut overloads: Vec<_> = callable.functions().map(overload).collect();
        let given = node.inputs.iter().filter(|input| !has_target || *input.pin != TARGET).count();

        // The nearest are those with the fewest unknown inputs, and then the fewest missing.
        let distance = |each: &Overload| {
            let known = each.pins.iter().filter(|(pin, _)| node.input(pin).is_some()).count();
            (given - known.min(given), each.passed(node).len() - known)
        };
        let least = overloads.iter().map(distance).min();
        overloads.retain(|each| Some(distance(each)) == least);
        let nearest = overloads.first().ok_or_else(Problem::consequence)?;
        self.note_function(index, nearest);
        let pins = nearest.pins.iter().map(|(pin, _)| pin.as_str());
        check_inputs(node, &Vec::from_iter(has_target.then_some(TARGET).into_iter().chain(pins)))?;

        let mut arguments = Vec::new();
        for (pin, param) in nearest.passed(node) {
            let value = required(node, pin)?;
            if param.ty == Type::Operand(Operand::Message) {
                arguments.extend(self.items(value, None)?);
            } else {
                arguments.push(self.given(value, wanted(&overloads, pin, value))?);
            }
        }
        let call = context.call(node.span, callable, arguments)?;
        if let ExprKind::Call(made) = &call.kind {
            let chosen = overload(made.callee.function(context.registry));
            let mut passed = nearest.passed(node).iter().zip(&chosen.pins);
            if let Some(((pin, param), _)) = passed.find(|(given, taken)| given.0 != taken.0) {
                let message = format!("Expected {}", context.type_name(&param.ty));
                return Err(Problem::new(required(node, pin)?.span, message));
            }
            self.note_function(index, &chosen);
        }
        if node.settings.start { context.start(call, node.name.span) } else { Ok(call) }
    }

    /// The items of a list, such as the pieces of a message.
    pub(super) fn items(
        &mut self,
        value: &'a Value,
        wanted: Option<&Type>,
    ) -> Result<Vec<Given<'a>>> {
        value.items().iter().map(|item| self.given(item, wanted)).collect()
    }

    fn callable(&mut self, index: usize) -> Result<Callable<'a>> {
        let (context, node) = (self.context, self.node(index));
        match (&node.settings.function, &node.settings.method) {
            (Some(written), None) if !node.settings.parent => {
                let name = cpp_name(written);
                let (owner, last) = name.rsplit_once("::").unwrap_or_default();
                context.mention_path(owner, written.span);
                if let Some(function) = context.static_function(owner, last) {
                    return Ok(function);
                } else if context.is_lost(&name) {
                    return Err(Problem::consequence());
                } else if context.registry.overloads(&name).is_empty() {
                    let problem = Problem::unknown_function(written.span, &name);
                    return Err(match context.registry.method(&context.class.name, written) {
                        Some(_) => problem.hint(format!("write `method = \"{name}\"`")),
                        None => problem.suggest_global(&name),
                    });
                }
                context.library(written.span, &name)
            }
            (None, Some(name)) if node.settings.parent => {
                self.needs_self(index)?;
                context.parent_method(self.function, name.word())
            }
            (None, Some(name)) => match self.target(index)? {
                None => context.method(Object::This, &context.class.name, name.word()),
                Some(target) => {
                    let Type::Ref(class) = target.ty.clone() else {
                        let message = format!("{} has no methods", context.type_name(&target.ty));
                        return Err(Problem::new(required(node, TARGET)?.span, message));
                    };
                    context.method(Object::Reference(Box::new(target)), &class, name.word())
                }
            },
            _ => {
                Err(Problem::new(node.name.span, "A call names either a `function` or a `method`")
                    .hint("only a method has a `parent`"))
            }
        }
    }

    fn note_function(&mut self, index: usize, overload: &Overload) {
        overload.pins.iter().for_each(|(pin, param)| self.note_input(index, pin, &param.ty));
        self.note_output(index, "result", &overload.function.result);
        let params = overload.pins.iter().map(|(_, param)| (*param).clone()).collect();
        self.types.nodes[index].function = Some(Function { params, ..overload.function.clone() });
    }
}

impl<'a> Overload<'a> {
    /// The pins up to the last that is required or given. Only later ones can be left out.
    fn passed(&self, node: &Node) -> &[(String, &'a Param)] {
        let is_passed = |(pin, param): &(String, &Param)| {
            node.input(pin).is_some()
                || !param.optional && param.ty != Type::Operand(Operand::Message)
        };
        &self.pins[..self.pins.iter().rposition(is_passed).map_or(0, |last| last + 1)]
    }
}

/// The type as which to read a literal: the one that the overloads agree on, or else the first that
/// is spelt as the literal is.
fn wanted<'a>(overloads: &[Overload<'a>], pin: &str, value: &Value) -> Option<&'a Type> {
    let pins = overloads.iter().flat_map(|overload| &overload.pins);
    let types: Vec<&Type> = pins.filter(|each| each.0 == pin).map(|each| &each.1.ty).collect();
    let takes_text = types.iter().any(|ty| matches!(ty, Type::Operand(_)));
    let suits = |ty: &&Type| match value.value {
        _ if types.iter().all(|other| other == ty) => true,
        Data::Text(_) => !takes_text && is_spelt_as_text(ty),
        Data::List(ref items) if !matches!(items.len(), 2 | 3) => matches!(ty, Type::Array(..)),
        Data::Table(_) => matches!(ty, Type::Record(_)),
        _ => false,
    };
    types.iter().copied().find(suits)
}
