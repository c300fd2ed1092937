//! The calls through which a debugger follows a script. Every back end makes them alike.
//!
//! They are added in two passes. [`add_probes`] marks the lines of a body as its author wrote it. It
//! names no variable, so a run keeps the same ones as in any other build. Lowering then moves the
//! [variables] to the method's frame, once the method is a state machine.

pub(crate) mod variables;

use std::mem;

use epok_model::{FrameVariable, ProbedClass, ProbedMethod, Registry, Site, Type, Value};
use serde::{Deserialize, Serialize};

use crate::{
    Block, ClassBody, Expr, ExprKind, Local, Method, Operation, Origin, Statement, StatementKind,
};

/// What an [`Operation::Debug`] does. Its first operand is a site's index, or a variable's word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hook {
    /// A line is about to run. As a Bool it is true.
    Reach,
    /// A run goes on from a wait in this line.
    Resume,
    /// Stores a small variable in the frame.
    Keep,
    /// Reads one from there.
    Recall,
    /// Stores the address of a large variable.
    Refer,
}

impl Hook {
    /// Whether the game may halt here, where a debugger can change anything.
    pub fn may_halt(self) -> bool {
        matches!(self, Hook::Reach | Hook::Resume)
    }
}

/// What a method that has probes needs beside them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Probes {
    /// The site of its declaration.
    pub site: usize,
    /// The size of its variables in the frame.
    pub words: u32,
    /// The first word of each local that its author declared.
    slots: Vec<u32>,
    /// The site of each call that waits.
    waits: Vec<(Origin, usize)>,
}

/// The body with a probe before each line or node, and what a debugger needs to make sense of them.
pub fn add_probes(registry: &Registry, body: &ClassBody) -> (ClassBody, ProbedClass) {
    let (mut body, mut sites) = (body.clone(), Vec::new());
    let is_graph = !body.nodes.is_empty();
    let probe = |(index, method): (usize, &mut Method)| {
        let (variables, words) = frame_of(registry, &method.locals);
        let visible = (0..method.parameter_count).collect();
        let mut prober =
            Prober { sites: &mut sites, method: index, is_graph, visible, waits: Vec::new() };
        let site = prober.site(method.origin);
        prober.block(&mut method.body, None, true);
        let slots = variables.iter().map(|variable| variable.word).collect();
        method.probes = Some(Probes { site, words, slots, waits: prober.waits });
        ProbedMethod { name: method.name.clone(), site, variables }
    };
    let methods = body.methods.iter_mut().enumerate().map(probe).collect();
    let (class, file) = (body.class.clone(), body.file.clone());
    (body, ProbedClass { class, file, methods, sites })
}

fn frame_of(registry: &Registry, locals: &[Local]) -> (Vec<FrameVariable>, u32) {
    let mut end = 0;
    let place = |Local { name, ty }: &Local| {
        let (word, bytes) = (end, if registry.is_large(ty) { 0 } else { registry.size_of(ty) });
        end += 1 + bytes.div_ceil(4) as u32;
        FrameVariable { name: name.clone(), ty: ty.clone(), word }
    };
    let variables = locals.iter().map(place).collect();
    (variables, end)
}

struct Prober<'a> {
    sites: &'a mut Vec<Site>,
    method: usize,
    is_graph: bool,
    /// The locals in scope.
    visible: Vec<usize>,
    waits: Vec<(Origin, usize)>,
}

