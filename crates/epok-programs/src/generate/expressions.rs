//! Expressions of a wanted type.

use super::Generator;
use crate::members::Ty;
use crate::tree::Operator::{
    self, Add, And, Divide, Equal, Greater, GreaterEqual, Less, LessEqual, Multiply, NotEqual, Or,
    Remainder, Subtract,
};
use crate::tree::{Builtin, Expr};
use Context::{Free, Typed};

/// Whether the surroundings give an expression its type, as an integer literal needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Context {
    Typed,
    Free,
}

impl Generator {
    pub fn expression(&mut self, ty: Ty, depth: usize, context: Context) -> Expr {
        if let Ty::Span(element) = ty {
            return self.span(element, depth);
        }
        if depth == 0 || self.random.percent(15) {
            return self.leaf(ty, depth, context);
        }
        let depth = depth - 1;
        if self.random.percent(18)
            && let Some(result) = self.call_result(ty, depth)
        {
            return result;
        }
        if let Some(query) = self.run_query(ty) {
            return query;
        }
        let is_extended = self.profile > 1;
        match (ty, self.random.below(10)) {
            (Ty::Ref, _) => self.leaf(ty, depth, context),
            _ if is_extended && self.random.percent(2) => self.stored(ty, depth),
            (Ty::Bool, _) => self.condition(depth),
            (Ty::Text, _) => self.text(depth),
            (Ty::Enum, 0..=5) => self.variant(depth),
            (Ty::Vector, 1..=3) | (Ty::Record(_) | Ty::Array(..), 0..=5) => {
                self.constructor(ty, context, |this, part, context| {
                    this.expression(part, depth, context)
                })
            }
            (Ty::Enum | Ty::Scene | Ty::Record(_) | Ty::Array(..), _) => {
                self.leaf(ty, depth, context)
            }
            (Ty::Int | Ty::Fixed | Ty::Vector, 0) => {
                Expr::Negate(Box::new(self.expression(ty, depth, context)))
            }
            (Ty::Vector, _) => self.vector_arithmetic(depth),
            (Ty::Int, 2) if is_extended => self.length(depth),
            (_, 1) if ty != Ty::UInt || is_extended => self.conversion(ty, depth),
            _ => {
                let last = if ty == Ty::Fixed && !is_extended { Multiply } else { Remainder };
                let operator = self.random.pick(&[Add, Add, Subtract, Multiply, Divide, last]);
                self.binary(operator, ty, depth, context)
            }
        }
    }

    /// A read that no compiler could take for a constant.
    pub fn variable(&mut self, ty: Ty) -> Expr {
        Expr::Read(self.place(ty, 0, true))
    }

    fn leaf(&mut self, ty: Ty, depth: usize, context: Context) -> Expr {
        let is_literal = self.random.percent(35);
        match ty {
            Ty::Ref if is_literal && context == Typed => match self.random.percent(65) {
                true => self.self_reference(),
                false => Expr::Literal(ty, 0),
            },
            Ty::Fixed if is_literal && context == Typed && self.random.percent(25) => {
                Expr::Units(self.random.scalar(ty) / 4096)
            }
            Ty::Bool | Ty::Fixed | Ty::Enum | Ty::Scene | Ty::Text if is_literal => {
                self.constant(ty)
            }
            Ty::Int | Ty::UInt if is_literal && context == Typed => {
                Expr::Literal(ty, self.random.scalar(ty))
            }
            _ => Expr::Read(self.place(ty, depth, false)),
        }
    }

    /// Either operand may be the one that gives the other its type.
    fn binary(&mut self, operator: Operator, ty: Ty, depth: usize, context: Context) -> Expr {
        // `nil` is never compared.
        let other = if ty == Ty::Ref { Free } else { Typed };
        let contexts = self.random.pick(&[[context, other], [context, other], [other, context]]);
        let [a, b] = contexts.map(|context| self.expression(ty, depth, context));
        Expr::binary(operator, a, b)
    }

    fn condition(&mut self, depth: usize) -> Expr {
        let (operators, ty): (&[Operator], _) = match self.random.below(12) {
            0 => return Expr::Not(Box::new(self.expression(Ty::Bool, depth, Typed))),
            1 if self.profile > 1 => {
                return Expr::Builtin(
                    Builtin::IsValid,
                    vec![self.expression(Ty::Ref, depth, Free)],
                );
            }
            2 if self.profile > 1 => {
                (&[Equal, NotEqual], self.random.pick(&[Ty::Ref, Ty::Enum, Ty::Scene]))
            }
            3..=6 => (&[And, Or], Ty::Bool),
            _ => match self.value_type() {
                Ty::Text => return self.text_comparison(depth),
                ty @ (Ty::Bool | Ty::Vector) => (&[Equal, NotEqual], ty),
                ty => (&[Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual], ty),
            },
        };
        let operator = self.random.pick(operators);
        self.binary(operator, ty, depth, Free)
    }

    fn conversion(&mut self, to: Ty, depth: usize) -> Expr {
        let types = [Ty::Int, Ty::Fixed, Ty::UInt, Ty::Enum].into_iter();
        let types = types.take(if self.profile > 1 { 4 } else { 2 });
        let from = self.random.pick(&types.filter(|&from| from != to).collect::<Vec<_>>());
        let mut value = self.expression(from, depth, Free);
        if to == Ty::UInt && from != Ty::Enum {
            // Around literals alone, `epok.UInt32` is a constructor and gives them their type.
            value = Expr::binary(Add, value, self.variable(from));
        }
        Expr::convert(from, to, value)
    }

    /// From -1, 0 or 1, of which the last is no variant's number.
    fn variant(&mut self, depth: usize) -> Expr {
        let any = Expr::binary(Add, self.variable(Ty::Int), self.expression(Ty::Int, depth, Typed));
        Expr::convert(Ty::Int, Ty::Enum, Expr::binary(Remainder, any, Expr::int(2)))
    }

    fn vector_arithmetic(&mut self, depth: usize) -> Expr {
        let operator = self.random.pick(&[Add, Subtract, Multiply, Divide]);
        let vector = self.expression(Ty::Vector, depth, Free);
        let other = match operator {
            Add | Subtract => self.expression(Ty::Vector, depth, Free),
            _ => self.expression(Ty::Fixed, depth, Typed),
        };
        match operator != Divide && self.random.percent(40) {
            true => Expr::binary(operator, other, vector),
            false => Expr::binary(operator, vector, other),
        }
    }
}
