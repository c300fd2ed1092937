//! The rules that a method's body obeys, whichever front end built it.

use std::collections::{HashMap, HashSet};

use epok_ir::{Callee, ClassBody, Expr, ExprKind, Method, Object, Statement, StatementKind};
use epok_model::Registry;

use crate::context::Gaps;
use crate::limits::{LOOP_WORDS, MAX_HELD_WORDS, MAX_LOCAL_WORDS};
use crate::{Body, Context, Options, Problem, Result, Span, Unit};

/// Builds and checks the methods of a unit whose class is in the registry.
pub fn check(
    unit: &mut Unit,
    registry: &Registry,
    gaps: &Gaps,
    options: Options,
) -> Option<ClassBody> {
    let Unit { class, source, front_end, outline, declared_methods, problems, .. } = unit;
    let context = Context::new(registry, gaps, options, source, class.as_ref()?);
    let mut methods = Vec::with_capacity(declared_methods.len());
    for (&index, function) in declared_methods.iter().zip(&context.class.functions) {
        let (earlier, name) = (problems.len(), outline.methods[index].member.name.span);
        let Body { locals, block } = front_end.body(index, function, context, problems);
        let method = Method {
            name: function.name.clone(),
            origin: source.origin(name),
            locals,
            parameter_count: function.params.len(),
            result: function.result.clone(),
            body: block,
            counts_depth: false,
            overridden: false,
        };
        method.walk_statements(&mut |statement| {
            problems.extend(check_held_words(context, statement).err());
        });
        if problems.len() == earlier {
            problems.extend(check_words(context, &method, name).err());
        }
        methods.push(method);
    }
    problems.extend(cycles(context, &methods));
    Some(ClassBody { class: context.class.name.clone(), file: source.path.clone(), methods })
}

/// One problem for each group of methods that call each other, at the group's first such call.
fn cycles(context: Context, methods: &[Method]) -> Vec<Problem> {
    let indices: HashMap<_, _> = methods.iter().map(|method| &method.name).zip(0..).collect();
    let (mut calls, mut successors) = (Vec::new(), vec![Vec::new(); methods.len()]);
    for (caller, method) in methods.iter().enumerate() {
        method.walk_expressions(&mut |expr| {
            if let ExprKind::Call(call) = &expr.kind
                && let Callee::Method { object: Object::This, name, .. } = &call.callee
                && let Some(&callee) = indices.get(name)
            {
                successors[caller].push(callee);
                calls.push((caller, callee, expr.origin));
            }
        });
    }
    let (group, mut reported) = (epok_ir::components(&successors), HashSet::new());
    calls.retain(|&(caller, callee, _)| {
        group[caller] == group[callee] && reported.insert(group[caller])
    });
    let problem = |(caller, callee, origin): (usize, usize, _)| {
        let [from, to] = [caller, callee].map(|index| &methods[index].name);
        let hint = match caller == callee {
            true => format!("{from} calls itself; use a loop"),
            false => format!("{to} leads back to {from}; use a loop"),
        };
        let message = "Recursive calls are not supported by the epok-lua profile";
        Problem::new(context.source.span(origin), message).hint(hint)
    };
    calls.into_iter().map(problem).collect()
}

/// Refuses a method whose variables could not all be held in every execution mode.
fn check_words(context: Context, method: &Method, span: Span) -> Result<()> {
    let words: Vec<usize> = method.locals.iter().map(|local| context.words(&local.ty)).collect();
    let parameters: usize = words[..method.parameter_count].iter().sum();
    if parameters + peak_words(&method.body, &words) > MAX_LOCAL_WORDS {
        return Err(too_many_locals(span));
    }
    Ok(())
}

fn peak_words(block: &[Statement], words: &[usize]) -> usize {
    let (mut held, mut peak) = (0, 0);
    for statement in block {
        let inside = match &statement.kind {
            StatementKind::Declare(local, _) => {
                held += words[local.0];
                0
            }
            StatementKind::Block(body) => peak_words(body, words),
            StatementKind::If { arms, otherwise } => {
                let bodies = arms.iter().map(|arm| &arm.body).chain([otherwise]);
                bodies.map(|body| peak_words(body, words)).max().unwrap_or(0)
            }
            StatementKind::For(numeric) => LOOP_WORDS + peak_words(&numeric.body, words),
            StatementKind::While { body, .. } | StatementKind::ForEachActor { body, .. } => {
                LOOP_WORDS + peak_words(body, words)
            }
            _ => 0,
        };
        peak = peak.max(held + inside);
    }
    peak
}

/// Refuses a statement whose intermediate values could not all be held in every execution mode.
fn check_held_words(context: Context, statement: &Statement) -> Result<()> {
    let (mut held, is_branch) =
        (Held::default(), matches!(statement.kind, StatementKind::If { .. }));
    statement.operands(&mut |operand| {
        held.add(context, operand);
        if is_branch {
            // Each condition is done with before the next.
            held.finished = 0;
        }
    });
    if held.peak <= MAX_HELD_WORDS {
        return Ok(());
    }
    let message = format!("A statement holds at most {MAX_HELD_WORDS} words of values at once");
    Err(Problem::new(context.source.span(statement.origin), message)
        .hint("compute part of it in a local first"))
}

/// The words in use while operands are evaluated from left to right.
#[derive(Default)]
struct Held {
    finished: usize,
    peak: usize,
}

impl Held {
    fn add(&mut self, context: Context, operand: &Expr) {
        let mut inner = Held::default();
        operand.operands(&mut |part| inner.add(context, part));
        let words = context.words(&operand.ty);
        self.peak = self.peak.max(self.finished + words.max(inner.peak));
        self.finished += words;
    }
}

/// The problem of a method with more than [`MAX_LOCAL_WORDS`].
pub fn too_many_locals(span: Span) -> Problem {
    let message =
        format!("A method holds at most {MAX_LOCAL_WORDS} words of locals and parameters at once");
    Problem::new(span, message)
        .hint(format!("a vector takes a word for each component, and a loop takes {LOOP_WORDS}"))
        .hint("end some locals' scope with `do ... end`, or split the method")
}
