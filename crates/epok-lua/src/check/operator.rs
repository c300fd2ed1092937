//! Unary and binary operators.

use epok_compiler::{Context, Given, Inferred, Literal, Problem, Result, Span};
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
                context.length(span, self.access(operand)?, operand.span).map(Inferred::Typed)
            }
            (UnaryOperator::Length, _) => {
                let problem = Problem::unsupported(span, "The # operator is", "keep a count");
                let length =
                    self.access(operand).and_then(|whole| context.length(span, whole, span));
                Err(problem.hint_profile_two_given(length))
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
        let is_supported = match operator {
            BinaryOperator::And | BinaryOperator::Or => return self.logical(operator, a, b),
            BinaryOperator::Arithmetic(_) | BinaryOperator::Compare(_) => true,
            other => other == BinaryOperator::Concatenate && self.context.is_profile_two(),
        };
        if !is_supported {
            return Err(self.rejected_operator(operator, at));
        }
        // Chains recurse through here, so the rest is kept out of this frame.
        combine(self.context, operator, at, self.given(a)?, self.given(b)?)
    }

    fn rejected_operator(&self, operator: BinaryOperator, at: Span) -> Problem {
        let (subject, instead) = match operator {
            BinaryOperator::Concatenate => {
                let problem =
                    Problem::unsupported(at, "The .. operator is", "there is no string type");
                return problem.hint_profile_two();
            }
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

    fn logical<'t>(
        &mut self,
        operator: BinaryOperator,
        a: &syntax::Expr<'a>,
        b: &syntax::Expr<'a>,
    ) -> Result<Inferred<'t>> {
        const RULE: &str = "The operands of `and` and `or` must be Bool";
        let (left, right) = (self.boolean(a, RULE)?, self.boolean(b, RULE)?);
        let kind = if operator == BinaryOperator::And { ExprKind::And } else { ExprKind::Or };
        let origin = left.origin;
        Ok(Inferred::Typed(Expr {
            kind: kind(Box::new(left), Box::new(right)),
            ty: Type::Bool,
            origin,
        }))
    }
}

fn combine<'t>(
    context: Context,
    operator: BinaryOperator,
    at: Span,
    a: Given,
    b: Given,
) -> Result<Inferred<'t>> {
    match operator {
        BinaryOperator::Arithmetic(operator) => context.arithmetic(operator, at, a, b),
        BinaryOperator::Compare(comparison) => {
            context.comparison(comparison, at, a, b).map(Inferred::Typed)
        }
        _ => context.concatenate(a, b).map(Inferred::Typed),
    }
}
