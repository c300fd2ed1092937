//! Unary and binary operators.

use epok_compiler::{Inferred, Literal, Problem, Result, Span};
use epok_ir::{Expr, ExprKind};
use epok_model::Type;

use super::Checker;
use crate::syntax::{self, BinaryOperator, UnaryOperator};

impl<'a> Checker<'a> {
    pub(super) fn unary<'t>(
        &mut self,
        span: Span,
        operator: UnaryOperator,
        operand: &'t syntax::Expr<'a>,
    ) -> Result<Inferred<'t>> {
        let context = self.context;
        match (operator, &operand.kind) {
            // The sign counts as part of the literal, whose range includes the least Int32.
            (UnaryOperator::Negate, syntax::ExprKind::Number(number)) => {
                Ok(Inferred::Number(Literal::new(number.negated(), span)))
            }
            (UnaryOperator::Negate, _) => context.negate(span, self.given(operand)?),
            (UnaryOperator::Not, _) => context.not(span, self.given(operand)?).map(Inferred::Typed),
            (UnaryOperator::Length, _) if context.is_profile_two() => {
                let (_, length) = self.still_array(operand)?;
                Ok(Inferred::Typed(context.int32(span, length)))
            }
            (UnaryOperator::Length, _) => {
                let problem = Problem::unsupported(span, "The # operator is", "keep a count");
                Err(problem.hint_profile_two_given(self.still_array(operand)))
            }
            (UnaryOperator::BitwiseNot, _) => Err(self.bitwise(span)),
        }
    }

    pub(super) fn binary<'t>(
        &mut self,
        operator: BinaryOperator,
        at: Span,
        a: &'t syntax::Expr<'a>,
        b: &'t syntax::Expr<'a>,
    ) -> Result<Inferred<'t>> {
        let context = self.context;
        let value = match operator {
            BinaryOperator::Arithmetic(operator) => {
                return context.arithmetic(operator, at, self.given(a)?, self.given(b)?);
            }
            BinaryOperator::Compare(comparison) => {
                context.comparison(comparison, at, self.given(a)?, self.given(b)?)
            }
            BinaryOperator::And => self.logical(ExprKind::And, a, b),
            BinaryOperator::Or => self.logical(ExprKind::Or, a, b),
            rejected => Err(self.rejected_operator(rejected, at)),
        };
        value.map(Inferred::Typed)
    }

    fn rejected_operator(&self, operator: BinaryOperator, at: Span) -> Problem {
        let (subject, instead) = match operator {
            BinaryOperator::Concatenate if self.context.is_profile_two() => {
                ("The .. operator is", "pass the pieces of a message as separate arguments")
            }
            BinaryOperator::Concatenate => ("The .. operator is", "there is no string type"),
            BinaryOperator::Power => ("The ^ operator is", "multiply"),
            BinaryOperator::FloorDivide => {
                ("The // operator is", "use /, which truncates integers")
            }
            _ => return self.bitwise(at),
        };
        Problem::unsupported(at, subject, instead)
    }

    fn bitwise(&self, at: Span) -> Problem {
        let two = self.context.is_profile_two();
        let instead = if two { "use the bit functions of epok.math" } else { "use *, / and %" };
        Problem::unsupported(at, "Bitwise operators are", instead)
    }

    fn logical(
        &mut self,
        kind: fn(Box<Expr>, Box<Expr>) -> ExprKind,
        a: &syntax::Expr<'a>,
        b: &syntax::Expr<'a>,
    ) -> Result<Expr> {
        const RULE: &str = "The operands of `and` and `or` must be Bool";
        let (left, right) = (self.boolean(a, RULE)?, self.boolean(b, RULE)?);
        let origin = left.origin;
        Ok(Expr { kind: kind(Box::new(left), Box::new(right)), ty: Type::Bool, origin })
    }
}
