//! How values of every type are spread over the interpreter's registers.

use epok_ir::Step;
use epok_model::{Registry, Type, Value, class_ref_id};

use crate::cpp::field_identifier;

/// A part of a value that takes one register: a Lua boolean for a Bool, or else a number. A large
/// value is one, which is its address.
#[derive(Clone, Debug)]
pub struct Word {
    pub ty: Type,
    /// In bytes, from the start of the value.
    pub offset: usize,
    /// What follows the value's name in C++, such as `.normal.x`.
    pub member: String,
}

pub const AXES: [&str; 3] = ["x", "y", "z"];

/// The words of a value, in the order of its members.
pub fn words(registry: &Registry, ty: &Type) -> Vec<Word> {
    let parts = match ty {
        Type::Void => return Vec::new(),
        Type::Array(_, 0) => {
            let word = |(offset, member): (_, &str)| Word {
                ty: Type::Int32,
                offset,
                member: member.into(),
            };
            return [(0, ".items"), (4, ".length")].map(word).into();
        }
        _ if registry.is_large(ty) => vec![],
        Type::Vector2 | Type::Vector3 | Type::Record(_) => parts(registry, ty),
        _ => vec![],
    };
    if parts.is_empty() {
        return vec![Word { ty: ty.clone(), offset: 0, member: String::new() }];
    }
    let words_of = |part: Word| {
        words(registry, &part.ty).into_iter().map(move |word| Word {
            offset: part.offset + word.offset,
            member: format!("{}{}", part.member, word.member),
            ty: word.ty,
        })
    };
    parts.into_iter().flat_map(words_of).collect()
}

/// Which of a value's words a path selects, unless it leads into memory.
pub fn select(registry: &Registry, ty: &Type, path: &[Step]) -> Option<std::ops::Range<usize>> {
    let index = match path.first() {
        None => return Some(0..words(registry, ty).len()),
        Some(_) if registry.is_large(ty) => return None,
        Some(Step::Axis(index) | Step::Field { index, .. }) => *index,
        Some(Step::Index { .. }) => return None,
    };
    let parts = parts(registry, ty);
    let before: usize = parts[..index].iter().map(|part| words(registry, &part.ty).len()).sum();
    let inner = select(registry, &parts[index].ty, &path[1..])?;
    Some(before + inner.start..before + inner.end)
}

/// What tells the registers of one variable apart.
pub fn suffix(ty: &Type, word: usize) -> String {
    match ty {
        Type::Vector2 | Type::Vector3 => AXES[word].to_owned(),
        Type::Record(_) | Type::Array(_, 0) => format!("w{word}"),
        _ => String::new(),
    }
}

/// The words of a constant, each as an integer.
pub fn scalars(registry: &Registry, ty: &Type, value: &Value) -> Vec<i64> {
    match value {
        _ if ty.is_span() => vec![0; 2],
        Value::Vector2(components) => components.iter().map(|c| c.0.into()).collect(),
        Value::Vector3(components) => components.iter().map(|c| c.0.into()).collect(),
        Value::List(items) => {
            let parts = parts(registry, ty).into_iter().zip(items);
            parts.flat_map(|(part, item)| scalars(registry, &part.ty, item)).collect()
        }
        Value::Asset(asset) => vec![asset.id().0.into()],
        Value::Class(class) => vec![class_ref_id(class).into()],
        Value::Null | Value::Object(_) => vec![0; words(registry, ty).len()],
        scalar => epok_ir::scalar_of(scalar).into_iter().collect(),
    }
}

/// The direct members of an aggregate.
fn parts(registry: &Registry, ty: &Type) -> Vec<Word> {
    let member = |index: usize| match ty {
        Type::Record(name) => format!(".{}", field_identifier(registry, name, index)),
        _ => format!(".{}", AXES[index]),
    };
    let parts = match ty.vector_len() {
        Some(length) => (0..length).map(|axis| (4 * axis, &Type::Fixed)).collect(),
        None => registry.parts(ty),
    };
    let word = |(index, (offset, ty)): (usize, (usize, &Type))| Word {
        ty: ty.clone(),
        offset,
        member: member(index),
    };
    parts.into_iter().enumerate().map(word).collect()
}
