//! Types by their names, and literals, which are spelt as in a scene.

use epok_compiler::{Context, Inferred, Number, Problem, Result, Scope, Word, number_value};
use epok_model::{AssetKey, AssetKind, Fixed, Named, Registry, Type, Value as Constant, cpp_name};

use crate::{Data, Text, Value, Variable};

/// A type as annotations write it, which may be a span.
pub fn parameter_type(context: Context, name: &Text) -> Result<Type> {
    let (ty, rest) = context.annotated_type(name.written(context.source.text).skip(0))?;
    if !rest.text.is_empty() || ty == Type::Void {
        return Err(Problem::new(name.span, format!("`{}` is not a type", name.value))
            .hint("write one such as Fixed, ActorRef<Enemy> or Int32[4]"));
    }
    Ok(ty)
}

/// The type of a value.
pub fn named_type(context: Context, name: &Text) -> Result<Type> {
    let ty = parameter_type(context, name)?;
    context.admit(&ty, name.span).map(|()| ty)
}

/// The type and the first value of a variable, a constant or a field.
pub fn declared(context: Context, variable: &Variable) -> Result<(Type, Constant)> {
    let ty = named_type(context, &variable.ty)?;
    let value = match (&variable.default, &variable.fill) {
        (Some(value), None) => literal(context, value, &ty)?,
        (None, Some(fill)) if matches!(ty, Type::Array(..)) => {
            filled(&ty, &|element| literal(context, fill, element))?
        }
        (None, None) => initial(context.registry, &ty),
        (_, Some(fill)) => {
            return Err(Problem::new(fill.span, "`fill` is for an array that has no other value"));
        }
    };
    Ok((ty, value))
}

/// What a value of this type is where none is given: zero, an enum's first variant, or a record
/// with its defaults.
pub fn initial(registry: &Registry, ty: &Type) -> Constant {
    match ty {
        Type::Array(element, length) => {
            Constant::List(vec![initial(registry, element); *length as usize])
        }
        Type::Enum(name) => {
            let first = registry.enumeration(name).and_then(|declared| declared.variants.first());
            Constant::Enum(first.map_or(0, |first| first.value))
        }
        _ => registry.default_of(ty),
    }
}

fn filled(ty: &Type, element: &dyn Fn(&Type) -> Result<Constant>) -> Result<Constant> {
    match ty {
        Type::Array(inner, length) => {
            Ok(Constant::List(vec![filled(inner, element)?; *length as usize]))
        }
        _ => element(ty),
    }
}

/// A literal as a value of type `ty`.
pub fn literal(context: Context, value: &Value, ty: &Type) -> Result<Constant> {
    let span = value.span;
    if let Some(name) = value.constant_name() {
        return coerced(context, Inferred::Typed(constant(context, name)?), ty, value);
    }
    Ok(match (&value.value, ty) {
        (Data::Bool(truth), Type::Bool) => Constant::Bool(*truth),
        (Data::Integer(_) | Data::Decimal(_), _) if ty.is_number() => {
            number_value(number(value, *ty != Type::Fixed), ty, span)?
        }
        (Data::List(items), _) if Some(items.len()) == ty.vector_len() => {
            let component = |item| match literal(context, item, &Type::Fixed)? {
                Constant::Fixed(component) => Ok(component),
                _ => Ok(Fixed::ZERO),
            };
            match items.iter().map(component).collect::<Result<Vec<_>>>()?[..] {
                [x, y, z] => Constant::Vector3([x, y, z]),
                ref pair => Constant::Vector2([pair[0], pair[1]]),
            }
        }
        (Data::List(items), Type::Array(element, length)) if items.len() <= *length as usize => {
            let given = items.iter().map(|item| literal(context, item, element));
            let mut values = given.collect::<Result<Vec<_>>>()?;
            values.resize(*length as usize, initial(context.registry, element));
            Constant::List(values)
        }
        (Data::Text(text), _) if *ty == Type::TEXT || ty.is_scene() => {
            coerced(context, Inferred::Text(text), ty, value)?
        }
        (Data::Text(_) | Data::Integer(_), Type::Enum(name)) => variant(context, value, name)?,
        (Data::Table(_), Type::Record(name)) if value.source().is_none() => {
            record(context, value, name)?
        }
        (Data::Text(text), Type::Ref(_) | Type::Asset(_) | Type::Class(_)) if text.is_empty() => {
            Constant::Null
        }
        (Data::Text(text), Type::Asset(Some(kind))) => asset(context, *kind, Word { text, span })?,
        (Data::Text(class), Type::Class(base)) => {
            Constant::Class(context.find_class(class, base, span)?.name.clone())
        }
        (Data::Text(_), Type::Ref(_)) => {
            return Err(Problem::new(
                span,
                "The only reference that is a literal is \"\", for null",
            )
            .hint("a scene gives an actor to a variable, and epok.find looks for one"));
        }
        _ => return Err(value.expected(&context.type_name(ty))),
    })
}

