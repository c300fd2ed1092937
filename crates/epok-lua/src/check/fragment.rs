//! An expression or some statements that are in no file, as a debugger's console takes them.

use epok_compiler::{Context, Options, Problem, Result, Source, Span, Word, diagnostics};
use epok_ir::{Block, Expr, ExprKind, Local, Statement, StatementKind};
use epok_model::{Access, Class, Diagnostic, Function, FunctionFlags, Profile, Registry, Type};

use super::Checker;
use crate::declare::FileScope;
use crate::syntax::{self, ExprKind as Written};

/// What a fragment can name.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub registry: &'a Registry,
    /// The names of the scenes, in the order of their indices.
    pub scenes: &'a [String],
    /// It is checked as a body of this class.
    pub class: &'a Class,
    pub has_self: bool,
    /// A later one hides an earlier one of its name.
    pub variables: &'a [Local],
}

/// A checked fragment, in the latest profile.
#[derive(Debug)]
pub struct Fragment {
    /// The variables around it, then its own.
    pub locals: Vec<Local>,
    pub body: Block,
    /// What it gives, if it is an expression.
    pub value: Option<Expr>,
}

impl Fragment {
    /// Checks an expression or else statements, or with `expected`, an expression of that type.
    pub fn check(
        text: &str,
        around: Surroundings,
        expected: Option<&Type>,
    ) -> std::result::Result<Fragment, Diagnostic> {
        let returned = format!("return {text}");
        let is_expression = expected.is_some() || syntax::parse(&returned).is_ok();
        let source = Source::new("console", if is_expression { &returned } else { text });
        let options =
            Options { profile: Profile::Two, scenes: around.scenes, ..Options::default() };
        let (function, file) = (function(around.has_self), FileScope::default());
        let mut context = Context::finished(around.registry, options, &source, around.class);
        context.function = Some(&function);

        let mut checker = Checker::new(&file, context, &function, Vec::new());
        let checked = checker.fragment(source.text, around.variables, expected);
        let mut problems = checker.problems;
        let fragment = checked.map_err(|problem| problems.push(problem));
        let first =
            diagnostics(around.registry, &source, problems).into_iter().find(Diagnostic::is_error);
        match (first, fragment) {
            (None, Ok(fragment)) => Ok(fragment),
            (Some(error), _) => Err(error),
            (None, Err(())) => Err(Diagnostic::error(source.location(Span::default()), "Not Lua")),
        }
    }
}

impl<'a> Checker<'a> {
    fn fragment(
        &mut self,
        text: &'a str,
        variables: &'a [Local],
        expected: Option<&Type>,
    ) -> Result<Fragment> {
        for Local { name, ty } in variables {
            self.declare_assigned(Word { text: name, span: Span::default() }, ty.clone())?;
        }
        let (written, mut body, mut value) = (syntax::parse(text)?.block, Block::new(), None);
        let returned = match &written[..] {
            [syntax::Statement { kind: syntax::StatementKind::Return(values), .. }] => &values[..],
            _ => &[],
        };
        match (returned, expected) {
            ([only], Some(ty)) => value = Some(self.expect(only, ty)?),
            ([call], None) if matches!(call.kind, Written::Call(..) | Written::MethodCall(..)) => {
                match self.call_statement(call)? {
                    StatementKind::Evaluate(result) if self.has_result(&result) => {
                        value = Some(result)
                    }
                    kind => {
                        body.push(Statement { kind, origin: self.context.source.origin(call.span) })
                    }
                }
            }
            ([only], None) => value = Some(self.value(only)?),
            ([], None) => body = self.block(&written),
            _ => return Err(Problem::new(Span::default(), "Expected one value")),
        }
        Ok(Fragment { locals: std::mem::take(&mut self.locals), body, value })
    }

    /// A call of an async method only starts it.
    fn has_result(&self, expr: &Expr) -> bool {
        let only_starts = matches!(&expr.kind, ExprKind::Call(call)
            if call.callee.function(self.context.registry).flags.is_async);
        expr.ty != Type::Void && !only_starts
    }
}

fn function(has_self: bool) -> Function {
    Function {
        name: "The console".into(),
        cpp_name: Default::default(),
        id: Default::default(),
        params: Vec::new(),
        result: Type::Void,
        flags: FunctionFlags { is_static: !has_self, ..FunctionFlags::default() },
        access: Access::Public,
        since: 1,
        location: Default::default(),
        doc: String::new(),
    }
}
