//! The values that declarations hold: literals and constructors.

use epok_compiler::{
    Context, Given, Inferred, Literal, Number, Problem, Result, Scope, Span, Word, asset_kind,
    number_value,
};
use epok_model::{AssetKey, AssetKind, Fixed, Named, Type, Value, engine, script_name};

use super::field::{has_keys, record_fields};
use crate::syntax::{BinaryOperator, Expr, ExprKind, UnaryOperator};

/// Each constructor, as it is written.
const CONSTRUCTORS: [(&str, &str); 16] = [
    ("ActorRef", "epok.ActorRef() or epok.ActorRef(Class)"),
    ("Array", "epok.Array(length, value)"),
    ("AssetRef", "epok.AssetRef(\"Kind\")"),
    ("Bool", "epok.Bool(true)"),
    ("ClassRef", "epok.ClassRef(Base)"),
    ("ComponentRef", "epok.ComponentRef() or epok.ComponentRef(Class)"),
    ("Const", "epok.Const(value), around a whole value"),
    ("Enum", "epok.Enum(Type, \"Variant\")"),
    ("Fixed", "epok.Fixed(1.5)"),
    ("Hidden", "epok.Hidden(value), around a whole value"),
    ("Int32", "epok.Int32(-1)"),
    ("ObjectRef", "epok.ObjectRef() or epok.ObjectRef(Class)"),
    ("Record", "Class.Name = epok.Record({ field = default })"),
    ("UInt32", "epok.UInt32(1)"),
    ("Vector2", "epok.Vector2(x, y)"),
    ("Vector3", "epok.Vector3(x, y, z)"),
];

/// Reads values at file scope.
#[derive(Clone, Copy)]
pub struct Values<'a>(pub Context<'a>);

