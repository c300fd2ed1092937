//! Enums from numbers, their variants in order, and scenes, which are one enum.

use epok_ir::{Expr, ExprKind, Operation};
use epok_model::{Enum, Named, Operand, Type, Value, engine};

use super::{Given, Inferred, convert};
use crate::{Context, Problem, Result, Scope, Span, Word};

impl Context<'_> {
    /// `Enum(number)`. A scene is made from its name instead, or from nothing.
    pub fn to_variant(self, span: Span, declared: &Enum, mut given: Vec<Given>) -> Result<Expr> {
        let (ty, count) = (Type::Enum(declared.name.clone()), given.len());
        match given.pop() {
            None if ty.is_scene() => Ok(self.constant(span, ty, Value::Enum(0))),
            Some((Inferred::Typed(number), at))
                if count == 1 && matches!(number.ty, Type::Int32 | Type::UInt32) =>
            {
                let number = convert(number, Type::Int32);
                Ok(match number.scalar() {
                    Some(known) => self.numbered_variant(at, &declared.name, known as i32)?,
                    None => {
                        self.node(span, ty, ExprKind::Runtime(Operation::Variant, vec![number]))
                    }
                })
            }
            Some((value, at)) if count == 1 => self.coerce(value, &ty, at),
            _ => Err(Problem::new(span, format!("{ty} takes 1 argument(s), not {count}"))
                .hint("give it the number of a variant")),
        }
    }

    /// For a loop over an enum's distinct variants, in the order of their declarations: the bounds
    /// of its `counter`, and the variant that this stands for.
    pub fn variants(self, span: Span, declared: &Enum, counter: Expr) -> Result<([Expr; 2], Expr)> {
        let ty = Type::Enum(declared.name.clone());
        let mut numbers = Vec::new();
        for variant in declared.variants.iter().skip(usize::from(ty.is_scene())) {
            if !numbers.contains(&variant.value) {
                numbers.push(variant.value);
            }
        }
        let bound = |number| self.constant(span, Type::Int32, Value::Int32(number));
        if let (Some(&first), Some(&last)) = (numbers.first(), numbers.last())
            && numbers.iter().copied().eq(first..=last)
        {
            let variant = self.node(span, ty, ExprKind::Upcast(Box::new(counter)));
            return Ok(([first, last].map(bound), variant));
        }
        let all = self.array_type(span, ty, numbers.len())?;
        let bounds = [1, numbers.len() as i32].map(bound);
        let all =
            self.constant(span, all, Value::List(numbers.into_iter().map(Value::Enum).collect()));
        Ok((bounds, self.element(all, counter, span)?))
    }

    /// The variant of the enum `name` that has this number.
    pub(super) fn numbered_variant(self, span: Span, name: &str, number: i32) -> Result<Expr> {
        let (declared, ty) = (self.registry.enumeration(name), Type::Enum(name.into()));
        if declared.and_then(|declared| declared.variant_name(number)).is_none() {
            return Err(Problem::new(span, format!("{ty} has no variant numbered {number}"))
                .hint("write the number that a variant is declared with"));
        }
        Ok(self.constant(span, ty, Value::Enum(number)))
    }

    /// A scene as a value. The empty name is no scene.
    pub(super) fn scene(self, name: Word) -> Result<Expr> {
        let number = if name.text.is_empty() { 0 } else { self.scene_index(name)? + 1 };
        Ok(self.constant(
            name.span,
            Type::Enum(engine::SCENE_REF.into()),
            Value::Enum(number as i32),
        ))
    }

    pub(super) fn scene_index(self, Word { text, span }: Word) -> Result<u32> {
        self.source.note_whole(span, || Scope::Values(Type::Operand(Operand::SceneName)));
        let index = self.scenes.iter().position(|scene| scene == text).ok_or_else(|| {
            Problem::new(span, format!("Unknown scene {text}")).suggest(text, self.scenes)
        })?;
        self.source.mention(span, Named::Scene(text.to_owned()));
        Ok(index as u32)
    }
}
