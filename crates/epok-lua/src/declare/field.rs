//! Properties, constants and enums, which Lua writes alike: `<Class>.<name> = <value>`.

use epok_compiler::{Context, FieldKind, Problem, Result, Word};
use epok_model::{Type, Value};

use super::value::{Values, not_a_constructor, not_a_value, operand_of};
use crate::syntax::{Expr, ExprKind, is_name};

/// What a definition declares, and the part of it that is the value.
pub fn classify<'t, 'a>(definition: &'t Expr<'a>) -> (FieldKind<'a>, &'t Expr<'a>) {
    if matches!(&definition.kind, ExprKind::Table(entries) if entries.iter().any(|(key, _)| key.is_some()))
    {
        (FieldKind::Enum, definition)
    } else if let Some(value) = operand_of(definition, "Const") {
        let mut uses = Vec::new();
        add_names(value, &mut uses);
        (FieldKind::Constant(uses), value)
    } else {
        let hidden = operand_of(definition, "Hidden");
        (FieldKind::Property { editable: hidden.is_none() }, hidden.unwrap_or(definition))
    }
}

pub fn value(definition: &Expr, context: Context) -> Result<(Type, Value)> {
    let (kind, value) = classify(definition);
    if let FieldKind::Constant(_) = kind {
        context.needs_profile_two(|| not_a_constructor(definition.span, "epok::Const"))?;
    }
    Values(context).read(value)
}

pub fn variants<'a>(
    definition: &Expr,
    text: &'a str,
    context: Context,
) -> Result<Vec<(Word<'a>, i32)>> {
    context.needs_profile_two(|| not_a_value(definition.span))?;
    let ExprKind::Table(entries) = &definition.kind else {
        return Err(not_a_value(definition.span));
    };
    let mut variants = Vec::with_capacity(entries.len());
    for (key, number) in entries {
        let Some(span) = key.filter(|key| is_name(key.of(text))) else {
            let message = "Each variant of an enum is written `Name = number`";
            return Err(Problem::new(key.unwrap_or(number.span), message)
                .hint("as in { Idle = 0, Firing = 1 }"));
        };
        variants.push((Word { text: span.of(text), span }, Values(context).int32(number)?));
    }
    Ok(variants)
}

/// Adds each `Class.name` in a value.
fn add_names<'a>(value: &Expr<'a>, named: &mut Vec<(&'a str, &'a str)>) {
    match &value.bare().kind {
        ExprKind::Field(owner, name) => {
            if let ExprKind::Name(class) = owner.kind {
                named.push((class, name.text));
            }
        }
        ExprKind::Call(_, operands) => operands.iter().for_each(|each| add_names(each, named)),
        ExprKind::Table(items) => items.iter().for_each(|(_, item)| add_names(item, named)),
        _ => {}
    }
}
