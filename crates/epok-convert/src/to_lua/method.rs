//! A graph as a method.

use std::fmt::Write;

use epok_blueprint::flow::{Action, Flow, Names, Statement, Test, identifier};
use epok_blueprint::{Graph, Kind, Node, Types, initial, parameter_pins};
use epok_model::{Function, Type};

use super::expression::{ANY, UNARY};
use super::literal::quote;
use super::{Script, comment};

const LIFECYCLE: [&str; 5] = ["begin_play", "tick", "end_play", "on_enable", "on_disable"];

pub fn print(
    script: Script,
    graph: &Graph,
    flow: &Flow,
    types: &Types,
    function: &Function,
) -> String {
    let mut printer = Printer {
        script,
        graph,
        flow,
        types,
        text: comment("---", &graph.doc),
        depth: 0,
        names: Names::default(),
        locals: vec![Vec::new(); graph.nodes.len()],
        labels: Vec::new(),
        notes: notes(graph, flow),
        pending: String::new(),
    };
    printer.head(function);
    printer.depth = 1;
    for index in (0..graph.nodes.len()).filter(|&index| flow.nodes[index].is_hoisted) {
        let ty = printer.output_type(index);
        printer.line(&format!("---@type {}", script.registry.type_name(ty)));
        let declaration = format!("local {} = {}", printer.declare(index), printer.initial(ty));
        printer.line(&declaration);
    }
    printer.statements(&flow.block);
    if function.result != Type::Void && flow.is_labelled() {
        printer.line(&format!("return {}", printer.initial(&function.result)));
    }
    (0..printer.notes.len()).for_each(|index| printer.note(index));
    printer.flush();
    printer.text + "end\n"
}

/// The comments to write where each node is, and then those for the end. A comment's box, or a node
/// that nothing reaches, goes to the next node of the file that runs.
fn notes(graph: &Graph, flow: &Flow) -> Vec<String> {
    let (mut notes, mut waiting) = (Vec::new(), String::new());
    for (node, role) in graph.nodes.iter().zip(&flow.nodes) {
        let mut own = comment("--", &node.comment);
        if role.runs {
            own.insert_str(0, &std::mem::take(&mut waiting));
        } else if !role.is_reached {
            let unreached = || format!("{} = {}", *node.name, node.to_toml());
            let text =
                node.settings.text.as_ref().map_or_else(unreached, |text| text.value.clone());
            waiting += &(std::mem::take(&mut own) + &comment("--", &text));
        }
        notes.push(own);
    }
    notes.push(waiting);
    notes
}

pub struct Printer<'a> {
    pub script: Script<'a>,
    pub graph: &'a Graph,
    pub flow: &'a Flow,
    pub types: &'a Types,
    text: String,
    depth: usize,
    names: Names,
    /// For each node that has run, the local of each of its outputs.
    pub locals: Vec<Vec<String>>,
    labels: Vec<String>,
    /// The comments that are not written yet.
    notes: Vec<String>,
    /// Those that go above the next line.
    pending: String,
}

impl<'a> Printer<'a> {
    fn head(&mut self, function: &Function) {
        let (registry, flags) = (self.script.registry, function.flags);
        self.locals[0] =
            parameter_pins(function, false).iter().map(|(pin, _)| self.name(pin)).collect();
        let mut annotations =
            Vec::from_iter(self.graph.signature.id.iter().map(|id| format!("id {}", id.value)));
        annotations.extend(flags.is_async.then(|| "async".into()));
        if !flags.overrides {
            let parameters = self.locals[0].iter().zip(&function.params);
            annotations.extend(
                parameters.map(|(name, p)| format!("param {name} {}", registry.type_name(&p.ty))),
            );
            let result = Some(&function.result).filter(|ty| **ty != Type::Void);
            annotations.extend(result.map(|ty| format!("return {}", registry.type_name(ty))));
        } else if !LIFECYCLE.contains(&function.name.as_str()) {
            annotations.push("override".into());
        }
        annotations.iter().for_each(|annotation| self.line(&format!("---@{annotation}")));
        let (class, separator) = (&self.script.class.name, if flags.is_static { '.' } else { ':' });
        self.line(&format!(
            "function {class}{separator}{}({})",
            function.name,
            self.locals[0].join(", ")
        ));
    }