impl Values<'_> {
    pub fn read(self, expr: &Expr) -> Result<(Type, Value)> {
        if let Some(number) = signed_number(expr) {
            let ty = if number.is_integer { Type::Int32 } else { Type::Fixed };
            return number_value(number, &ty, expr.span).map(|value| (ty, value));
        }
        match &expr.bare().kind {
            ExprKind::Bool(value) => Ok((Type::Bool, Value::Bool(*value))),
            ExprKind::Call(callee, operands) => self.constructor(expr.span, callee, operands),
            ExprKind::Field(owner, name) if self.local(owner).is_none() => {
                self.named(expr.span, owner, *name)
            }
            _ => self.computed(expr, None),
        }
    }

    /// What only profile 2 has: a text, a list, a constant of the file, or operators on constants.
    fn computed(self, expr: &Expr, expected: Option<&Type>) -> Result<(Type, Value)> {
        let later = Values(self.0.in_profile_two());
        let value = later.given(expr).and_then(|(given, span)| match expected {
            Some(ty) => later.0.coerce(given, ty, span),
            None => later.0.settle(given, span),
        });
        let value = value.and_then(|value| later.constant(value, expr.span));
        if self.0.is_profile_two() {
            return value;
        }
        Err(not_a_value(expr.span).hint_profile_two_given(value))
    }

    fn given<'t>(self, expr: &'t Expr) -> Result<Given<'t>> {
        let (context, span) = (self.0, expr.span);
        if let Some(number) = signed_number(expr) {
            return Ok((Inferred::Number(Literal::new(number, span)), span));
        }
        let inferred = match &expr.bare().kind {
            ExprKind::String(text) => Inferred::Text(text),
            ExprKind::Table(items) if !has_keys(expr.bare()) && !items.is_empty() => {
                Inferred::List(
                    items.iter().map(|(_, item)| self.given(item)).collect::<Result<_>>()?,
                )
            }
            ExprKind::Unary(UnaryOperator::Negate, a) => context.negate(span, self.given(a)?)?,
            ExprKind::Binary(BinaryOperator::Arithmetic(operator), at, a, b) => {
                context.arithmetic(*operator, *at, self.given(a)?, self.given(b)?)?
            }
            ExprKind::Binary(BinaryOperator::Concatenate, _, a, b) => {
                Inferred::Typed(context.concatenate(self.given(a)?, self.given(b)?)?)
            }
            ExprKind::Unary(UnaryOperator::Length, a) => {
                let whole = context.settle(self.given(a)?.0, a.span)?;
                Inferred::Typed(context.length(span, whole, a.span)?)
            }
            ExprKind::Name(name) => Inferred::Typed(self.local(expr.bare()).ok_or_else(|| {
                match context.has_gap(&context.class.name, name) {
                    true => Problem::consequence(),
                    false => not_a_value(span),
                }
            })?),
            ExprKind::Field(owner, name) if self.local(owner).is_some() => {
                let whole = context.settle(self.given(owner)?.0, owner.span)?;
                Inferred::Typed(context.field(span, whole, *name)?)
            }
            ExprKind::Bool(_) | ExprKind::Call(..) | ExprKind::Field(..) => {
                let (ty, value) = self.read(expr)?;
                Inferred::Typed(context.constant(span, ty, value))
            }
            _ => return Err(not_a_value(span)),
        };
        Ok((inferred, span))
    }

    fn local(self, expr: &Expr) -> Option<epok_ir::Expr> {
        let ExprKind::Name(text) = expr.kind else { return None };
        self.0.local_constant(Word { text, span: expr.span })
    }

    fn constant(self, value: epok_ir::Expr, span: Span) -> Result<(Type, Value)> {
        let constant = self.0.constant_value(&value).ok_or_else(|| not_a_value(span))?;
        Ok((value.ty, constant))
    }

    /// A record or an enum, called with its parts.
    fn declared(self, span: Span, name: &str, operands: &[Expr]) -> Option<Result<epok_ir::Expr>> {
        let context = self.0;
        if let Some(record) = context.registry.record(name) {
            let fields = record_fields(span, operands, context.source.text).and_then(|fields| {
                fields.into_iter().map(|(name, value)| Ok((name, self.given(value)?))).collect()
            });
            return Some(fields.and_then(|fields| context.record(span, record, fields)));
        }
        let declared = context.registry.enumeration(name)?;
        let given = operands.iter().map(|operand| self.given(operand)).collect::<Result<_>>();
        Some(given.and_then(|given| context.to_variant(span, declared, given)))
    }

    pub fn int32(self, expr: &Expr) -> Result<i32> {
        let value = self.typed(expr, &Type::Int32)?;
        Ok(epok_ir::scalar_of(&value).unwrap_or_default() as i32)
    }

    fn typed(self, expr: &Expr, expected: &Type) -> Result<Value> {
        if let Some(number) = signed_number(expr).filter(|_| expected.is_number()) {
            return number_value(number, expected, expr.span);
        }
        if !matches!(expr.bare().kind, ExprKind::Bool(_) | ExprKind::Call(..) | ExprKind::Field(..))
            && signed_number(expr).is_none()
        {
            return self.computed(expr, Some(expected)).map(|(_, value)| value);
        }
        let (found, value) = self.read(expr)?;
        if found != *expected {
            let (expected, found) = (self.0.type_name(expected), self.0.type_name(&found));
            return Err(Problem::new(expr.span, format!("Expected {expected}, found {found}"))
                .hint(format!("write a value of type {expected}")));
        }
        Ok(value)
    }

    /// An enum's variant or a class's constant.
    fn named(self, span: Span, owner: &Expr, name: Word) -> Result<(Type, Value)> {
        let owner_span = owner.span;
        self.0.source.note_path(span);
        let owner = owner.qualified_name().ok_or_else(|| not_a_value(span))?;
        self.0.mention_path(&owner, owner_span);
        let value = if let Some(declared) = self.0.enumeration(&owner) {
            self.0.variant(declared, name)?
        } else if let Some((_, constant)) = self.0.find_constant(&owner, name.text) {
            (constant.ty.clone(), constant.value.clone())
        } else if self.0.is_lost(&format!("{owner}::{}", name.text)) {
            return Err(Problem::consequence());
        } else if self.0.is_profile_two() && self.0.registry.class(&owner).is_some() {
            let message = format!("{} has no constant {}", script_name(&owner), name.text);
            return Err(Problem::new(name.span, message)
                .hint("a constant is declared with epok.Const, and not in terms of itself"));
        } else {
            return Err(not_a_value(span).undeclared());
        };
        self.0.needs_profile_two(|| not_a_value(span))?;
        Ok(value)
    }

    pub fn constructor(
        self,
        span: Span,
        callee: &Expr,
        operands: &[Expr],
    ) -> Result<(Type, Value)> {
        let name = callee.qualified_name().ok_or_else(|| not_a_value(span))?;
        self.0.mention_path(&name, callee.span);
        if let Some(value) = Values(self.0.in_profile_two()).declared(span, &name, operands) {
            self.0.needs_profile_two(|| not_a_constructor(callee.span, &name))?;
            return self.constant(value?, span);
        }
        if self.0.is_lost(&name) {
            return Err(Problem::consequence());
        }
        let short = name.strip_prefix("epok::").ok_or_else(|| not_a_value(span).undeclared())?;
        if let ("AssetRef", [kind, ..]) = (short, operands) {
            self.0.source.note_whole(kind.span, || Scope::words(AssetKind::ALL));
        }
        let scalar = |ty: Type, operand| self.typed(operand, &ty).map(|value| (ty, value));
        let reference =
            |family| Ok((Type::Ref(self.class(operands.first(), family)?), Value::Null));
        match (short, operands) {
            ("Bool", [operand]) => scalar(Type::Bool, operand),
            ("Int32", [operand]) => scalar(Type::Int32, operand),
            ("UInt32", [operand]) => scalar(Type::UInt32, operand),
            ("Fixed", [operand]) => scalar(Type::Fixed, operand),
            ("Vector2", [x, y]) => Ok((Type::Vector2, Value::Vector2(self.vector([x, y])?))),
            ("Vector3", [x, y, z]) => Ok((Type::Vector3, Value::Vector3(self.vector([x, y, z])?))),
            ("Enum", [ty, variant]) => self.variant(ty, variant),
            ("ActorRef", [] | [_]) => reference(engine::ACTOR),
            ("ComponentRef", [] | [_]) => reference(engine::COMPONENT),
            ("ObjectRef", [] | [_]) => reference(engine::OBJECT),
            ("ClassRef", [base]) => {
                Ok((Type::Class(self.class(Some(base), engine::OBJECT)?), Value::Null))
            }
            ("ClassRef", [base, chosen]) => {
                self.0.needs_profile_two(|| misused(span, short))?;
                let base = self.class(Some(base), engine::OBJECT)?;
                Ok((Type::Class(base.clone()), Value::Class(self.class(Some(chosen), &base)?)))
            }
            ("AssetRef", [kind]) => {
                Ok((Type::Asset(Some(asset_kind(quoted(kind)?)?)), Value::Null))
            }
            ("AssetRef", [kind, path]) => {
                self.0.needs_profile_two(|| misused(span, short))?;
                let asset = AssetKey::new(asset_kind(quoted(kind)?)?, quoted(path)?.text);
                if asset.kind == AssetKind::Text {
                    return self.read(path);
                }
                self.0
                    .source
                    .note_whole(path.span, || Scope::Values(Type::Asset(Some(asset.kind))));
                self.0.source.mention(path.span, Named::Asset(asset.path.clone()));
                Ok((Type::Asset(Some(asset.kind)), Value::Asset(asset)))
            }
            ("Array", [length, fill]) => {
                self.0.needs_profile_two(|| not_a_constructor(callee.span, &name))?;
                self.constant(self.0.repeated(span, self.given(length)?, self.given(fill)?)?, span)
            }
            _ => Err(misused(callee.span, short)),
        }
    }

    fn vector<const N: usize>(self, operands: [&Expr; N]) -> Result<[Fixed; N]> {
        let mut components = [Fixed::ZERO; N];
        for (component, operand) in components.iter_mut().zip(operands) {
            if let Value::Fixed(value) = self.typed(operand, &Type::Fixed)? {
                *component = value;
            }
        }
        Ok(components)
    }

    fn variant(self, ty: &Expr, variant: &Expr) -> Result<(Type, Value)> {
        let name = unquoted(ty)?;
        self.0.mention_path(&name, ty.span);
        match self.0.enumeration(&name) {
            Some(declared) => self.0.variant(declared, quoted(variant)?),
            None if self.0.is_lost(&name) => Err(Problem::consequence()),
            None => Err(Problem::new(ty.span, format!("Unknown enum {}", script_name(&name)))
                .suggest_global(&name)),
        }
    }

    fn class(self, operand: Option<&Expr>, family: &str) -> Result<epok_model::Name> {
        let Some(operand) = operand else { return Ok(family.into()) };
        Ok(self.0.find_class(&unquoted(operand)?, family, operand.span)?.name.clone())
    }
}

