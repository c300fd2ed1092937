//! Properties, constants, enums and records, which Lua writes alike: `<Class>.<name> = <value>`.

use epok_compiler::{Context, FieldKind, Problem, Result, Span, Word};
use epok_model::{Type, Value};

use super::file_scope::{Declaration, second_local};
use super::value::{Values, not_a_constructor, not_a_value, operand_of};
use crate::syntax::{Expr, ExprKind, is_name};

type Field<'a> = Declaration<'a, Expr<'a>>;

/// What a field declares, and the part of its definition that is the value.
pub fn classify<'t, 'a>(field: &'t Field<'a>) -> (FieldKind<'a>, &'t Expr<'a>) {
    let (definition, constant) = (&field.definition, operand_of(&field.definition, "Const"));
    let uses = |value| {
        let mut uses = Vec::new();
        add_names(value, &mut uses);
        uses
    };
    if field.unbound.is_some() {
        (FieldKind::LocalConstant(uses(definition)), constant.unwrap_or(definition))
    } else if has_keys(definition) {
        (FieldKind::Enum, definition)
    } else if let Some(value) = constant {
        (FieldKind::Constant(uses(value)), value)
    } else if let Some(fields) = operand_of(definition, "Record") {
        (FieldKind::Record(uses(fields)), fields)
    } else {
        let hidden = operand_of(definition, "Hidden");
        (FieldKind::Property { editable: hidden.is_none() }, hidden.unwrap_or(definition))
    }
}

pub fn value(field: &Field, context: Context) -> Result<(Type, Value)> {
    let (kind, value) = classify(field);
    if let Some(statement) = field.unbound {
        let read = Values(context.in_profile_two()).read(value);
        if !context.is_profile_two() {
            return Err(second_local(statement).hint_profile_two_given(read));
        }
        if has_keys(value) || operand_of(value, "Record").is_some() {
            let member = format!("{}.{}", context.class.name, field.name.text);
            return Err(Problem::new(statement, "An enum or a record belongs to its class")
                .hint(format!("declare it as `{member} = ...`")));
        }
        return read;
    }
    if let FieldKind::Constant(_) = kind {
        context.needs_profile_two(|| not_a_constructor(field.definition.span, "epok::Const"))?;
    }
    Values(context).read(value)
}

pub fn record<'a>(
    field: &Field,
    text: &'a str,
    context: Context,
) -> Result<Vec<(Word<'a>, Type, Value)>> {
    context.needs_profile_two(|| not_a_constructor(field.definition.span, "epok::Record"))?;
    let read = |(name, value)| Values(context).read(value).map(|(ty, value)| (name, ty, value));
    named_entries(classify(field).1, text)?.into_iter().map(read).collect()
}

/// The fields that a call of a record gives: none, or those of one table.
pub fn record_fields<'t, 'e, 'a>(
    call: Span,
    operands: &'t [Expr<'e>],
    text: &'a str,
) -> Result<Vec<(Word<'a>, &'t Expr<'e>)>> {
    match operands {
        [] => Ok(Vec::new()),
        [table] => named_entries(table, text),
        _ => Err(Problem::new(call, "A record is made from one table of its fields")
            .hint("as in ({ name = \"Herb\", count = 2 })")),
    }
}

/// The entries of `{ name = value, ... }`.
fn named_entries<'t, 'e, 'a>(
    table: &'t Expr<'e>,
    text: &'a str,
) -> Result<Vec<(Word<'a>, &'t Expr<'e>)>> {
    let problem = |span| {
        Problem::new(span, "Each field of a record is written `name = value`")
            .hint("as in ({ name = \"Herb\", count = 2 })")
    };
    let ExprKind::Table(entries) = &table.kind else { return Err(problem(table.span)) };
    let entry = |(key, value): &'t (Option<Span>, Expr<'e>)| match *key {
        Some(span) if is_name(span.of(text)) => Ok((Word { text: span.of(text), span }, value)),
        _ => Err(problem(key.unwrap_or(value.span))),
    };
    entries.iter().map(entry).collect()
}

pub fn has_keys(table: &Expr) -> bool {
    matches!(&table.kind, ExprKind::Table(entries) if entries.iter().any(|(key, _)| key.is_some()))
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
        let number = Values(context).int32(number).map_err(|problem| {
            problem.hint(
                "a table of whole numbers is an enum; for a record, write `epok.Record({ ... })`",
            )
        })?;
        variants.push((Word { text: span.of(text), span }, number));
    }
    Ok(variants)
}

/// Adds each `Class.name` in a value, and each bare name with no class.
fn add_names<'a>(value: &Expr<'a>, named: &mut Vec<(&'a str, &'a str)>) {
    match &value.bare().kind {
        ExprKind::Name(name) => named.push(("", name)),
        ExprKind::Field(owner, name) => {
            if let ExprKind::Name(class) = owner.kind {
                named.push((class, name.text));
            }
            add_names(owner, named);
        }
        ExprKind::Call(callee, operands) => {
            operands.iter().chain([&**callee]).for_each(|each| add_names(each, named));
        }
        ExprKind::Unary(_, a) => add_names(a, named),
        ExprKind::Binary(_, _, a, b) => [a, b].into_iter().for_each(|side| add_names(side, named)),
        ExprKind::Table(items) => items.iter().for_each(|(_, item)| add_names(item, named)),
        _ => {}
    }
}