    fn statements(&mut self, block: &[Statement]) {
        block.iter().for_each(|statement| self.statement(statement));
    }

    fn nested(&mut self, head: &str, block: &[Statement]) {
        self.line(head);
        self.depth += 1;
        self.statements(block);
        self.flush();
        self.depth -= 1;
    }

    fn statement(&mut self, Statement { node, action }: &Statement) {
        let label = self.labels.last().cloned().unwrap_or_default();
        match action {
            Action::Run => return self.run(*node),
            Action::Leave => return self.line("break"),
            Action::GoTo(to) => return self.line(&format!("{label} = {to}")),
            Action::Labelled(block) => {
                let label = self.name("step");
                self.line(&format!("local {label} = 1"));
                self.labels.push(label);
                self.statements(block);
                return drop(self.labels.pop());
            }
            Action::If(arms, otherwise) if arms.is_empty() => return self.statements(otherwise),
            Action::If(arms, otherwise) => {
                for (number, (test, block)) in arms.iter().enumerate() {
                    let head = format!(
                        "{} {} then",
                        if number == 0 { "if" } else { "elseif" },
                        self.test(*test)
                    );
                    self.nested(&head, block);
                }
                if !otherwise.is_empty() {
                    self.nested("else", otherwise);
                }
            }
            Action::Loop(body) => {
                let head = self.loop_head(*node);
                self.nested(&format!("{head} do"), body);
            }
            Action::Cycle(body) => match body.first().and_then(leaving_test) {
                Some(test) => {
                    let head = format!(
                        "while {} do",
                        self.test(Test { is_negated: !test.is_negated, ..test })
                    );
                    self.nested(&head, &body[1..]);
                }
                None => self.nested("while true do", body),
            },
            Action::Scope(block) => self.nested("do", block),
            Action::At(at, block) => self.nested(&format!("if {label} == {at} then"), block),
        }
        self.line("end");
    }

    fn run(&mut self, index: usize) {
        let (node, role) = (self.node(index), self.flow.nodes[index]);
        self.note(index);
        let is_stated = node.settings.ty.is_some();
        let source = node.input("value").and_then(|value| self.flow.index(value.source()?.node));
        let is_local =
            source.is_some_and(|source| self.flow.nodes[source].runs) && !role.is_hoisted;
        let value = match node.kind() {
            // Its tests come next, so it needs no copy of a local.
            Some(Kind::Switch) if is_local => {
                self.locals[index] = vec![self.input(index, "value", ANY)];
                return;
            }
            Some(Kind::Call) if node.settings.start => format!("epok.start({})", self.call(index)),
            Some(Kind::Call) => self.call(index),
            Some(Kind::Set) => {
                format!("{} = {}", self.member(index), self.typed_input(index, "value"))
            }
            Some(Kind::Assert) => {
                format!("assert({})", self.inputs(index, &["condition", "text"]).join(", "))
            }
            Some(Kind::Return) => {
                format!("return {}", self.typed_input(index, "value")).trim_end().into()
            }
            Some(Kind::Break) => "break".into(),
            Some(Kind::Cast) => {
                format!("epok.cast({}, {})", self.typed_input(index, "value"), class(node))
            }
            Some(Kind::Local) if node.inputs.is_empty() => self.initial(self.output_type(index)),
            Some(Kind::Local) if is_stated => self.typed_input(index, "value"),
            Some(Kind::Local | Kind::Switch) => self.input(index, "value", ANY),
            _ => return,
        };
        let statement = match role.is_kept {
            true if role.is_hoisted => format!("{} = {value}", self.locals[index][0]),
            true => format!("local {} = {value}", self.declare(index)),
            false => value,
        };
        if is_stated && !role.is_hoisted {
            self.line(&format!(
                "---@type {}",
                self.script.registry.type_name(self.output_type(index))
            ));
        }
        self.line(&statement);
    }

