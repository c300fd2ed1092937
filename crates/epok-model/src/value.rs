//! Values of reflected types.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{AssetKey, AssetKind, Fixed, Name, script_name};

/// A default, a constant or an override.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Value {
    Bool(bool),
    Int32(i32),
    UInt32(u32),
    Fixed(Fixed),
    Vector2([Fixed; 2]),
    Vector3([Fixed; 3]),
    /// An enum's number; [`crate::Enum::variant_name`] has its name.
    Enum(i32),
    /// An array's elements or a record's fields, in order.
    List(Vec<Value>),
    /// An empty object, asset or class reference.
    Null,
    /// An object of the scene: an actor's name, or `actor/component`.
    Object(String),
    Asset(AssetKey),
    Class(Name),
}

impl Value {
    /// A constant of type [`crate::Type::TEXT`].
    pub fn text(text: &str) -> Value {
        if text.is_empty() {
            Value::Null
        } else {
            Value::Asset(AssetKey::new(AssetKind::Text, text))
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn list(f: &mut fmt::Formatter<'_>, items: &[impl ToString]) -> fmt::Result {
            write!(f, "[{}]", items.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "))
        }
        match self {
            Value::Bool(value) => write!(f, "{value}"),
            Value::Int32(value) | Value::Enum(value) => write!(f, "{value}"),
            Value::UInt32(value) => write!(f, "{value}"),
            Value::Fixed(value) => write!(f, "{value}"),
            Value::Vector2(components) => list(f, components),
            Value::Vector3(components) => list(f, components),
            Value::List(items) => list(f, items),
            Value::Null => f.write_str("null"),
            Value::Object(name) => write!(f, "{name:?}"),
            Value::Asset(asset) => write!(f, "{:?}", asset.path),
            Value::Class(class) => f.write_str(&script_name(class)),
        }
    }
}
