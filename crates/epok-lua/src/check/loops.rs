//! Loops and `break`.

use epok_compiler::{Problem, Result, Span, Word};
use epok_ir::{Block, Expr, ExprKind, For, MAX_ITERATIONS, Statement, StatementKind};
use epok_model::{Type, Value, engine};

use super::Checker;
use super::scope::Flow;
use crate::syntax::{self, NumericFor};

const BOUNDED_FOR: &str = "use a constant-bounded numeric for";

impl<'a> Checker<'a> {
    pub(super) fn numeric_for(
        &mut self,
        span: Span,
        written: &NumericFor<'a>,
    ) -> Result<StatementKind> {
        let header = self.for_header(written);
        let (variable, body) = self.scoped(|checker| {
            let variable = checker.declare_assigned(written.variable, Type::Int32)?;
            Ok((variable, checker.loop_body(&written.body).0))
        })?;
        let (start, limit, step) = header?;
        let numeric = For { variable, start, limit, step, body };
        if let Some(count) = numeric.iterations().filter(|&count| count > MAX_ITERATIONS.into())
            && !numeric.body.iter().any(Statement::waits)
        {
            let message =
                format!("This loop makes {count} iterations; the limit is {MAX_ITERATIONS}");
            return Err(Problem::new(keyword(span, "for"), message));
        }
        Ok(StatementKind::For(Box::new(numeric)))
    }

    fn for_header(&mut self, written: &NumericFor<'a>) -> Result<(Expr, Expr, i32)> {
        let (start, limit) = (self.bound(&written.start)?, self.bound(&written.limit)?);
        let Some(step) = &written.step else { return Ok((start, limit, 1)) };
        match self.expect(step, &Type::Int32)?.kind {
            ExprKind::Constant(Value::Int32(step)) if step != 0 => Ok((start, limit, step)),
            _ => {
                Err(Problem::new(step.span, "A numeric for needs a constant step that is not zero")
                    .hint("write a literal, or leave the step out for 1"))
            }
        }
    }

    fn bound(&mut self, written: &syntax::Expr<'a>) -> Result<Expr> {
        let bound = self.expect(written, &Type::Int32)?;
        if bound.scalar().is_none() {
            self.context.needs_profile_two(|| {
                Problem::new(written.span, "A numeric for needs constant integer bounds")
                    .hint("loop to a constant, and test the variable with `if`")
            })?;
        }
        Ok(bound)
    }

