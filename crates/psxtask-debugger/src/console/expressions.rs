//! Expressions, by the definitions of `epok-ir`.

use anyhow::{Context, Result, bail, ensure};
use epok_ir::{Comparison, Expr, ExprKind, Object, Operation, convert, negate, scalar_of};
use epok_model::{AssetKey, AssetKind, Type, Value};
use serde_json::Value as Json;

use super::interpreter::{Interpreter, Storage};
use crate::variables::word;

impl Interpreter<'_> {
    pub(super) fn value(&mut self, expr: &Expr) -> Result<Vec<u8>> {
        let (registry, ty) = (self.registry, &expr.ty);
        let number = |scalar: i64| scalar.to_le_bytes()[..registry.size_of(ty)].to_vec();
        let axes = |scalars: Vec<i64>| {
            scalars.into_iter().flat_map(|it| (it as i32).to_le_bytes()).collect()
        };
        Ok(match &expr.kind {
            ExprKind::Constant(value) => self.constant(ty, value)?,
            ExprKind::Read(place) => {
                let (storage, _) = self.locate(place)?;
                self.load(storage, ty)?
            }
            ExprKind::This => number(self.handle(&Object::This, None)?.into()),
            ExprKind::Component { object, class, name } => {
                let members = registry.component_members(class);
                let index = members.iter().position(|(_, member)| member.name == *name);
                number(self.handle(object, index)?.into())
            }
            ExprKind::Not(a) => number((!self.holds(a)?).into()),
            ExprKind::And(a, b) => number((self.holds(a)? && self.holds(b)?).into()),
            ExprKind::Or(a, b) => number((self.holds(a)? || self.holds(b)?).into()),
            ExprKind::Negate(a) => {
                axes(self.scalars(a)?.into_iter().map(|a| negate(ty, a)).collect())
            }
            ExprKind::Arithmetic(operator, a, b) => {
                let (a, b) = (self.scalars(a)?, self.scalars(b)?);
                let each = if ty.is_number() { ty } else { &Type::Fixed };
                // A vector's factor or divisor applies to each component.
                let apply = |at: usize| operator.apply(each, a[at % a.len()], b[at % b.len()]);
                axes((0..a.len().max(b.len())).map(apply).collect())
            }
            ExprKind::Compare(comparison, a, b) if comparison.orders() => {
                number(comparison.holds(self.scalar(a)?, self.scalar(b)?).into())
            }
            ExprKind::Compare(comparison, a, b) => number(
                ((self.bits(a)? == self.bits(b)?) == (*comparison == Comparison::Equal)).into(),
            ),
            ExprKind::Convert(a) => number(convert(&a.ty, ty, self.scalar(a)?)),
            ExprKind::Upcast(a) => number(word(&self.value(a)?).into()),
            ExprKind::Vector(all) => {
                axes(all.iter().map(|axis| self.scalar(axis)).collect::<Result<_>>()?)
            }
            ExprKind::Aggregate(parts) => {
                let (layout, mut bytes) = (registry.parts(ty), vec![0; registry.size_of(ty)]);
                for (index, part) in parts {
                    let part = self.value(part)?;
                    bytes[layout[*index].0..][..part.len()].copy_from_slice(&part);
                }
                bytes
            }
            ExprKind::Repeat(element) => self.value(element)?.repeat(registry.parts(ty).len()),
            ExprKind::Span(place) => {
                let (Storage::Console(address), Type::Array(_, length)) = self.locate(place)?
                else {
                    bail!("the console can pass only an array that the game has");
                };
                [address, length].map(u32::to_le_bytes).concat()
            }
            ExprKind::Runtime(operation, operands) => {
                number(self.operation(ty, operation, operands)?)
            }
            ExprKind::Call(call) => {
                let function = call.callee.function(registry);
                ensure!(!function.flags.is_async, "the console cannot wait for {}", function.name);
                self.call(call, ty)?
            }
            ExprKind::Guarded(..) | ExprKind::Let(..) => unreachable!("only lowering makes these"),
        })
    }

    /// Evaluates an expression for its effects.
    pub(super) fn perform(&mut self, expr: &Expr) -> Result<()> {
        match &expr.kind {
            ExprKind::Call(call) => self.call(call, &expr.ty).map(drop),
            _ => self.value(expr).map(drop),
        }
    }

    pub(super) fn scalar(&mut self, expr: &Expr) -> Result<i64> {
        self.scalars(expr)?.first().copied().context("expected a number")
    }

    pub(super) fn constant(&mut self, ty: &Type, value: &Value) -> Result<Vec<u8>> {
        match value {
            Value::Asset(text) if text.kind == AssetKind::Text => _ = self.new_text(&text.path),
            Value::Asset(asset) => {
                let is_there = self.debugger.symbols.description.assets.contains(asset);
                ensure!(
                    is_there,
                    "nothing in the game names {}, so the build lacks it",
                    asset.path
                );
            }
            Value::List(items) => {
                for ((_, ty), item) in self.registry.parts(ty).into_iter().zip(items) {
                    self.constant(ty, item)?;
                }
            }
            _ => {}
        }
        Ok(self.registry.encode(ty, value))
    }

    /// Remembers every string in a value as a text.
    pub fn learn_texts(&mut self, value: &Json) {
        match value {
            Json::String(chars) => _ = self.new_text(chars),
            Json::Array(items) => items.iter().for_each(|item| self.learn_texts(item)),
            Json::Object(fields) => fields.values().for_each(|field| self.learn_texts(field)),
            _ => {}
        }
    }

    /// A value as a text or a message has it.
    pub(super) fn printed(&mut self, expr: &Expr) -> Result<String> {
        let (bytes, state) = (self.value(expr)?, self.debugger.shared_state()?);
        Ok(match expr.ty {
            Type::TEXT => self.debugger.text(&state, word(&bytes)),
            _ => self.debugger.spell(&state, &expr.ty, &bytes),
        })
    }

    /// The id of a text, which the game gets only if it is given the text.
    fn new_text(&mut self, chars: &str) -> u32 {
        if chars.is_empty() {
            return 0;
        }
        let id = AssetKey::new(AssetKind::Text, chars).id().0;
        self.debugger.texts.insert(id, chars.to_owned());
        id
    }

    fn operation(&mut self, ty: &Type, operation: &Operation, operands: &[Expr]) -> Result<i64> {
        let mut printed =
            || operands.iter().map(|part| self.printed(part)).collect::<Result<String>>();
        Ok(match (operation, operands) {
            (Operation::Concatenate, _) => {
                let chars = printed()?;
                self.new_text(&chars).into()
            }
            (Operation::Length, [span]) if span.ty.is_span() => {
                word(&self.value(span)?[4..]).into()
            }
            (Operation::Length, _) => printed()?.chars().count() as i64,
            (Operation::Variant, [number]) => {
                let (number, Type::Enum(name)) = (self.scalar(number)?, ty) else {
                    unreachable!("it is checked")
                };
                let variant =
                    self.registry.enumeration(name).and_then(|it| it.variant_name(number as i32));
                variant.map(|_| number).with_context(|| format!("{ty} has no variant {number}"))?
            }
            (Operation::Fail, []) => bail!("assertion failed"),
            (Operation::Fail, _) => bail!("assertion failed: {}", printed()?),
            _ => unreachable!("only lowering makes the rest"),
        })
    }

    /// The handle of an object, or of its component with this index. Members come first.
    fn handle(&mut self, object: &Object, component: Option<usize>) -> Result<u32> {
        let (address, state) = (self.object(object)?, self.debugger.shared_state()?);
        let found = match component {
            None => state.objects().find(|object| object.address() == address),
            Some(index) => {
                let actor = state.actors.iter().find(|actor| actor.object.address() == address);
                actor.and_then(|actor| actor.components.get(index))
            }
        };
        Ok(found.context("this object is not in play")?.handle())
    }

    /// A value without its padding, and with references as their numbers.
    fn bits(&mut self, expr: &Expr) -> Result<Value> {
        let bytes = self.value(expr)?;
        Ok(self.registry.decode(&expr.ty, &bytes, &|_, word| Value::UInt32(word)))
    }

    /// A vector's components, or one scalar.
    fn scalars(&mut self, expr: &Expr) -> Result<Vec<i64>> {
        Ok(match self.bits(expr)? {
            Value::Vector2(axes) => axes.map(|axis| axis.0.into()).into(),
            Value::Vector3(axes) => axes.map(|axis| axis.0.into()).into(),
            value => scalar_of(&value).into_iter().collect(),
        })
    }
}
