//! A graph to typed IR, in the order of its [`Flow`] and by the core's typing rules.

mod call;
mod input;
mod loops;
mod statement;
mod value;

use std::collections::HashMap;

use epok_compiler::{Body, Context, Problem, Result, Span};
use epok_ir::{Local, LocalId, Statement, StatementKind};
use epok_model::{Function, Type, Value as Constant};

pub use call::{original, parameter_pins};

use crate::flow::{Flow, identifier};
use crate::{Graph, Kind, Node, Text};

/// What checking a graph tells of its pins, as far as mistakes allow.
#[derive(Clone, Debug, Default)]
pub struct Types {
    /// One for each node, or none.
    pub nodes: Vec<NodeTypes>,
    /// By where each starts in the file.
    literals: HashMap<usize, (Type, Constant)>,
}

/// The pins of one node whose types are known.
#[derive(Clone, Debug, Default)]
pub struct NodeTypes {
    pub inputs: Vec<(String, Type)>,
    pub outputs: Vec<(String, Type)>,
    /// The overload that a call means, with the parameters that are its pins.
    pub function: Option<Function>,
}

impl Types {
    /// What a literal stands for, unless it is a number, a Bool or text that is taken as written.
    pub fn literal(&self, span: Span) -> Option<&(Type, Constant)> {
        self.literals.get(&span.start())
    }
}

/// Checks a graph that was declared as `function`.
pub fn body(
    graph: &Graph,
    flow: &Flow,
    function: &Function,
    context: Context,
    problems: &mut Vec<Problem>,
) -> (Body, Types) {
    let (count, mut context) = (graph.nodes.len(), context);
    context.function = Some(function);
    let mut checker = Checker {
        graph,
        flow,
        function,
        context,
        locals: Vec::new(),
        kept: vec![Vec::new(); count],
        hoisted: Vec::new(),
        labels: Vec::new(),
        states: vec![State::Unseen; count],
        is_surveying: false,
        types: Types { nodes: vec![NodeTypes::default(); count], ..Types::default() },
        problems: Vec::new(),
    };
    let body = checker.method();
    problems.append(&mut checker.problems);
    checker.survey();
    (body, checker.types)
}

/// The state of checking one graph.
struct Checker<'a> {
    graph: &'a Graph,
    flow: &'a Flow,
    function: &'a Function,
    context: Context<'a>,
    locals: Vec<Local>,
    /// For each node that has run, the local of each of its outputs.
    kept: Vec<Vec<LocalId>>,
    /// The declarations that go at the start of the body.
    hoisted: Vec<Statement>,
    /// The variable of each [`crate::flow::Action::Labelled`] around the statement.
    labels: Vec<LocalId>,
    states: Vec<State>,
    /// Whether only types are wanted, so that each output stands for its node.
    is_surveying: bool,
    types: Types,
    problems: Vec<Problem>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Unseen,
    Checked,
    /// Its mistake is reported, and is not to be again.
    Failed,
}

impl<'a> Checker<'a> {
    fn method(&mut self) -> Body {
        let (function, flow) = (self.function, self.flow);
        let first = original(self.context.registry, &self.context.class.name, function);
        for (pin, param) in parameter_pins(first, false) {
            let local = self.local(&pin, param.ty.clone());
            self.kept[0].push(local);
            self.types.nodes[0].outputs.push((pin, param.ty.clone()));
        }
        let mut block = self.block(&flow.block);
        block.splice(..0, std::mem::take(&mut self.hoisted));
        let span = self.graph.nodes[0].span;
        match flow.open_end {
            _ if function.result == Type::Void => {}
            Some(last) if self.problems.is_empty() => {
                let result = self.context.type_name(&function.result);
                let message = format!("{} can end here without its {result} result", function.name);
                let problem = Problem::new(self.graph.nodes[last].name.span, message);
                self.problems.push(problem.hint("lead every path to a `return`"));
            }
            // It never runs, but no compiler can tell.
            _ if flow.is_labelled() => {
                let kind = StatementKind::Return(Some(self.initial(span, &function.result)));
                block.push(Statement { kind, origin: self.context.source.origin(span) });
            }
            _ => {}
        }
        Body { locals: self.locals.clone(), block }
    }

    /// Finds the types of the nodes that no statement led to, and the classes and assets that they
    /// name. They may be unfinished, so their mistakes do not count.
    fn survey(&mut self) {
        self.is_surveying = true;
        for &index in &self.flow.data_order {
            if self.states[index] != State::Unseen {
                continue;
            }
            _ = match self.graph.nodes[index].kind() {
                Some(Kind::Branch) => self.condition(index).map(drop),
                Some(Kind::Reroute) | None => self.evaluate(index, None).map(drop),
                Some(kind) if kind.is_loop() => self.repeat(index, &[]).map(drop),
                Some(kind) if kind.can_run() => self.run(index).map(drop),
                Some(_) => self.evaluate(index, None).map(drop),
            };
        }
    }

    /// Checks a node with `check`, unless it has failed before.
    fn visit<T>(
        &mut self,
        index: usize,
        check: impl FnOnce(&mut Self, Kind) -> Result<T>,
    ) -> Result<T> {
        let node = self.node(index);
        let is_usable = self.states[index] != State::Failed && !self.flow.nodes[index].is_broken;
        let kind = node.kind().filter(|&kind| is_usable && (kind == Kind::Entry) == (index == 0));
        let result = kind.ok_or_else(Problem::consequence).and_then(|kind| {
            if !matches!(kind, Kind::Call | Kind::Make) {
                check_inputs(node, kind.shape().inputs)?;
            }
            check(self, kind)
        });
        self.states[index] = if result.is_ok() { State::Checked } else { State::Failed };
        result
    }

    fn node(&self, index: usize) -> &'a Node {
        &self.graph.nodes[index]
    }

    /// Refuses a node that needs the running object, in a function that has none.
    fn needs_self(&self, index: usize) -> Result<()> {
        if !self.function.flags.is_static {
            return Ok(());
        }
        let message = format!("{} is static, so it has no object of its own", self.function.name);
        Err(Problem::new(self.node(index).name.span, message).hint("give this node a `target`"))
    }

    fn local(&mut self, name: &str, ty: Type) -> LocalId {
        self.locals.push(Local { name: identifier(name).into(), ty });
        LocalId(self.locals.len() - 1)
    }
}

/// Refuses an input that is not one of `pins`.
fn check_inputs(node: &Node, pins: &[impl AsRef<str>]) -> Result<()> {
    let is_unknown = |pin: &&Text| pins.iter().all(|known| known.as_ref() != pin.value);
    let Some(pin) = node.inputs.iter().map(|input| &input.pin).find(is_unknown) else {
        return Ok(());
    };
    let pins: Vec<&str> = pins.iter().map(AsRef::as_ref).collect();
    let problem = Problem::new(pin.span, format!("This node has no input `{}`", pin.value));
    Err(match pins.is_empty() {
        true => problem.hint("it has none"),
        false => problem.suggest(pin, &pins).hint(format!("its inputs are {}", pins.join(", "))),
    })
}

/// A setting that the node must have.
fn setting<'n>(node: &Node, key: &str, text: &'n Option<Text>) -> Result<&'n Text> {
    text.as_ref().ok_or_else(|| Problem::new(node.name.span, format!("This node needs a `{key}`")))
}