impl Prober<'_> {
    /// A line has one probe, so `passed` is the site that has just been reached, if any has.
    fn block(&mut self, block: &mut Block, mut passed: Option<usize>, ends_method: bool) {
        let (outer, count) = (self.visible.len(), block.len());
        for (index, mut statement) in mem::take(block).into_iter().enumerate() {
            let origin = statement.origin;
            // In a graph, what only gives the wires a structure has no node.
            let is_written = !matches!(statement.kind, StatementKind::Block(_))
                && self.is_graph == matches!(origin, Origin::Node { .. });
            if is_written && !self.is_on_line(passed, origin) {
                let site = self.site(origin);
                block.push(probe(site, origin));
                passed = Some(site);
            }
            let is_last = ends_method && index + 1 == count;
            self.statement(&mut statement, passed.filter(|_| is_written), is_last);
            block.push(statement);
        }
        self.visible.truncate(outer);
    }

    fn statement(&mut self, statement: &mut Statement, mut site: Option<usize>, is_last: bool) {
        let origin = statement.origin;
        if !matches!(statement.kind, StatementKind::If { .. }) {
            let goes_on = !is_last && !statement.leaves() || !statement.kind.blocks().is_empty();
            statement.operands(&mut |operand| self.evaluates(site, operand, goes_on));
        }
        let (variable, body) = match &mut statement.kind {
            StatementKind::Declare(local, _) => return self.visible.push(local.0),
            StatementKind::Block(body) => return self.block(body, None, is_last),
            StatementKind::If { arms, otherwise } => {
                for (index, arm) in arms.iter_mut().enumerate() {
                    // Joined to a condition that waits, a probe would give the run more to keep.
                    let is_apart =
                        index > 0 && !self.is_on_line(site, arm.origin) && !arm.condition.waits();
                    let own = is_apart.then(|| self.site(arm.origin));
                    site = own.or(site);
                    self.evaluates(site, &arm.condition, true);
                    if let Some(own) = own {
                        let first = Box::new(hook(Hook::Reach, own, None, Type::Bool, arm.origin));
                        arm.condition.kind = ExprKind::And(first, Box::new(arm.condition.clone()));
                    }
                    self.block(&mut arm.body, site, is_last);
                }
                return self.block(otherwise, site, is_last);
            }
            StatementKind::For(numeric) => (Some(numeric.variable), &mut numeric.body),
            StatementKind::ForEachActor { variable, body, .. } => (Some(*variable), body),
            StatementKind::While { body, .. } => (None, body),
            _ => return,
        };
        let outer = self.visible.len();
        self.visible.extend(variable.map(|local| local.0));
        self.block(body, site, false);
        self.visible.truncate(outer);
        // Each iteration comes back to the loop's own line.
        let comes_back = !body.last().is_some_and(Statement::leaves);
        body.extend(site.filter(|_| comes_back).map(|site| probe(site, origin)));
    }

    /// Notes the lines and the waits of one of a site's expressions.
    fn evaluates(&mut self, site: Option<usize>, operand: &Expr, goes_on: bool) {
        let Some(index) = site else { return };
        let site = &mut self.sites[index];
        operand.walk(&mut |expr| {
            let line = expr.origin.line();
            if line != site.line && !site.inputs.contains(&line) {
                site.inputs.push(line);
            }
            if expr.is_wait() {
                site.waits |= goes_on;
                self.waits.push((expr.origin, index));
            }
        });
    }

    fn is_on_line(&self, site: Option<usize>, origin: Origin) -> bool {
        site.is_some_and(|site| self.sites[site].line == origin.line())
    }

    fn site(&mut self, origin: Origin) -> usize {
        self.sites.push(Site {
            method: self.method,
            line: origin.line(),
            inputs: Vec::new(),
            variables: self.visible.clone(),
            waits: false,
        });
        self.sites.len() - 1
    }
}

fn probe(site: usize, origin: Origin) -> Statement {
    call(Hook::Reach, site, None, origin)
}

fn call(what: Hook, index: usize, value: Option<Expr>, origin: Origin) -> Statement {
    Statement {
        kind: StatementKind::Evaluate(hook(what, index, value, Type::Void, origin)),
        origin,
    }
}

fn hook(what: Hook, index: usize, value: Option<Expr>, ty: Type, origin: Origin) -> Expr {
    let kind = ExprKind::Constant(Value::UInt32(index as u32));
    let operands = [Expr { kind, ty: Type::UInt32, origin }].into_iter().chain(value).collect();
    Expr { kind: ExprKind::Runtime(Operation::Debug(what), operands), ty, origin }
}