/// A number. As in a scene, `5.0` will do where a whole one is wanted.
pub fn number(value: &Value, wants_whole: bool) -> Number {
    let text = match value.value {
        Data::Decimal(number) if wants_whole && number.fract() == 0.0 => format!("{number:.0}"),
        _ => value.to_string(),
    };
    let magnitude =
        Number::parse(text.trim_start_matches('-')).expect("a finite number is a numeral");
    if text.starts_with('-') { magnitude.negated() } else { magnitude }
}

/// `Class.NAME`, `Enum.Variant`, or the bare name of one of the file's hidden constants.
pub fn constant(context: Context, name: Word) -> Result<epok_ir::Expr> {
    let (owner, text) = name.text.rsplit_once('.').unwrap_or(("", name.text));
    let (owner, last, span) = (cpp_name(owner), Word { text, span: name.span }, name.span);
    context.mention_path(&owner, span);
    if let Some(declared) = context.enumeration(&owner) {
        context.variant(declared, last).map(|(ty, value)| context.constant(span, ty, value))
    } else if context.registry.class(&owner).is_some() {
        context.class_constant(span, &owner, last)
    } else if context.is_lost(&owner) || context.has_gap(&context.class.name, name.text) {
        Err(Problem::consequence())
    } else {
        context.local_constant(name).ok_or_else(|| {
            Problem::new(span, format!("Unknown constant {}", name.text))
                .hint("write `Class.NAME`, or `Enum.Variant`")
                .undeclared()
        })
    }
}

/// What the core makes of something as a constant of type `ty`.
fn coerced(context: Context, given: Inferred, ty: &Type, value: &Value) -> Result<Constant> {
    let made = context.coerce(given, ty, value.span)?;
    context.constant_value(&made).ok_or_else(|| value.expected(&context.type_name(ty)))
}

fn variant(context: Context, value: &Value, name: &str) -> Result<Constant> {
    let declared = context.registry.enumeration(name).ok_or_else(Problem::consequence)?;
    if let Data::Text(text) = &value.value {
        return Ok(context.variant(declared, Word { text, span: value.span })?.1);
    }
    let found =
        declared.variants.iter().find(|each| value.value == Data::Integer(each.value.into()));
    let wanted = format!("a variant of {}", Type::Enum(name.into()));
    found.map(|variant| Constant::Enum(variant.value)).ok_or_else(|| value.expected(&wanted))
}

fn record(context: Context, value: &Value, name: &str) -> Result<Constant> {
    let (Data::Table(given), Some(record)) = (&value.value, context.registry.record(name)) else {
        return Err(Problem::consequence());
    };
    let names = || record.fields.iter().map(|field| field.name.as_str());
    if let Some((key, value)) = given.iter().find(|(key, _)| names().all(|name| name != *key)) {
        let message = format!("{} has no field {key}", Type::Record(name.into()));
        return Err(Problem::new(value.span, message).suggest(key, names()));
    }
    let fields = record.fields.iter().map(|field| match given.get(field.name.as_str()) {
        Some(value) => literal(context, value, &field.ty),
        None => Ok(context.registry.field_default(field)),
    });
    fields.collect::<Result<_>>().map(Constant::List)
}

fn asset(context: Context, kind: AssetKind, written: Word) -> Result<Constant> {
    let Word { text, span } = written;
    context.source.note_whole(span, || Scope::Values(Type::Asset(Some(kind))));
    let parts: Vec<_> = text.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    if text.starts_with(['/', '\\']) || text.contains(':') || parts.contains(&"..") {
        return Err(Problem::new(span, format!("{text} is not a path from the game's root"))
            .hint("keep the file inside the game, and write it like \"assets/hero.png\""));
    }
    let asset = AssetKey::new(kind, parts.join("/"));
    context.source.mention(span, Named::Asset(asset.path.clone()));
    Ok(Constant::Asset(asset))
}
