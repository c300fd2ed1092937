//! A TOML file as a tree that knows where everything was written.

use std::ops::Range;

use epok_model::{Diagnostic, Location, Name};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// A value and its place.
#[derive(Clone, Debug)]
pub struct Node {
    pub location: Location,
    /// The bytes of the file that spell it.
    pub span: Range<usize>,
    pub data: Data,
}

/// What a [`Node`] holds. Integers and decimals are one kind, so `5` and `5.0` mean the same.
#[derive(Clone, Debug)]
pub enum Data {
    Bool(bool),
    Number(f64),
    Text(String),
    Date,
    List(Vec<Node>),
    /// Keys, which are text nodes, and their values, in the file's order.
    Table(Vec<(Node, Node)>),
}

impl Node {
    /// Parses a whole file.
    pub fn parse(file: &str, text: &str) -> Result<Node, Diagnostic> {
        let (node, error) = Node::parse_recovering(file, text);
        error.map_or(Ok(node), Err)
    }

    /// As much of a file as can be parsed, and its first syntax error.
    pub fn parse_recovering(file: &str, text: &str) -> (Node, Option<Diagnostic>) {
        let text = &epok_model::without_lone_returns(text);
        let mut places = Places::new(file, text);
        let (table, errors) = DeTable::parse_recoverable(text);
        let error = errors.first().map(|error| {
            let location = places.locate(error.span().map_or(0, |span| span.start));
            conflict_marker(file, text).unwrap_or(Diagnostic::error(location, error.message()))
        });
        (places.node(Spanned::new(0..0, DeValue::Table(table.into_inner()))), error)
    }

    /// An error that underlines this node.
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        let width = match &self.data {
            Data::Text(text) => text.chars().count() + self.span.len().saturating_sub(text.len()),
            _ => self.span.len(),
        };
        Diagnostic::error(self.location.clone(), message).width(width as u32)
    }

    /// The error for a node that is not `wanted`.
    pub fn expected(&self, wanted: &str) -> Diagnostic {
        let found = match &self.data {
            Data::Bool(value) => format!("`{value}`"),
            Data::Number(value) => format!("the number {value}"),
            Data::Text(_) => "text".into(),
            Data::Date => "a date".into(),
            Data::List(items) => format!("a list of {}", items.len()),
            Data::Table(_) => "a table".into(),
        };
        self.error(format!("Expected {wanted}, found {found}"))
    }

    /// The node as text, which should be `wanted`.
    pub fn text(&self, wanted: &str) -> Result<&str, Diagnostic> {
        match &self.data {
            Data::Text(text) => Ok(text),
            _ => Err(self.expected(&format!("{wanted} in quotes"))),
        }
    }

    /// The node as `true` or `false`.
    pub fn boolean(&self) -> Result<bool, Diagnostic> {
        match self.data {
            Data::Bool(value) => Ok(value),
            _ => Err(self.expected("`true` or `false`")),
        }
    }

    /// A list's items. Anything else is a list of one, so `[actor]` reads like `[[actor]]`.
    pub fn items(&self) -> &[Node] {
        match &self.data {
            Data::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// A table's keys and values.
    pub fn entries(&self) -> Result<impl Iterator<Item = (&str, &Node, &Node)>, Diagnostic> {
        let Data::Table(entries) = &self.data else { return Err(self.expected("a table")) };
        Ok(entries.iter().filter_map(|(key, value)| Some((key.text("").ok()?, key, value))))
    }

    /// The value of a table's key.
    pub fn get(&self, name: &str) -> Option<&Node> {
        self.entries().ok()?.find(|(key, ..)| *key == name).map(|(.., value)| value)
    }

    /// The items under a table's key, or none.
    pub fn each(&self, name: &str) -> &[Node] {
        self.get(name).map_or(&[], Node::items)
    }

    /// Fails unless this is a table with only `known` keys; `what` names the table.
    pub fn allow_keys(&self, what: &str, known: &[&str]) -> Result<(), Diagnostic> {
        let Some((name, key, _)) = self.entries()?.find(|(name, ..)| !known.contains(name)) else {
            return Ok(());
        };
        Err(key.error(format!("Unknown key `{name}` in {what}")).suggest(name, known))
    }
}

/// The error for a file that a merge left unresolved, if this is one.
pub fn conflict_marker(file: &str, text: &str) -> Option<Diagnostic> {
    let line = text.lines().position(|line| line.starts_with("<<<<<<<"))?;
    let location = Location::new(file, line as u32 + 1, 1);
    let error = Diagnostic::error(location, "This file has an unresolved merge conflict").width(7);
    Some(error.hint("keep the lines that you want, and delete the conflict markers"))
}

/// Turns byte offsets into lines and columns. Offsets mostly rise, so it counts on from the last.
struct Places<'a> {
    text: &'a str,
    line_starts: Vec<usize>,
    last: (usize, Location),
}

impl<'a> Places<'a> {
    fn new(file: &str, text: &'a str) -> Places<'a> {
        let first = text.len() - text.trim_start_matches('\u{feff}').len();
        let later = text.match_indices('\n').map(|(at, _)| at + 1);
        let line_starts = std::iter::once(first).chain(later).collect();
        Places { text, line_starts, last: (first, Location::start_of(Name::new(file))) }
    }

    fn locate(&mut self, offset: usize) -> Location {
        let line = self.line_starts.partition_point(|&start| start <= offset).max(1);
        let (last_offset, last) = &self.last;
        let (from, column) = if last.line as usize == line && *last_offset <= offset {
            (*last_offset, last.column)
        } else {
            (self.line_starts[line - 1], 1)
        };
        let further = self.text.get(from..offset).map_or(0, |between| between.chars().count());
        let location = Location::new(last.file.clone(), line as u32, column + further as u32);
        self.last = (offset.max(from), location.clone());
        location
    }

    fn node(&mut self, value: Spanned<DeValue>) -> Node {
        let span = value.span();
        let location = self.locate(span.start);
        let data = match value.into_inner() {
            DeValue::Boolean(value) => Data::Bool(value),
            DeValue::String(text) => Data::Text(text.into_owned()),
            DeValue::Integer(number) => {
                let value = i128::from_str_radix(number.as_str(), number.radix());
                Data::Number(value.map_or(f64::INFINITY, |value| value as f64))
            }
            DeValue::Float(number) => Data::Number(number.as_str().parse().unwrap_or(f64::NAN)),
            DeValue::Datetime(_) => Data::Date,
            DeValue::Array(items) => Data::List(items.into_iter().map(|i| self.node(i)).collect()),
            DeValue::Table(table) => {
                let mut entries: Vec<_> = table.into_iter().collect();
                entries.sort_by_key(|(key, _)| key.span().start);
                let entry = |(key, value): (Spanned<_>, _)| {
                    let key = Spanned::new(key.span(), DeValue::String(key.into_inner()));
                    (self.node(key), self.node(value))
                };
                Data::Table(entries.into_iter().map(entry).collect())
            }
        };
        Node { location, span, data }
    }
}
