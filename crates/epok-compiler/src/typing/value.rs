//! Values: the types that a profile admits, literals, and conversion to a wanted type.

use epok_ir::{Expr, ExprKind, value_of};
use epok_model::{Type, Value};

use super::{Given, Inferred, Literal, LiteralKind};
use crate::{Context, Number, Problem, Result, Span, Word};

impl Context<'_> {
    pub fn node(self, span: Span, ty: Type, kind: ExprKind) -> Expr {
        Expr { kind, ty, origin: self.source.origin(span) }
    }

    /// A value that `rule` says must be Bool.
    pub fn boolean(self, (given, span): Given, rule: &str) -> Result<Expr> {
        let (found, hint) = match given {
            Inferred::Number(..) => ("a number".to_owned(), "compare it"),
            inferred => match self.settle(inferred, span)? {
                value if matches!(value.ty, Type::Bool) => return Ok(value),
                Expr { ty: ty @ Type::Ref(_), .. } => (self.type_name(&ty), "use epok.is_valid"),
                value => (self.type_name(&value.ty), "compare it"),
            },
        };
        Err(Problem::new(span, format!("{rule}, not {found}"))
            .hint(format!("there is no truthiness; {hint}")))
    }

    /// Refuses a type whose values the profile cannot hold.
    pub fn admit(self, ty: &Type, span: Span) -> Result<()> {
        let (subject, instead) = match ty {
            Type::Void => {
                return Err(Problem::new(span, "This call returns no value")
                    .hint("make it a statement of its own"));
            }
            Type::Array(_, 0) => {
                return Err(Problem::new(span, "An array of any length is only a parameter").hint(
                    "index it or pass it on; one with a length, such as Int32[8], is a value",
                ));
            }
            Type::Array(..) => ("Whole arrays are", "use their elements"),
            Type::Vector2 | Type::Vector3 => {
                ("Whole vector values are", "use the .x, .y and .z components")
            }
            Type::Asset(_) | Type::Class(_) => (
                "Asset and class references as values are",
                "name the property as the operand of a builtin that takes it",
            ),
            Type::Record(_) => {
                ("Playback handles and other records are", "make the call a statement of its own")
            }
            _ => return Ok(()),
        };
        self.needs_profile_two(|| Problem::unsupported(span, subject, instead))
    }

    /// Gives a type to what has no context.
    pub fn settle(self, inferred: Inferred, span: Span) -> Result<Expr> {
        match inferred {
            Inferred::Typed(value) => Ok(value),
            Inferred::Number(written) if !written.is_integer => self.number(&written, &Type::Fixed),
            Inferred::Number(written) => {
                self.needs_profile_two(|| {
                    Problem::new(span, "An integer literal needs a contextual type")
                        .hint("write a decimal for Fixed, or combine it with a typed value")
                })?;
                self.number(&written, &Type::Int32)
            }
            Inferred::Text(text) => self.text(text, span),
            Inferred::List(items) => self.list(span, items, None),
            Inferred::Nil if self.is_profile_two() => {
                Err(Problem::new(span, "nil is only assigned or passed as a null reference")
                    .hint("test a reference with epok.is_valid"))
            }
            Inferred::Nil => Err(nil(span)),
        }
    }

    /// A value of type `ty`.
    pub fn coerce(self, inferred: Inferred, ty: &Type, span: Span) -> Result<Expr> {
        match (inferred, ty) {
            (Inferred::Number(written), _) if ty.is_number() => self.number(&written, ty),
            (Inferred::Number(written), Type::Enum(name)) if written.is_integer => {
                let number = self.number(&written, &Type::Int32)?.scalar().unwrap_or_default();
                self.numbered_variant(written.span, name, number as i32)
            }
            (Inferred::Number(..), _) => Err(self.mismatch(span, ty, "a number")),
            (Inferred::Nil, Type::Ref(_) | Type::Asset(_) | Type::Class(_)) => {
                self.needs_profile_two(|| nil(span))?;
                Ok(self.constant(span, ty.clone(), Value::Null))
            }
            (Inferred::Text(text), _) if ty.is_scene() => self.scene(Word { text, span }),
            (Inferred::Text(_), _) if *ty != Type::TEXT => Err(match self.is_profile_two() {
                true => self.mismatch(span, ty, "Text"),
                false => string_value(span),
            }),
            (inferred, _) => {
                let value = match (inferred, ty) {
                    (Inferred::List(items), Type::Array(element, _)) => {
                        self.list(span, items, Some(element))?
                    }
                    (inferred, _) => self.settle(inferred, span)?,
                };
                if value.ty == *ty {
                    Ok(value)
                } else if has_span(&value.ty, ty) {
                    Ok(self.span_of(span, value, ty))
                } else if self.is_subtype(&value.ty, ty) {
                    Ok(self.node(span, ty.clone(), ExprKind::Upcast(Box::new(value))))
                } else {
                    let problem = self.mismatch(span, ty, &self.type_name(&value.ty));
                    Err(self.hint_conversion(problem, &value.ty, ty))
                }
            }
        }
    }

    pub(crate) fn is_subtype(self, found: &Type, expected: &Type) -> bool {
        match (found, expected) {
            (Type::Ref(class), Type::Ref(base)) | (Type::Class(class), Type::Class(base)) => {
                self.descends(class, base)
            }
            (Type::Asset(_), Type::Asset(None)) => true,
            _ => false,
        }
    }

    fn mismatch(self, span: Span, expected: &Type, found: &str) -> Problem {
        Problem::new(span, format!("Expected {}, found {found}", self.type_name(expected)))
            .or_hint("no value changes its type by itself")
    }

    pub(super) fn hint_conversion(self, problem: Problem, from: &Type, to: &Type) -> Problem {
        match (from, to) {
            (Type::Int32, Type::Fixed) => problem.hint("convert the Int32 with epok.to_fixed"),
            (Type::Fixed, Type::Int32) => problem.hint("convert the Fixed with epok.to_int"),
            (Type::Ref(base), Type::Ref(class)) if self.descends(class, base) => {
                let class = epok_model::script_name(class);
                problem.hint(format!("narrow it with epok.cast(..., \"{class}\")"))
            }
            (_, &Type::TEXT) if from.is_number() => {
                problem.hint("join it to a text: `\"\" .. number`")
            }
            (&Type::TEXT, Type::Asset(Some(kind))) if self.is_profile_two() => {
                problem.hint(format!("name a file with `epok.AssetRef(\"{kind}\", path)`"))
            }
            (Type::Int32, Type::Enum(_)) if self.is_profile_two() => {
                problem.hint(format!("convert the Int32 with {to}(...)"))
            }
            (Type::Enum(_), _) if to.is_number() && self.is_profile_two() => problem
                .hint(format!("an enum is not a number; `epok.{to}(value)` gives its variant's")),
            _ if from.is_number() && to.is_number() && self.is_profile_two() => {
                problem.hint(format!("convert the {from} with epok.{to}"))
            }
            _ => problem,
        }
    }

    pub fn constant(self, span: Span, ty: Type, value: Value) -> Expr {
        self.node(span, ty, ExprKind::Constant(value))
    }

    pub fn int32(self, span: Span, value: u32) -> Expr {
        self.constant(span, Type::Int32, Value::Int32(value as i32))
    }

    /// Arithmetic on literals alone, carried out in type `ty`.
    pub(super) fn number(self, written: &Literal, ty: &Type) -> Result<Expr> {
        let span = written.span;
        match &written.kind {
            LiteralKind::Number(number) => {
                Ok(self.constant(span, ty.clone(), number_value(*number, ty, span)?))
            }
            LiteralKind::Negate(operand) => self.negate_typed(span, self.number(operand, ty)?),
            LiteralKind::Arithmetic(operator, at, operands) => {
                let (a, b) = (self.number(&operands[0], ty)?, self.number(&operands[1], ty)?);
                self.arithmetic_typed(*operator, *at, a, b)
            }
        }
    }
}

/// A literal as a number of type `ty`.
pub fn number_value(number: Number, ty: &Type, span: Span) -> Result<Value> {
    let (scalar, range) = match ty {
        Type::Fixed => (number.raw(), "-524288.0 to 524287.9998"),
        _ if !number.is_integer => {
            return Err(Problem::new(span, format!("Expected {ty}, found a decimal literal"))
                .hint("a decimal literal is Fixed; write an integer"));
        }
        Type::UInt32 => (number.units(), "0 to 4294967295"),
        _ => (number.units(), "-2147483648 to 2147483647"),
    };
    value_of(ty, scalar).ok_or_else(|| {
        Problem::new(span, format!("This literal is outside the range of {ty}"))
            .hint(format!("{ty} holds {range}"))
    })
}

/// Whether an array of type `found` can be passed as the span `expected`.
pub fn has_span(found: &Type, expected: &Type) -> bool {
    matches!((found, expected), (Type::Array(from, 1..), Type::Array(to, 0)) if from == to)
}

pub fn string_value(span: Span) -> Problem {
    Problem::unsupported(span, "String values are", "a string is only an operand of a builtin")
}

fn nil(span: Span) -> Problem {
    Problem::unsupported(span, "nil is", "test a reference with epok.is_valid")
}