    fn loop_head(&mut self, index: usize) -> String {
        let node = self.node(index);
        self.note(index);
        let iterator = match node.kind() {
            Some(Kind::For) => {
                format!("= {}", self.inputs(index, &["first", "last", "step"]).join(", "))
            }
            Some(Kind::ForEach) => format!("in ipairs({})", self.input(index, "array", ANY)),
            Some(Kind::ForActors) => format!("in epok.actors({})", class(node)),
            Some(Kind::ForVariants) => format!("in epok.variants({})", self.output_type(index)),
            _ => return format!("while {}", self.input(index, "condition", ANY)),
        };
        let variable = self.declare(index);
        if node.kind() != Some(Kind::ForEach) {
            return format!("for {variable} {iterator}");
        }
        let mut sources = self.graph.nodes.iter().flat_map(Node::sources);
        let is_used = sources.any(|(from, _)| from.node == *node.name && from.pin == Some("index"));
        let counter = if is_used { self.name("index") } else { "_".into() };
        self.locals[index].push(counter.clone());
        format!("for {counter}, {variable} {iterator}")
    }

    fn test(&mut self, Test { node: index, case, is_negated }: Test) -> String {
        let (node, not) = (self.node(index), if is_negated { "not " } else { "" });
        self.note(index);
        let kept = self.locals[index].first().cloned().unwrap_or_default();
        match (node.kind(), node.group("cases").nth(case)) {
            (Some(Kind::Cast), _) => format!("{not}epok.is_valid({kept})"),
            (_, Some((key, wire))) => {
                let typed = self.types.literal(wire.pin.span);
                let case =
                    typed.map_or(key.to_owned(), |(ty, value)| self.script.literal(ty, value));
                format!("{kept} {} {case}", if is_negated { "~=" } else { "==" })
            }
            _ => format!(
                "{not}{}",
                self.input(index, "condition", if is_negated { UNARY } else { ANY })
            ),
        }
    }

    pub fn node(&self, index: usize) -> &'a Node {
        &self.graph.nodes[index]
    }

    pub fn output_type(&self, index: usize) -> &'a Type {
        self.types.nodes[index].outputs.first().map_or(&Type::Void, |(_, ty)| ty)
    }

    fn initial(&self, ty: &Type) -> String {
        self.script.typed_literal(ty, &initial(self.script.registry, ty))
    }

    /// Gives a node the local of its first output.
    fn declare(&mut self, index: usize) -> String {
        self.locals[index] = vec![self.name(&self.node(index).name)];
        self.locals[index][0].clone()
    }

    /// A name for a local. `_` stays free for the counters that nothing reads.
    fn name(&mut self, wanted: &str) -> String {
        let wanted = identifier(wanted);
        loop {
            let name = self.names.unique(&wanted);
            if name != "_" && !self.script.globals.contains(&name) {
                return name;
            }
        }
    }

    /// Puts a node's comment above the next line.
    pub fn note(&mut self, index: usize) {
        self.pending += &std::mem::take(&mut self.notes[index]);
    }

    fn flush(&mut self) {
        std::mem::take(&mut self.pending).lines().for_each(|line| self.line(line));
    }

    fn line(&mut self, line: &str) {
        self.flush();
        _ = writeln!(self.text, "{}{line}", "    ".repeat(self.depth));
    }
}

/// The test of `if ... then break end`.
fn leaving_test(statement: &Statement) -> Option<Test> {
    let Action::If(arms, otherwise) = &statement.action else { return None };
    match (&arms[..], &otherwise[..]) {
        ([(test, arm)], []) if matches!(arm[..], [Statement { action: Action::Leave, .. }]) => {
            Some(*test)
        }
        _ => None,
    }
}

fn class(node: &Node) -> String {
    quote(node.settings.class.as_ref().map_or("", |class| class))
}
