//! Method bodies to typed IR: Lua's syntax and scopes, over the core's typing rules.

mod access;
mod call;
mod expression;
mod habits;
mod loops;
mod operator;
mod scope;
mod statement;

pub mod fragment;

use epok_compiler::{Body, Context, Problem, Span};
use epok_ir::Local;
use epok_model::{Function, Type};

use crate::declare::{Declaration, FileScope};
use crate::syntax::FunctionBody;
use scope::Scope;

/// Checks a method that was declared as `function`.
pub fn body<'a>(
    written: &Declaration<'a, FunctionBody<'a>>,
    function: &'a Function,
    file: &'a FileScope<'a>,
    context: Context<'a>,
    problems: &mut Vec<Problem>,
) -> Body {
    let mut checker = Checker::new(file, context, function, Vec::new());
    let mut body = checker.method(written);
    if !checker.widen.is_empty() {
        checker = Checker::new(file, context, function, checker.widen);
        body = checker.method(written);
    }
    problems.append(&mut checker.problems);
    body
}

/// The mistakes in a method that do not depend on its parameters or its result.
pub fn refused_body<'a>(
    written: &FunctionBody<'a>,
    function: &'a Function,
    file: &'a FileScope<'a>,
    context: Context<'a>,
) -> Vec<Problem> {
    let mut widen = Vec::new();
    loop {
        let mut checker =
            Checker { knows_result: false, ..Checker::new(file, context, function, widen.clone()) };
        // It only declares them, as variables of no known type.
        let _ = checker.reject::<()>(&written.parameters, Problem::consequence());
        checker.block(&written.block);
        if !widen.is_empty() || checker.widen.is_empty() {
            return checker.problems;
        }
        widen = checker.widen;
    }
}

/// The state of checking one method.
struct Checker<'a> {
    file: &'a FileScope<'a>,
    context: Context<'a>,
    function: &'a Function,
    knows_result: bool,
    locals: Vec<Local>,
    scope: Scope<'a>,
    /// For each enclosing loop, whether a `break` leaves it.
    loops: Vec<bool>,
    /// The locals that start as one spawned class and later hold another. A second attempt gives
    /// them the type that a spawn has when its class is not considered.
    widen: Vec<Span>,
    problems: Vec<Problem>,
}

impl<'a> Checker<'a> {
    fn new(
        file: &'a FileScope<'a>,
        context: Context<'a>,
        function: &'a Function,
        widen: Vec<Span>,
    ) -> Self {
        Checker {
            file,
            context,
            function,
            knows_result: true,
            locals: Vec::new(),
            scope: Scope::default(),
            loops: Vec::new(),
            widen,
            problems: Vec::new(),
        }
    }

    fn method(&mut self, declared: &Declaration<'a, FunctionBody<'a>>) -> Body {
        let (function, written) = (self.function, &declared.definition);
        for (&name, param) in written.parameters.iter().zip(&function.params) {
            let declared = self.declare_assigned(name, param.ty.clone());
            self.problems.extend(declared.err());
        }
        if self.context.source.is_for_tools() {
            self.note_declarations(0);
            for line in declared.comments.tagged("param") {
                self.note_variable(line.rest.split(char::is_whitespace).0);
            }
        }
        let body = self.block(&written.block);
        if function.result != Type::Void && self.scope.flow.reachable && self.problems.is_empty() {
            let result = self.context.type_name(&function.result);
            let message =
                format!("{} can end without returning its {result} result", function.name);
            let problem = Problem::new(written.end, message).hint("end every path with `return`");
            self.problems.push(problem);
        }
        Body { locals: std::mem::take(&mut self.locals), block: body }
    }

    /// Whether `name` is the running object, which a local may hide like any other name.
    fn is_self(&self, expr: &crate::syntax::Expr) -> bool {
        expr.bare().is_name("self")
            && self.scope.find("self").is_none()
            && !self.function.flags.is_static
    }

    /// Whether this name is the script's own class.
    fn is_own_class(&self, name: &str) -> bool {
        self.context.class.name == name || self.file.local == Some(name)
    }
}
