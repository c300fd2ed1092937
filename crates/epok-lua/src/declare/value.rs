//! The values that declarations hold: literals and constructors.

use epok_compiler::limits::MAX_DATA_BYTES;
use epok_compiler::{Context, Number, Problem, Result, Span, Word, number_value};
use epok_model::{AssetKey, AssetKind, Fixed, Named, Type, Value, engine, script_name};

use crate::syntax::{Expr, ExprKind, UnaryOperator};

/// Each constructor, as it is written.
const CONSTRUCTORS: [(&str, &str); 15] = [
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
            ExprKind::Table(items) if items.iter().all(|(key, _)| key.is_none()) => {
                self.list(expr.span, items.iter().map(|(_, item)| item).collect())
            }
            ExprKind::Field(owner, name) => self.named(expr.span, owner, *name),
            _ => Err(not_a_value(expr.span)),
        }
    }

    pub fn int32(self, expr: &Expr) -> Result<i32> {
        let value = self.typed(expr, &Type::Int32)?;
        Ok(epok_ir::scalar_of(&value).unwrap_or_default() as i32)
    }

    fn typed(self, expr: &Expr, expected: &Type) -> Result<Value> {
        if let Some(number) = signed_number(expr).filter(|_| expected.is_number()) {
            return number_value(number, expected, expr.span);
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

    /// `{a, b, c}`, whose type is that of the first element that is not an integer literal.
    fn list(self, span: Span, items: Vec<&Expr>) -> Result<(Type, Value)> {
        let decides = |item: &&&Expr| !signed_number(item).is_some_and(|number| number.is_integer);
        let Some(first) = items.iter().find(decides).or(items.first()) else {
            return Err(not_a_value(span));
        };
        self.0.needs_profile_two(|| not_a_value(span))?;
        let (element, first_value) = self.read(first)?;
        let ty = self.array_type(span, element.clone(), items.len())?;
        // Reading the first again would double the work at each level of nesting.
        let read = |item: &&Expr| {
            if item.span == first.span {
                Ok(first_value.clone())
            } else {
                self.typed(item, &element)
            }
        };
        Ok((ty, Value::List(items.iter().map(read).collect::<Result<_>>()?)))
    }

    fn array_type(self, span: Span, element: Type, length: usize) -> Result<Type> {
        let most = MAX_DATA_BYTES / self.0.registry.size_of(&element).max(1);
        if !(1..=most).contains(&length) {
            let element = self.0.type_name(&element);
            let message = format!("An array of {element} has from 1 to {most} elements");
            return Err(Problem::new(span, message).hint("change its length"));
        }
        Ok(Type::Array(Box::new(element), length as u32))
    }

    fn constructor(self, span: Span, callee: &Expr, operands: &[Expr]) -> Result<(Type, Value)> {
        let name = callee.qualified_name().ok_or_else(|| not_a_value(span))?;
        if let Some(record) = self.0.registry.record(&name).filter(|_| operands.is_empty()) {
            self.0.needs_profile_two(|| not_a_constructor(callee.span, &name))?;
            let ty = Type::Record(record.name.clone());
            return Ok((ty.clone(), self.0.registry.zero(&ty)));
        }
        let short = name.strip_prefix("epok::").ok_or_else(|| not_a_value(span).undeclared())?;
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
            ("AssetRef", [kind]) => {
                Ok((Type::Asset(Some(asset_kind(quoted(kind)?)?)), Value::Null))
            }
            ("AssetRef", [kind, path]) => {
                self.0.needs_profile_two(|| misused(span, short))?;
                let asset = AssetKey::new(asset_kind(quoted(kind)?)?, quoted(path)?.text);
                self.0.source.mention(path.span, Named::Asset(asset.path.clone()));
                Ok((Type::Asset(Some(asset.kind)), Value::Asset(asset)))
            }
            ("Array", [length, fill]) => {
                self.0.needs_profile_two(|| not_a_constructor(callee.span, &name))?;
                let (count, (element, fill)) = (self.int32(length)?.max(0), self.read(fill)?);
                let ty = self.array_type(length.span, element, count as usize)?;
                Ok((ty, Value::List(vec![fill; count as usize])))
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

pub fn asset_kind(written: Word) -> Result<AssetKind> {
    AssetKind::from_name(written.text).ok_or_else(|| {
        let kinds = AssetKind::ALL.map(|kind| kind.to_string());
        Problem::new(written.span, format!("Unknown asset kind {}", written.text))
            .suggest(written.text, &kinds)
            .hint(format!("the kinds are {}", kinds.join(", ")))
    })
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
