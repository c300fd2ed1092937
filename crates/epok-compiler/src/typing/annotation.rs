//! The type names of annotations.

use epok_model::{AssetKind, Type, cpp_name, engine};

use crate::{Context, Problem, Result, Scope, Word};

const NAMES: [&str; 11] = [
    "void",
    "Bool",
    "Int32",
    "UInt32",
    "Fixed",
    "Text",
    "Vector2",
    "Vector3",
    "ActorRef",
    "ComponentRef",
    "ObjectRef",
];

impl Context<'_> {
    /// The type at the start of an annotation's text, and the description that follows it.
    pub fn annotated_type<'a>(self, text: Word<'a>) -> Result<(Type, Word<'a>)> {
        let mut in_brackets = false;
        let (written, description) = text.split(|c| {
            in_brackets = c == '<' || in_brackets && c != '>';
            !in_brackets && (c.is_whitespace() || matches!(c, ',' | '#' | '@'))
        });
        let (element, lengths) = written.split(|c| c == '[');
        let (name, rest) = element.split(|c| c == '<');
        self.source.note(name, || Scope::words(NAMES.iter().chain(&["AssetRef", "ClassRef"])));
        let ty = match (name.text, rest.text.ends_with('>')) {
            (_, true) => parameterized(self, name.text, rest.skip(1), element),
            ("void", _) if rest.text.is_empty() => Ok(Type::Void),
            _ => plain(self, element),
        };
        if lengths.text.is_empty() {
            return Ok((ty?, description));
        }
        let array = ty.and_then(|element| array(self, element, lengths, written));
        match self.is_profile_two() {
            true => Ok((array?, description)),
            false => Err(unknown(written).hint_profile_two_given(array)),
        }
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

/// `Element[3][]`: each pair of brackets makes an array of what is before it.
fn array(context: Context, element: Type, lengths: Word, written: Word) -> Result<Type> {
    let inner = lengths.text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let lengths = inner.filter(|_| element != Type::Void).ok_or_else(|| unknown(written))?;
    if lengths.split("][").count() > crate::limits::MAX_DEPTH {
        return Err(unknown(written));
    }
    lengths.split("][").try_fold(element, |element, length| {
        let length = match length {
            "" => {
                context.admit(&element, written.span)?;
                return Ok(Type::Array(Box::new(element), 0));
            }
            digits => digits.parse().map_err(|_| unknown(written))?,
        };
        context.array_type(written.span, element, length)
    })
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
    } else if matches!(written.text, "Text" | "string") {
        Type::TEXT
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
        ("AssetRef", _) => {
            context.source.note(operand, || Scope::words(AssetKind::ALL));
            asset_kind(operand).map(|kind| Type::Asset(Some(kind)))
        }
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
