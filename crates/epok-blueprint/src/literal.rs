//! Types by their names, and literals, which are spelt as in a scene.

use epok_compiler::limits::{MAX_DATA_BYTES, MAX_DEPTH};
use epok_compiler::{Context, Number, Problem, Result, Span, Word, number_value};
use epok_model::{AssetKey, AssetKind, Fixed, Named, Type, Value as Constant, cpp_name};

use crate::{Data, Text, Value, Variable};

/// A type as annotations write it, with any lengths after it: `Int32[4]`.
pub fn named_type(context: Context, name: &Text) -> Result<Type> {
    let (element, lengths) = name.written(context.source.text).skip(0).split(|c| c == '[');
    let (mut ty, rest) = crate::type_name::annotated_type(context, element)?;
    let malformed = || {
        Problem::new(name.span, format!("`{}` is not a type", name.value))
            .hint("write one such as Fixed, ActorRef<Enemy> or Int32[4]")
    };
    if !rest.text.is_empty() || ty == Type::Void || lengths.text.matches('[').count() > MAX_DEPTH {
        return Err(malformed());
    }
    for length in lengths.text.split_inclusive(']') {
        let digits = length.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let length: u32 =
            digits.and_then(|digits| digits.trim().parse().ok()).ok_or_else(malformed)?;
        let most = MAX_DATA_BYTES / context.registry.size_of(&ty).max(1);
        if !(1..=most).contains(&(length as usize)) {
            let message =
                format!("An array of {} has from 1 to {most} elements", context.type_name(&ty));
            return Err(Problem::new(name.span, message).hint("change its length"));
        }
        ty = Type::Array(Box::new(ty), length);
    }
    Ok(ty)
}

/// The type and the first value of a variable, a constant or a field.
pub fn declared(context: Context, variable: &Variable) -> Result<(Type, Constant)> {
    let ty = named_type(context, &variable.ty)?;
    let value = match (&variable.default, &variable.fill) {
        (Some(value), None) => literal(context, value, &ty)?,
        (None, Some(fill)) if matches!(ty, Type::Array(..)) => {
            filled(&ty, &|element| literal(context, fill, element))?
        }
        (None, None) => initial(context, &ty),
        (_, Some(fill)) => {
            return Err(Problem::new(fill.span, "`fill` is for an array that has no other value"));
        }
    };
    Ok((ty, value))
}

/// What a value of this type is where none is given: zero, or an enum's first variant.
pub fn initial(context: Context, ty: &Type) -> Constant {
    let element = |ty: &Type| {
        let declared =
            if let Type::Enum(name) = ty { context.registry.enumeration(name) } else { None };
        Ok(match declared.and_then(|declared| declared.variants.first()) {
            Some(first) => Constant::Enum(first.value),
            None => context.registry.zero(ty),
        })
    };
    filled(ty, &element).unwrap_or(Constant::Null)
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
        return named(context, name, ty);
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
            values.resize(*length as usize, initial(context, element));
            Constant::List(values)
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

/// Splits `Class.NAME` or `Enum.Variant`, giving the first part as C++ writes it.
pub fn split_name<'a>(context: Context, name: Word<'a>) -> (epok_model::Name, Word<'a>) {
    let (owner, text) = name.text.rsplit_once('.').unwrap_or((&context.class.name, name.text));
    let owner = cpp_name(owner);
    context.mention_path(&owner, name.span);
    (owner, Word { text: &name.text[name.text.len() - text.len()..], span: name.span })
}

fn named(context: Context, name: Word, ty: &Type) -> Result<Constant> {
    let (owner, last) = split_name(context, name);
    let (found, value) =
        match (context.enumeration(&owner), context.find_constant(&owner, last.text)) {
            (Some(declared), _) => context.variant(declared, last)?,
            (_, Some((_, constant))) => (constant.ty.clone(), constant.value.clone()),
            _ => return Err(unknown_constant(context, name)),
        };
    if found != *ty {
        let (ty, found) = (context.type_name(ty), context.type_name(&found));
        return Err(Problem::new(name.span, format!("Expected {ty}, found {found}")));
    }
    Ok(value)
}

pub fn unknown_constant(context: Context, name: Word) -> Problem {
    match context.is_lost(&cpp_name(name.text)) {
        true => Problem::consequence(),
        false => Problem::new(name.span, format!("Unknown constant {}", name.text))
            .hint("write `Class.NAME`, or `Enum.Variant`")
            .undeclared(),
    }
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
        None => Ok(context.registry.zero(&field.ty)),
    });
    fields.collect::<Result<_>>().map(Constant::List)
}

fn asset(context: Context, kind: AssetKind, written: Word) -> Result<Constant> {
    let Word { text, span } = written;
    if kind == AssetKind::Text {
        return check_text(text, span).map(|()| Constant::Asset(AssetKey::new(kind, text)));
    }
    let parts: Vec<_> = text.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    if text.starts_with(['/', '\\']) || text.contains(':') || parts.contains(&"..") {
        return Err(Problem::new(span, format!("{text} is not a path from the game's root"))
            .hint("keep the file inside the game, and write it like \"assets/hero.png\""));
    }
    let asset = AssetKey::new(kind, parts.join("/"));
    context.source.mention(span, Named::Asset(asset.path.clone()));
    Ok(Constant::Asset(asset))
}

fn check_text(text: &str, span: Span) -> Result<()> {
    match text.contains('\0') {
        true => Err(Problem::new(span, "Text cannot hold a zero byte").hint("remove it")),
        false => Ok(()),
    }
}
