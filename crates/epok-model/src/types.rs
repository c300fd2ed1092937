//! The types that properties, parameters and results can have.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{AssetKind, Name};

/// A reflected type. Classes, enums and records are named as C++ names them (`epok::Actor3D`).
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Type {
    Void,
    Bool,
    Int32,
    UInt32,
    Fixed,
    Vector2,
    Vector3,
    Enum(Name),
    Record(Name),
    /// `epok::Array<T, N>`. With a length of 0 it is a [span](Type::is_span).
    Array(Box<Type>, u32),
    /// `epok::Ref<T>`: a generation-checked reference to this class or a subclass.
    Ref(Name),
    /// `epok::AssetOf<Kind>`, or `epok::AssetRef` when any kind will do.
    Asset(Option<AssetKind>),
    /// `epok::SubclassOf<Base>`: a class chosen in a scene.
    Class(Name),
    /// Only ever a parameter: the compiler supplies or resolves the argument.
    Operand(Operand),
}

/// A parameter whose argument is settled at compile time. `epok/core/operands.hpp` has the C++.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Operand {
    /// `epok::Caller<T>`: the object running the body, which must be a `T`. Scripts omit it.
    Caller(Name),
    /// `epok::Site`: the call's `"file:line"`, for reports. Scripts omit it.
    Site,
    /// `epok::ClassName<Base>`: a string literal that names `Base` or a subclass.
    ClassName(Name),
    /// `epok::SceneName`: a string literal that names a scene; C++ receives its index.
    SceneName,
    /// `epok::Text`: the characters of a text.
    Text,
    /// `epok::Method`: a string literal that names a method of the caller with no parameters.
    Method,
    /// `const epok::Message&`: all remaining arguments, literals and values, printed in order.
    Message,
    /// `epok::types::Value`: any value that holds no reference.
    Value,
    /// `epok::types::Result`: likewise, and the call gives the copy that the function changed.
    Result,
}

impl Type {
    /// `epok::TextRef`. A constant is an asset whose path is the text, and the empty text is null.
    pub const TEXT: Type = Type::Asset(Some(AssetKind::Text));

    /// Whether this is a parameter that stands for the caller's array, whatever its length.
    pub fn is_span(&self) -> bool {
        matches!(self, Type::Array(_, 0))
    }

    /// Whether `epok.tween` can change a property of this type.
    pub fn is_tweenable(&self) -> bool {
        matches!(self, Type::Int32 | Type::Fixed | Type::Vector2 | Type::Vector3)
    }

    /// Whether this is `epok::SceneRef`.
    pub fn is_scene(&self) -> bool {
        matches!(self, Type::Enum(name) if name == crate::engine::SCENE_REF)
    }

    /// Whether this is one of the three number types.
    pub fn is_number(&self) -> bool {
        matches!(self, Type::Int32 | Type::UInt32 | Type::Fixed)
    }

    /// The number of components, if this is a vector.
    pub fn vector_len(&self) -> Option<usize> {
        match self {
            Type::Vector2 => Some(2),
            Type::Vector3 => Some(3),
            _ => None,
        }
    }

    /// Whether this is a parameter that takes a value of any type.
    pub fn takes_any(&self) -> bool {
        matches!(self, Type::Operand(Operand::Value | Operand::Result))
    }

    /// Whether the compiler supplies this argument, so that a script's call leaves it out.
    pub fn is_implicit(&self) -> bool {
        matches!(self, Type::Operand(Operand::Caller(_) | Operand::Site))
    }
}

/// Writes a C++ name as scripts do: `epok::Actor3D` is `epok.Actor3D`.
pub fn script_name(cpp_name: &str) -> String {
    cpp_name.replace("::", ".")
}

/// Writes a name that may use either separator as C++ does.
pub fn cpp_name(written: &str) -> Name {
    if written.contains('.') { written.replace('.', "::").into() } else { written.into() }
}

impl fmt::Display for Type {
    /// References print as `Ref<Class>`; [`crate::Registry::type_name`] knows their family.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Type::Void => f.write_str("void"),
            Type::Enum(name) | Type::Record(name) => f.write_str(&script_name(name)),
            Type::Array(element, 0) => write!(f, "{element}[]"),
            Type::Array(element, len) => write!(f, "{element}[{len}]"),
            Type::Ref(class) => write!(f, "Ref<{}>", script_name(class)),
            Type::Asset(None) => f.write_str("AssetRef"),
            Type::Asset(Some(AssetKind::Text)) => f.write_str("Text"),
            Type::Asset(Some(kind)) => write!(f, "AssetRef<{kind}>"),
            Type::Class(base) => write!(f, "ClassRef<{}>", script_name(base)),
            Type::Operand(Operand::Value | Operand::Result) => f.write_str("any"),
            Type::Operand(_) => f.write_str("string"),
            scalar => write!(f, "{scalar:?}"),
        }
    }
}