/// The operand of `epok.<wrapper>(operand)`, if that is what `expr` is.
pub fn operand_of<'t, 'a>(expr: &'t Expr<'a>, wrapper: &str) -> Option<&'t Expr<'a>> {
    let ExprKind::Call(callee, operands) = &expr.kind else { return None };
    match (&callee.kind, &operands[..]) {
        (ExprKind::Field(space, name), [operand])
            if space.is_name("epok") && name.text == wrapper =>
        {
            Some(operand)
        }
        _ => None,
    }
}

pub fn not_a_value(span: Span) -> Problem {
    let message = "A property is a literal default or an epok value constructor such as \
        epok.UInt32(0) or epok.Vector3(0.0, 0.0, 0.0)";
    Problem::new(span, message).or_hint("compute anything else in `begin_play`")
}

pub fn not_a_constructor(span: Span, name: &str) -> Problem {
    Problem::new(span, format!("{} is not an epok value constructor", script_name(name)))
}

fn misused(span: Span, name: &str) -> Problem {
    match CONSTRUCTORS.iter().find(|(known, _)| *known == name) {
        Some((_, usage)) => {
            Problem::new(span, format!("epok.{name} has the wrong operands or place"))
                .hint(format!("it is written {usage}"))
        }
        None => not_a_constructor(span, &format!("epok::{name}"))
            .suggest(name, CONSTRUCTORS.map(|(known, _)| known)),
    }
}

fn signed_number(expr: &Expr) -> Option<Number> {
    match &expr.bare().kind {
        ExprKind::Number(number) => Some(*number),
        ExprKind::Unary(UnaryOperator::Negate, operand) => match operand.kind {
            ExprKind::Number(number) => Some(number.negated()),
            _ => None,
        },
        _ => None,
    }
}

fn quoted<'t>(operand: &'t Expr) -> Result<Word<'t>> {
    match &operand.kind {
        ExprKind::String(text) => Ok(Word { text, span: operand.span }),
        _ => Err(Problem::new(operand.span, "Asset kinds and enum variants are quoted strings")
            .hint("put it in double quotes")),
    }
}

fn unquoted(operand: &Expr) -> Result<String> {
    operand.qualified_name().ok_or_else(|| {
        Problem::new(operand.span, "Class and enum operands are written unquoted, as a parent is")
            .hint("remove the quotes")
    })
}
