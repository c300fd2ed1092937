//! Unary and binary operators, folded where their operands are constant.

use epok_ir::{Arithmetic, Comparison, Expr, ExprKind, Origin, value_of};
use epok_model::{Type, Value};

use super::{Given, Inferred, Literal, LiteralKind};
use crate::{Context, Problem, Result, Span};

impl Context<'_> {
    pub fn not(self, span: Span, operand: Given) -> Result<Expr> {
        let value = self.boolean(operand, "`not` requires Bool")?;
        let exact = value.scalar().map(|truth| 1 - truth);
        Ok(fold(self.source.origin(span), Type::Bool, exact, ExprKind::Not(value.into())))
    }

    pub fn negate<'t>(self, span: Span, (operand, at): Given) -> Result<Inferred<'t>> {
        if let Inferred::Number(literal @ Literal { is_integer, .. }) = operand {
            let kind = LiteralKind::Negate(Box::new(literal));
            return Ok(Inferred::Number(Literal { kind, span, is_integer }));
        }
        self.negate_typed(span, self.settle(operand, at)?).map(Inferred::Typed)
    }

    /// `at` is the span of the operator.
    pub fn arithmetic<'t>(
        self,
        operator: Arithmetic,
        at: Span,
        a: Given,
        b: Given,
    ) -> Result<Inferred<'t>> {
        match (a, b) {
            ((Inferred::Number(a), first), (Inferred::Number(b), last)) => {
                let is_integer = a.is_integer && b.is_integer;
                let kind = LiteralKind::Arithmetic(operator, at, Box::new([a, b]));
                Ok(Inferred::Number(Literal { kind, span: first.to(last), is_integer }))
            }
            (a, b) => {
                let (a, b) = self.unify(at, a, b)?;
                self.arithmetic_typed(operator, at, a, b).map(Inferred::Typed)
            }
        }
    }

    pub(super) fn negate_typed(self, span: Span, value: Expr) -> Result<Expr> {
        if !matches!(value.ty, Type::Int32 | Type::Fixed | Type::Vector2 | Type::Vector3) {
            let found = self.type_name(&value.ty);
            return Err(Problem::new(
                span,
                format!("Unary - requires Int32 or Fixed, not {found}"),
            )
            .hint("subtract it from a signed value instead"));
        }
        let (ty, origin) = (value.ty.clone(), self.source.origin(span));
        let exact = value.scalar().map(|a| epok_ir::negate(&ty, a));
        Ok(fold(origin, ty, exact, ExprKind::Negate(Box::new(value))))
    }

    /// Types each literal operand by the other operand.
    fn unify(self, at: Span, (a, a_span): Given, (b, b_span): Given) -> Result<(Expr, Expr)> {
        match (a, b) {
            (Inferred::Number(a), b)
                if a.is_integer
                    && matches!(
                        b,
                        Inferred::Typed(_) | Inferred::Number(Literal { is_integer: false, .. })
                    ) =>
            {
                let b = self.settle(b, b_span)?;
                Ok((self.beside(at, &a, &b.ty)?, b))
            }
            (a, b) => {
                let a = self.settle(a, a_span)?;
                let b = match b {
                    Inferred::Number(b) => self.beside(at, &b, &a.ty)?,
                    name @ Inferred::Text(_) if a.ty.is_scene() => {
                        self.coerce(name, &a.ty, b_span)?
                    }
                    b => self.settle(b, b_span)?,
                };
                Ok((a, b))
            }
        }
    }

    /// A literal whose fellow operand has type `other`.
    fn beside(self, at: Span, written: &Literal, other: &Type) -> Result<Expr> {
        match other {
            _ if !written.is_integer => self.number(written, &Type::Fixed),
            Type::Int32 | Type::UInt32 | Type::Fixed => self.number(written, other),
            Type::Vector2 | Type::Vector3 => self.number(written, &Type::Fixed),
            Type::Enum(_) => {
                let number = self.number(written, &Type::Int32)?.scalar().unwrap_or_default();
                Ok(self.constant(written.span, other.clone(), Value::Enum(number as i32)))
            }
            _ => Err(self.different_types(at, other, &Type::Int32)),
        }
    }

    pub(super) fn arithmetic_typed(
        self,
        operator: Arithmetic,
        at: Span,
        a: Expr,
        b: Expr,
    ) -> Result<Expr> {
        use Arithmetic::{Add, Divide, Multiply, Remainder, Subtract};
        use Type::{Fixed, Int32, UInt32, Vector2, Vector3};
        let ty = match (&a.ty, operator, &b.ty) {
            (ty @ Fixed, Remainder, Fixed) => {
                self.needs_profile_two(|| {
                    Problem::unsupported(at, "% on Fixed is", "use it on integers")
                })?;
                ty
            }
            (ty @ Fixed, _, Fixed) | (ty @ Int32, _, Int32) | (ty @ UInt32, _, UInt32) => ty,
            (ty @ Vector2, Add | Subtract, Vector2) | (ty @ Vector3, Add | Subtract, Vector3) => ty,
            (ty @ (Vector2 | Vector3), Multiply | Divide, Fixed) => ty,
            (Fixed, Multiply, ty @ (Vector2 | Vector3)) => ty,
            (left @ Type::Enum(_), _, right) if left == right && self.is_profile_two() => {
                let hint =
                    format!("compute with its number, as in `{left}(epok.Int32(value) + 1)`");
                return Err(self.undefined(at, left).hint(hint));
            }
            (left, _, right) if left == right => return Err(self.undefined(at, left)),
            (left, _, right) => return Err(self.different_types(at, left, right)),
        };
        let exact = a.scalar().zip(b.scalar()).map(|(a, b)| operator.apply(ty, a, b));
        Ok(fold(a.origin, ty.clone(), exact, ExprKind::Arithmetic(operator, a.into(), b.into())))
    }

    pub fn comparison(self, comparison: Comparison, at: Span, a: Given, b: Given) -> Result<Expr> {
        let (a, b) = self.unify(at, a, b)?;
        match (&a.ty, &b.ty) {
            (Type::Ref(_), Type::Ref(_)) if !comparison.orders() => {
                let instead = "use epok.is_valid or epok.is_a";
                let problem = || Problem::unsupported(at, "Comparing references is", instead);
                self.needs_profile_two(problem)?;
            }
            (left, right) if left != right => return Err(self.different_types(at, left, right)),
            (Type::Int32 | Type::UInt32 | Type::Fixed | Type::Enum(_), _) => {}
            (Type::Bool | Type::Vector2 | Type::Vector3 | Type::Asset(_), _)
                if !comparison.orders() => {}
            (ty, _) => return Err(self.undefined(at, ty)),
        }
        let exact = a.scalar().zip(b.scalar()).map(|(a, b)| comparison.holds(a, b).into());
        Ok(fold(a.origin, Type::Bool, exact, ExprKind::Compare(comparison, a.into(), b.into())))
    }

    fn different_types(self, at: Span, left: &Type, right: &Type) -> Problem {
        let (a, b) = (self.type_name(left), self.type_name(right));
        let problem = Problem::new(at, "Binary inputs must have exactly the same type")
            .hint(format!("these are {a} and {b}"));
        match left {
            Type::Fixed => self.hint_conversion(problem, right, left),
            Type::Int32 if matches!(right, Type::Enum(_)) => {
                self.hint_conversion(problem, right, left)
            }
            _ => self.hint_conversion(problem, left, right),
        }
    }

    fn undefined(self, at: Span, ty: &Type) -> Problem {
        let hint = match ty {
            Type::Record(_) => "use its fields one by one",
            _ => "arithmetic and order are for numbers; `==` and `~=` compare most other values",
        };
        let (operator, ty) = (at.of(self.source.text), self.type_name(ty));
        Problem::new(at, format!("The {operator} operator does not apply to {ty}")).hint(hint)
    }
}

/// A number or an enum as a number of type `ty`.
pub fn convert(value: Expr, ty: Type) -> Expr {
    if value.ty == ty {
        return value;
    }
    let exact = value.scalar().map(|a| epok_ir::convert(&value.ty, &ty, a));
    fold(value.origin, ty, exact, ExprKind::Convert(Box::new(value)))
}

/// The constant `exact` if there is one, and otherwise the operation.
fn fold(origin: Origin, ty: Type, exact: Option<i64>, operation: ExprKind) -> Expr {
    let kind = exact.and_then(|scalar| value_of(&ty, scalar)).map_or(operation, ExprKind::Constant);
    Expr { kind, ty, origin }
}
