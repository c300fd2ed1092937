//! The rules that a method's body obeys, whichever front end built it.

use std::collections::{HashMap, HashSet};

use epok_ir::{
    Call, Callee, ClassBody, Expr, ExprKind, Method, Object, StateMachine, Statement, StatementKind,
};
use epok_model::{Function, FunctionFlags, Name, Registry, Type};

use crate::context::Gaps;
use crate::limits::{LOOP_WORDS, MAX_FRAME_BYTES, MAX_HELD_WORDS, MAX_LOCAL_WORDS};
use crate::{Body, Context, FrontEnd, Options, Problem, Result, Span, Unit, runs};

/// Builds and checks the methods of a unit whose class is in the registry.
pub fn check(
    unit: &mut Unit,
    registry: &Registry,
    gaps: &Gaps,
    options: Options,
) -> Option<ClassBody> {
    let Unit { class, source, front_end, outline, declared_methods, problems, .. } = unit;
    let context = Context::new(registry, gaps, options, source, class.as_ref()?);
    let methods = Vec::with_capacity(declared_methods.len());
    let mut body = ClassBody {
        class: context.class.name.clone(),
        file: source.path.clone(),
        methods,
        nodes: source.node_names(),
    };
    let mut kept_bytes = 0;
    for (&index, function) in declared_methods.iter().zip(&context.class.functions) {
        let (earlier, name) = (problems.len(), outline.methods[index].member.name.span);
        let context = Context { function: Some(function), ..context };
        problems.extend(runs::check_declaration(context, function, name).err());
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
            probes: None,
        };
        method.walk_statements(&mut |statement| {
            problems.extend(check_held_words(context, statement).err());
        });
        runs::check_calls(context, &method, problems);
        if problems.len() == earlier {
            let checked = check_words(context, &method, name)
                .and_then(|()| check_frame(context, &method, name))
                .and_then(|()| check_run(context, &body, &method, name, &mut kept_bytes));
            problems.extend(checked.err());
        }
        body.methods.push(method);
    }
    let declared: HashSet<_> = declared_methods.iter().collect();
    for (index, method) in
        outline.methods.iter().enumerate().filter(|(it, _)| !declared.contains(it))
    {
        check_refused(&**front_end, index, method.member.name.text, context, problems);
    }
    problems.extend(cycles(context, &body.methods));
    Some(body)
}

/// Checks the body of a method whose declaration was refused.
pub fn check_refused(
    front_end: &dyn FrontEnd,
    index: usize,
    name: &str,
    context: Context,
    problems: &mut Vec<Problem>,
) {
    let (is_static, is_async) = (front_end.is_static(index), front_end.waits(index, context));
    let function = &Function {
        name: name.into(),
        cpp_name: Name::default(),
        id: Default::default(),
        params: Vec::new(),
        result: Type::Void,
        flags: FunctionFlags { is_static, is_async, overrides: true, ..Default::default() },
        access: Default::default(),
        since: 1,
        location: Default::default(),
        doc: String::new(),
    };
    front_end.refused_body(
        index,
        function,
        Context { function: Some(function), ..context },
        problems,
    );
}

/// One problem for each group of methods that call each other, at the group's first such call.
fn cycles(context: Context, methods: &[Method]) -> Vec<Problem> {
    let indices: HashMap<_, _> = methods.iter().map(|method| &method.name).zip(0..).collect();
    let (mut calls, mut successors) = (Vec::new(), vec![Vec::new(); methods.len()]);
    for (caller, method) in methods.iter().enumerate() {
        method.walk_expressions(&mut |expr| {
            if let ExprKind::Call(call) = &expr.kind
                && let Some(&callee) = own_callee(context, call).and_then(|name| indices.get(name))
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

/// The method of this object or class that a call holds its caller up for, if there is one.
fn own_callee<'a>(context: Context, call: &'a Call) -> Option<&'a Name> {
    match &call.callee {
        _ if call.callee.function(context.registry).flags.is_async && !call.waits => None,
        Callee::Method { object: Object::This, name, .. } => Some(name),
        Callee::Static { class, name } if *class == context.class.name => Some(name),
        _ => None,
    }
}

/// Refuses a method whose arrays and large records would take too much of the stack.
fn check_frame(context: Context, method: &Method, span: Span) -> Result<()> {
    let registry = context.registry;
    let size = |ty: &Type| if registry.is_large(ty) { registry.size_of(ty) } else { 0 };
    let mut bytes: usize = method.locals.iter().map(|local| size(&local.ty)).sum();
    method.walk_expressions(&mut |expr| {
        if !matches!(expr.kind, ExprKind::Read(_) | ExprKind::Constant(_)) {
            bytes += size(&expr.ty);
        }
    });
    if bytes <= MAX_FRAME_BYTES {
        return Ok(());
    }
    let message =
        format!("A method declares or computes at most {MAX_FRAME_BYTES} bytes of arrays");
    Err(Problem::new(span, message).hint("keep some in properties, and pass them as `Type[]`"))
}

/// Checks a method as its state machine, and adds what that keeps to the bytes of its class's runs.
fn check_run(
    context: Context,
    body: &ClassBody,
    method: &Method,
    span: Span,
    kept_bytes: &mut usize,
) -> Result<()> {
    if !context.is_async() {
        return Ok(());
    }
    let machine = StateMachine::new(context.registry, body, method, 0);
    check_words(context, &machine.method, span).map_err(|problem| {
        problem.hint("a local or a result that lasts past a wait counts for the whole method")
    })?;
    let sizes = machine.properties.iter().map(|kept| context.registry.size_of(&kept.ty));
    *kept_bytes += sizes.sum::<usize>();
    if *kept_bytes <= MAX_FRAME_BYTES {
        return Ok(());
    }
    let message =
        format!("The runs of a class keep at most {MAX_FRAME_BYTES} bytes while they wait");
    Err(Problem::new(span, message).hint("share some arrays as properties").once())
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
