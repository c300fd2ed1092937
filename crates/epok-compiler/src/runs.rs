//! Async methods: which they are, where a body may wait, and the properties that runs add.

use epok_ir::{ClassBody, Expr, ExprKind, Method, StateMachine, StatementKind};
use epok_model::{Function, Provider, Registry, Run, script_name};

use crate::context::Gaps;
use crate::{Context, Options, Problem, Result, Span, Unit};

/// Marks the methods that are async. One may be so because another is, so it takes some passes.
pub fn mark_async(units: &mut [Unit], registry: &mut Registry, gaps: &Gaps, options: Options) {
    loop {
        let mut found = Vec::new();
        for Unit { class, source, front_end, declared_methods, .. } in units.iter() {
            let Some(class) = class else { continue };
            let context = Context::new(registry, gaps, options, source, class);
            let methods = declared_methods.iter().zip(&context.class.functions).enumerate();
            let new = methods.filter(|(_, (method, function))| {
                !function.flags.is_async && front_end.waits(**method, context)
            });
            found.extend(new.map(|(index, _)| (class, index)));
        }
        if found.is_empty() {
            return;
        }
        for (class, index) in found {
            let class = registry.class_mut(class).expect("the first pass adds every class");
            class.functions[index].flags.is_async = true;
        }
    }
}

/// Checks that a method, whose name is at `span`, may be async or plain as it is.
pub fn check_declaration(context: Context, function: &Function, span: Span) -> Result<()> {
    let (name, flags) = (&function.name, function.flags);
    let refuse = |reason, hint| Err(Problem::new(span, format!("{name} {reason}")).hint(hint));
    let ancestors = context.registry.ancestry(&context.class.name).skip(1);
    let declarations = ancestors.filter(|_| flags.overrides).filter_map(|ancestor| {
        Some((ancestor, ancestor.functions.iter().find(|other| other.name == *name)?))
    });
    match declarations.last() {
        Some((owner, first)) if !owner.provider.is_script() => {
            let cannot_wait = name == "tick" || first.result != epok_model::Type::Void;
            if flags.is_async && cannot_wait {
                let hint = "wait in another method, which this one starts";
                return refuse("cannot be async: its caller cannot wait".to_owned(), hint);
            }
        }
        Some((owner, first)) if first.flags.is_async != flags.is_async => {
            let (owner, kind) = (script_name(&owner.name), ["not async", "async"]);
            let reason = format!("is {} in {owner}", kind[usize::from(first.flags.is_async)]);
            return refuse(
                reason,
                match context.class.provider {
                    Provider::Blueprint => {
                        "an override agrees with its parent: a graph's entry says `async = true`"
                    }
                    _ => "an override agrees with its parent: mark both `---@async`, or neither",
                },
            );
        }
        _ => {}
    }
    if flags.is_async && flags.is_static {
        let reason = "cannot be async: it has no object to keep its run".to_owned();
        return refuse(reason, "make it a method, with a colon");
    }
    if has_run(context.registry, &context.class.name, function)
        && function.params.iter().any(|param| param.ty.is_span())
    {
        let reason = "may outlive its caller's array".to_owned();
        return refuse(reason, "state the array's length, as in Int32[8], to take a copy");
    }
    Ok(())
}

/// The problems of the async calls that a body does not wait for.
pub fn check_calls(context: Context, method: &Method, problems: &mut Vec<Problem>) {
    let mut check = |expr: &Expr, is_statement: bool| {
        let ExprKind::Call(call) = &expr.kind else { return };
        let Function { name, flags, .. } = call.callee.function(context.registry);
        if call.waits || !flags.is_async || is_statement && !flags.pure {
            return;
        }
        let span = context.source.span(expr.origin);
        problems.push(if context.is_async() {
            Problem::new(span, "epok.start gives no result").hint("make it a statement of its own")
        } else {
            let what =
                if flags.pure { "wait".to_owned() } else { format!("wait for {name}'s result") };
            let problem =
                Problem::new(span, format!("{} is not async, so it cannot {what}", method.name));
            problem.once().hint(match method.name.as_str() {
                _ if context.class.provider == Provider::Blueprint => {
                    "wait in a graph that may be async, such as begin_play"
                }
                "tick" => "wait in a method marked `---@async`, such as begin_play",
                _ => "write `---@async` above it",
            })
        });
    };
    method.walk_statements(&mut |statement| {
        let is_evaluation = matches!(statement.kind, StatementKind::Evaluate(_));
        statement.operands(&mut |whole| {
            whole.walk(&mut |expr| check(expr, is_evaluation && std::ptr::eq(expr, whole)));
        });
    });
}

/// A plain override of an async event has a run too, since callers expect one.
pub fn has_run(registry: &Registry, class: &str, function: &Function) -> bool {
    let is_async = |other: &Function| other.name == function.name && other.flags.is_async;
    let mut functions = registry.ancestry(class).flat_map(|ancestor| &ancestor.functions);
    function.flags.is_async || function.flags.overrides && functions.any(is_async)
}

/// Adds each class's runs to it, with the properties that hold them.
pub fn add_to_classes(bodies: &[ClassBody], registry: &mut Registry) {
    for body in bodies {
        let functions = registry.class(&body.class).into_iter().flat_map(|class| &class.functions);
        let methods = body.methods.iter().zip(functions);
        let machines = methods.filter(|(_, function)| has_run(registry, &body.class, function));
        let machine = |(number, (method, _))| StateMachine::new(registry, body, method, number);
        for StateMachine { run, properties, .. } in
            machines.enumerate().map(machine).collect::<Vec<_>>()
        {
            registry.insert_record(Run::state_record());
            let class = registry.class_mut(&body.class).expect("a body belongs to a class");
            class.runs.push(run);
            class.properties.extend(properties);
        }
    }
}
