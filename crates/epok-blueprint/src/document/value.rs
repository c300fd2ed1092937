//! What an input or a default holds: a literal or a wire.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Deref;

use epok_compiler::{Problem, Result, Span, Word};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

/// Something that was read from a file, and where. What a tool makes has an empty span.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Spanned<T> {
    pub value: T,
    #[serde(skip)]
    pub span: Span,
}

/// A key or a string.
pub type Text = Spanned<String>;

/// A literal, spelt as in a scene; `{ from = "node.pin" }`; or `{ constant = "Class.NAME" }`.
pub type Value = Spanned<Data>;

/// The kinds of TOML value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Data {
    Bool(bool),
    Integer(i64),
    Decimal(f64),
    Text(String),
    List(Vec<Value>),
    Table(BTreeMap<String, Value>),
}

/// The output that a wire starts at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Source<'a> {
    pub node: &'a str,
    /// Without one, it is the node's first.
    pub pin: Option<&'a str>,
}

/// A derived schema would refer to itself, and could not be written in place.
impl JsonSchema for Data {
    fn schema_name() -> Cow<'static, str> {
        "Data".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["boolean", "number", "string", "array", "object"] })
    }
}

impl<T> Deref for Spanned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> From<T> for Spanned<T> {
    fn from(value: T) -> Self {
        Spanned { value, span: Span::default() }
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Text {
        text.to_owned().into()
    }
}

impl Text {
    pub(crate) fn word(&self) -> Word<'_> {
        Word { text: &self.value, span: self.span }
    }

    /// The characters of `file` that spell it, without their quotes.
    pub(crate) fn written<'a>(&self, file: &'a str) -> Word<'a> {
        let quoted = self.span.of(file);
        let rest = quoted.trim_start_matches(['"', '\'']);
        let (text, start) = (rest.trim_end_matches(['"', '\'']), self.span.end() - rest.len());
        Word { text, span: Span::new(start, start + text.len()) }
    }
}

impl Value {
    /// A wire from `node` or `node.pin`.
    pub fn wire(from: &str) -> Value {
        Value::tagged("from", from)
    }

    /// A constant or a variant, by its qualified name.
    pub fn constant(name: &str) -> Value {
        Value::tagged("constant", name)
    }

    /// Where the value comes from, if it is a wire.
    pub fn source(&self) -> Option<Source<'_>> {
        let from = self.tag("from")?.text;
        let (node, pin) = from.split_once('.').map_or((from, None), |(n, pin)| (n, Some(pin)));
        Some(Source { node, pin })
    }

    /// The name of the constant or the variant that it stands for, if it does.
    pub fn constant_name(&self) -> Option<Word<'_>> {
        self.tag("constant")
    }

    /// The items of a list. Anything else is a list of one.
    pub fn items(&self) -> &[Value] {
        match &self.value {
            Data::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    pub(crate) fn text(&self, wanted: &str) -> Result<Text> {
        match &self.value {
            Data::Text(text) => Ok(Text { value: text.clone(), span: self.span }),
            _ => Err(self.expected(&format!("{wanted} in quotes"))),
        }
    }

    pub(crate) fn boolean(&self) -> Result<bool> {
        match self.value {
            Data::Bool(value) => Ok(value),
            _ => Err(self.expected("`true` or `false`")),
        }
    }

    pub(crate) fn expected(&self, wanted: &str) -> Problem {
        let found = match &self.value {
            _ if self.source().is_some() => "a wire".into(),
            Data::Bool(value) => format!("`{value}`"),
            Data::Integer(_) | Data::Decimal(_) => "a number".into(),
            Data::Text(_) => "text".into(),
            Data::List(items) => format!("a list of {}", items.len()),
            Data::Table(_) => "a table".into(),
        };
        Problem::new(self.span, format!("Expected {wanted}, found {found}"))
    }

    fn tagged(key: &str, text: &str) -> Value {
        Data::Table([(key.to_owned(), Data::Text(text.to_owned()).into())].into()).into()
    }

    fn tag(&self, key: &str) -> Option<Word<'_>> {
        let Data::Table(table) = &self.value else { return None };
        match table.get(key).filter(|_| table.len() == 1)? {
            Spanned { value: Data::Text(text), span } => Some(Word { text, span: *span }),
            _ => None,
        }
    }
}
