//! The typing rules, as methods of [`crate::Context`] that build typed expressions.

mod aggregate;
mod annotation;
mod argument;
mod call;
mod enumeration;
mod member;
mod operator;
mod text;
mod value;
mod waits;

use epok_ir::{Arithmetic, Expr};

pub use annotation::asset_kind;
pub use call::Callable;
pub use operator::convert;
pub use value::number_value;

use crate::{Number, Span};

/// What an expression is, before its context is considered.
pub enum Inferred<'t> {
    Typed(Expr),
    Number(Literal),
    Text(&'t str),
    /// `{a, b, c}`, whose context may give its elements their type.
    List(Vec<Given<'t>>),
    Nil,
}

/// An operand, and where it is written.
pub type Given<'t> = (Inferred<'t>, Span);

/// Arithmetic on literals alone, which has no type until its context gives it one.
pub struct Literal {
    kind: LiteralKind,
    span: Span,
    /// None of its numbers is a decimal.
    is_integer: bool,
}

enum LiteralKind {
    Number(Number),
    Negate(Box<Literal>),
    /// With the span of the operator.
    Arithmetic(Arithmetic, Span, Box<[Literal; 2]>),
}

impl Literal {
    /// One number, with its sign.
    pub fn new(number: Number, span: Span) -> Literal {
        Literal { kind: LiteralKind::Number(number), span, is_integer: number.is_integer }
    }

    fn exceeds_int32(&self) -> bool {
        matches!(self.kind, LiteralKind::Number(number) if number.units() > i32::MAX.into())
    }
}
