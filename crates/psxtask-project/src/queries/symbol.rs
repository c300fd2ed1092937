//! What a name means, as a tool shows it.

use std::ops::Range;

use epok_model::{Function, Location, Operand, Registry, Type};

/// Anything that has a name.
#[derive(Clone, Debug, PartialEq)]
pub struct Symbol {
    pub kind: SymbolKind,
    /// As it is written in the scope where it was found.
    pub name: String,
    /// What tells it from all others of its kind, such as `Guard::speed`. Overrides share one.
    pub id: String,
    /// Its declaration in a line, such as `Guard.speed: Fixed = 2.5`.
    pub summary: String,
    pub doc: String,
    pub location: Option<Location>,
    /// One for each overload, if it can be called.
    pub signatures: Vec<Signature>,
}

/// What sort of thing a [`Symbol`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolKind {
    Namespace,
    Class,
    Function,
    Method,
    /// A component of a C++ class too, and a part of the transform.
    Property,
    Constant,
    Enum,
    Variant,
    Record,
    Field,
    /// A local, a parameter, or a node of a graph.
    Variable,
    Actor,
    /// An asset or a scene.
    File,
    Keyword,
}

/// One way to call a function.
#[derive(Clone, Debug, PartialEq)]
pub struct Signature {
    /// Such as `wound(amount: Int32): Bool`.
    pub label: String,
    /// The bytes of the label that each parameter takes.
    pub parameters: Vec<Range<usize>>,
    pub doc: String,
}

impl Symbol {
    /// A symbol of which only these are known.
    pub(super) fn new(kind: SymbolKind, id: impl ToString, summary: impl ToString) -> Symbol {
        let (name, doc, location, signatures) = Default::default();
        Symbol {
            kind,
            name,
            id: id.to_string(),
            summary: summary.to_string(),
            doc,
            location,
            signatures,
        }
    }

    /// A function or a method, which is described by its first overload.
    pub(super) fn callable(
        kind: SymbolKind,
        id: impl ToString,
        signatures: Vec<Signature>,
    ) -> Symbol {
        let labels: Vec<_> = signatures.iter().map(|it| it.label.as_str()).collect();
        let doc = signatures.first().map(|first| first.doc.clone()).unwrap_or_default();
        let symbol = Symbol::new(kind, id, labels.join("\n"));
        Symbol { doc, signatures, ..symbol }
    }

    pub(super) fn at(self, location: &Location) -> Symbol {
        Symbol { location: Some(location.clone()), ..self }
    }

    pub(super) fn doc(self, doc: &str) -> Symbol {
        Symbol { doc: doc.to_owned(), ..self }
    }

    /// Whether both are the same thing, however each was reached.
    pub fn is(&self, other: &Symbol) -> bool {
        self.kind == other.kind && self.id == other.id
    }

    /// The part of its name that every use spells.
    pub fn word(&self) -> &str {
        match self.kind {
            SymbolKind::Class => self.id.rsplit("::").next().unwrap_or_default(),
            _ => &self.name,
        }
    }
}

impl Signature {
    pub(super) fn new(
        name: &str,
        parameters: impl Iterator<Item: AsRef<str>>,
        doc: &str,
    ) -> Signature {
        let (mut label, mut spans) = (format!("{name}("), Vec::new());
        for parameter in parameters {
            label += if spans.is_empty() { "" } else { ", " };
            spans.push(label.len()..label.len() + parameter.as_ref().len());
            label += parameter.as_ref();
        }
        Signature { label: label + ")", parameters: spans, doc: doc.to_owned() }
    }

    /// A function as scripts call it, under this `name`.
    pub(super) fn of(name: &str, function: &Function, registry: &Registry) -> Signature {
        let written = function.params.iter().filter(|param| !param.ty.is_implicit());
        let parameters = written.map(|param| match &param.ty {
            Type::Operand(Operand::Message) => "...".to_owned(),
            ty => {
                let optional = if param.optional { "?" } else { "" };
                format!("{}{optional}: {}", param.name, registry.type_name(ty))
            }
        });
        let prefix = if function.flags.is_async { "async " } else { "" };
        let mut signature = Signature::new(&format!("{prefix}{name}"), parameters, &function.doc);
        if function.result != Type::Void {
            signature.label += &format!(": {}", registry.type_name(&function.result));
        }
        signature
    }

    /// The parameter that takes the argument with this index, if one does.
    pub fn parameter_of(&self, argument: usize) -> Option<usize> {
        let last = self.parameters.len().checked_sub(1)?;
        let takes_the_rest = &self.label[self.parameters[last].clone()] == "...";
        (argument <= last || takes_the_rest).then_some(argument.min(last))
    }
}