    /// A body that may run no times at all, and whether a `break` leaves it.
    fn loop_body(&mut self, written: &[syntax::Statement<'a>]) -> (Block, bool) {
        let before = self.scope.flow;
        self.loops.push(false);
        let body = self.block(written);
        self.scope.flow = before;
        (body, self.loops.pop() == Some(true))
    }

    pub(super) fn while_loop(
        &mut self,
        span: Span,
        condition: &syntax::Expr<'a>,
        body: &[syntax::Statement<'a>],
    ) -> Result<StatementKind> {
        self.context.needs_profile_two(|| {
            Problem::unsupported(keyword(span, "while"), "while loops are", BOUNDED_FOR)
        })?;
        let condition = self.condition(condition);
        let (body, breaks) = self.loop_body(body);
        let condition = condition?;
        if condition.scalar() == Some(1) && !breaks {
            self.scope.flow = Flow::UNREACHABLE;
        }
        Ok(StatementKind::While { condition, body })
    }

    pub(super) fn repeat_loop(&self, span: Span) -> Problem {
        let instead = if self.context.is_profile_two() { "use while" } else { BOUNDED_FOR };
        Problem::unsupported(keyword(span, "repeat"), "repeat loops are", instead)
    }

    pub(super) fn break_loop(&mut self, span: Span) -> Result<StatementKind> {
        let Some(breaks) = self.loops.last_mut() else {
            return Err(Problem::new(span, "break is not inside a loop")
                .hint("leave a method with `return`"));
        };
        *breaks = true;
        let instead = "return, or guard the rest of the loop with if";
        self.context.needs_profile_two(|| Problem::unsupported(span, "break is", instead))?;
        self.scope.flow = Flow::UNREACHABLE;
        Ok(StatementKind::Break)
    }

    pub(super) fn generic_for(
        &mut self,
        span: Span,
        names: &[Word<'a>],
        values: &[syntax::Expr<'a>],
        body: &[syntax::Statement<'a>],
    ) -> Result<StatementKind> {
        let rejected =
            |instead| Problem::unsupported(keyword(span, "for"), "Generic for loops are", instead);
        let iterator = match values {
            [syntax::Expr { kind: syntax::ExprKind::Call(callee, operands), .. }] => {
                self.global_name(callee).map(|name| (name, &operands[..]))
            }
            _ => None,
        };
        match (iterator.as_ref().map(|(name, operands)| (name.as_str(), *operands)), names) {
            (Some(("epok::actors", [class])), &[actor]) => {
                self.context.needs_profile_two(|| rejected(BOUNDED_FOR))?;
                self.scoped(|checker| checker.each_actor(actor, class, body))
            }
            (Some(("epok::variants", [declared])), &[variant]) => {
                self.context.needs_profile_two(|| rejected(BOUNDED_FOR))?;
                self.scoped(|checker| checker.each_variant(variant, declared, body))
            }
            (Some(("ipairs", [array])), &[index, element]) if self.context.is_profile_two() => {
                self.scoped(|checker| checker.each_element(index, element, array, body))
            }
            (Some(("ipairs", [array])), [_, _]) => {
                Err(rejected(BOUNDED_FOR).hint_profile_two_given(self.still_array(array)))
            }
            _ if self.context.is_profile_two() => Err(rejected(
                "write `for i, item in ipairs(array)`, `for actor in epok.actors(\"Class\")` or \
                 `for variant in epok.variants(Enum)`",
            )),
            _ => Err(rejected(BOUNDED_FOR)),
        }
    }

    fn each_actor(
        &mut self,
        actor: Word<'a>,
        class: &syntax::Expr<'a>,
        body: &[syntax::Statement<'a>],
    ) -> Result<StatementKind> {
        let syntax::ExprKind::String(name) = &class.kind else {
            return Err(Problem::new(class.span, "Expected a class's name, in quotes")
                .hint("as in epok.actors(\"Enemy\")"));
        };
        let class = self.context.find_class(name, engine::ACTOR, class.span)?.name.clone();
        let variable = self.declare_assigned(actor, Type::Ref(class.clone()))?;
        Ok(StatementKind::ForEachActor { variable, class, body: self.loop_body(body).0 })
    }

    fn each_variant(
        &mut self,
        variant: Word<'a>,
        written: &syntax::Expr<'a>,
        body: &[syntax::Statement<'a>],
    ) -> Result<StatementKind> {
        let (context, span, name) = (self.context, written.span, self.global_name(written));
        let Some(declared) = name.as_deref().and_then(|name| context.enumeration(name)) else {
            return Err(match name {
                Some(name) if context.is_lost(&name) => Problem::consequence(),
                _ => Problem::new(span, "Expected an enum")
                    .undeclared()
                    .hint("as in epok.variants(epok.Button)"),
            });
        };
        // The variant hides its counter, which no body can then change.
        let variable = self.declare_assigned(variant, Type::Int32)?;
        let counter = context.read(span, Type::Int32, epok_ir::Root::Local(variable));
        let ([start, limit], item) = context.variants(span, declared, counter)?;
        let body = self.body_with(variant, item, body)?;
        Ok(StatementKind::For(Box::new(For { variable, start, limit, step: 1, body })))
    }

    /// A loop's body, which starts by declaring `name` as `item`.
    fn body_with(
        &mut self,
        name: Word<'a>,
        item: Expr,
        written: &[syntax::Statement<'a>],
    ) -> Result<Block> {
        let (origin, local) = (item.origin, self.declare_assigned(name, item.ty.clone())?);
        let (mut body, _) = self.loop_body(written);
        body.insert(0, Statement { kind: StatementKind::Declare(local, Some(item)), origin });
        Ok(body)
    }

    /// `for i = 1, #array do local element = array[i]`.
    fn each_element(
        &mut self,
        index: Word<'a>,
        element: Word<'a>,
        written: &syntax::Expr<'a>,
        body: &[syntax::Statement<'a>],
    ) -> Result<StatementKind> {
        let span = written.span;
        let (array, limit) = self.still_array(written)?;
        let variable = self.declare_assigned(index, Type::Int32)?;
        let counter = epok_ir::Place::whole(epok_ir::Root::Local(variable));
        let item = self.context.element(
            array,
            self.context.node(span, Type::Int32, ExprKind::Read(counter)),
            span,
        )?;
        self.context.admit(&item.ty, span)?;
        let (start, body) = (self.context.int32(span, 1), self.body_with(element, item, body)?);
        Ok(StatementKind::For(Box::new(For { variable, start, limit, step: 1, body })))
    }
}

/// The keyword that starts a statement, so that its whole first line is not underlined.
fn keyword(statement: Span, word: &str) -> Span {
    Span::new(statement.start(), statement.start() + word.len())
}
