//! The type names of annotations.

use epok_compiler::{Context, Problem, Result, Word};
use epok_model::{Type, cpp_name, engine};

fn asset_kind(written: Word) -> Result<epok_model::AssetKind> {
    epok_model::AssetKind::from_name(written.text).ok_or_else(|| unknown(written))
}

const NAMES: [&str; 10] = [
    "void",
    "Bool",
    "Int32",
    "UInt32",
    "Fixed",
    "Vector2",
    "Vector3",
    "ActorRef",
    "ComponentRef",
    "ObjectRef",
];

/// The type at the start of an annotation's text, and the description that follows it.
pub fn annotated_type<'a>(context: Context, text: Word<'a>) -> Result<(Type, Word<'a>)> {
    let mut in_brackets = false;
    let (written, description) = text.split(|c| {
        in_brackets = c == '<' || in_brackets && c != '>';
        !in_brackets && (c.is_whitespace() || matches!(c, ',' | '#' | '@'))
    });
    let (name, rest) = written.split(|c| c == '<');
    let ty = match (name.text, rest.text.ends_with('>')) {
        (_, true) => parameterized(context, name.text, rest.skip(1), written)?,
        ("void", _) if rest.text.is_empty() => Type::Void,
        _ => plain(context, written)?,
    };
    Ok((ty, description))
}

fn plain(context: Context, written: Word) -> Result<Type> {
    Ok(match written.text {
        "Bool" => Type::Bool,
        "Int32" => Type::Int32,
        "UInt32" => Type::UInt32,
        "Fixed" => Type::Fixed,
        "Vector2" => Type::Vector2,
        "Vector3" => Type::Vector3,
        name => match family(name) {
            Some(root) => Type::Ref(root.into()),
            None => declared(context, written)?,
        },
    })
}

/// An enum, a record, or a class for a reference to it.
fn declared(context: Context, written: Word) -> Result<Type> {
    let name = cpp_name(written.text);
    context.mention_path(&name, written.span);
    let ty = if let Some(declared) = context.enumeration(&name) {
        Type::Enum(declared.name.clone())
    } else if context.registry.record(&name).is_some() {
        Type::Record(name)
    } else if context.registry.class(&name).is_some() {
        Type::Ref(name)
    } else if context.is_lost(&name) {
        return Err(Problem::consequence());
    } else {
        return Err(unknown(written));
    };
    context.needs_profile_two(|| unknown(written))?;
    Ok(ty)
}

fn parameterized(context: Context, name: &str, rest: Word, written: Word) -> Result<Type> {
    let (operand, after) = rest.split(|c| c == '>' || c.is_whitespace());
    let class = |base| context.find_class(operand.text, base, operand.span).map(|c| c.name.clone());
    match (name, family(name)) {
        _ if after.text != ">" || operand.text.is_empty() => Err(unknown(written)),
        (_, Some(root)) => class(root).map(Type::Ref),
        ("ClassRef", _) => class(engine::OBJECT).map(Type::Class),
        ("AssetRef", _) => asset_kind(operand).map(|kind| Type::Asset(Some(kind))),
        _ => Err(unknown(written)),
    }
}

fn family(name: &str) -> Option<&'static str> {
    match name {
        "ActorRef" => Some(engine::ACTOR),
        "ComponentRef" => Some(engine::COMPONENT),
        "ObjectRef" => Some(engine::OBJECT),
        _ => None,
    }
}

fn unknown(written: Word) -> Problem {
    let Word { text, span } = written;
    if text.is_empty() {
        return Problem::new(span, "This annotation needs a type name").hint("such as Fixed");
    }
    let problem = Problem::new(span, format!("{text} is not an epok-lua type name")).undeclared();
    match text {
        "number" | "float" => problem.hint("write Fixed"),
        "integer" | "int" => problem.hint("write Int32"),
        "boolean" => problem.hint("write Bool"),
        "AssetRef" | "ClassRef" => problem.hint("write AssetRef<Kind> or ClassRef<Base>"),
        _ => problem
            .suggest(text, NAMES)
            .or_hint("write Bool, Int32, UInt32, Fixed or a reference such as ActorRef<Class>"),
    }
}
