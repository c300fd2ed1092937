//! TOML to a [`Blueprint`]. A mistake in one declaration or node leaves the others whole.

use std::collections::HashMap;

use epok_compiler::{Problem, Result, Span};
use epok_model::without_lone_returns;
use toml::de::{DeTable, DeValue};

use super::comments::Comments;
use super::tree::{Toml, entries, extent, get, span, text, value};
use super::{
    Blueprint, Data, ENTRY, Enum, Graph, Input, Node, Parameter, Position, Record, Signature, Text,
    Value, Variable, Wire,
};
use crate::{Kind, is_name};

/// The keys at the top of a file.
pub const SECTIONS: [&str; 7] =
    ["extends", "enums", "records", "constants", "variables", "graphs", "layout"];
/// The keys of an entry, beside `next`.
pub const SIGNATURE: [&str; 5] = ["parameters", "result", "static", "async", "id"];

/// Whether this is valid TOML that has keys, but none of a Blueprint's: an effect, say.
pub fn is_other_document(text: &str) -> bool {
    let is_ours = |key: &toml::Spanned<_>| SECTIONS.contains(&AsRef::as_ref(key.get_ref()));
    !text.contains("extends")
        && DeTable::parse(&without_lone_returns(text))
            .is_ok_and(|file| !file.get_ref().is_empty() && !file.get_ref().keys().any(is_ours))
}

impl Blueprint {
    /// Reads as much of a file as can be read, which is nothing if it is not TOML. Spans count from
    /// after a byte-order mark.
    pub fn parse(text: &str, problems: &mut Vec<Problem>) -> Option<Blueprint> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let text = &without_lone_returns(text);
        let file =
            DeTable::parse(text).map_err(|error| problems.push(syntax(text, &error))).ok()?;
        let file = Toml::new(0..0, DeValue::Table(file.into_inner()));
        let mut reader = Reader { comments: Comments::of(text), problems, rejected: Vec::new() };
        let blueprint = reader.file(&file);
        Some(Blueprint { notes: reader.comments.rest(), rejected: reader.rejected, ..blueprint })
    }
}

fn syntax(text: &str, error: &toml::de::Error) -> Problem {
    let mut starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1));
    if let Some(at) = starts.find(|&at| text[at..].starts_with("<<<<<<<")) {
        return Problem::new(Span::new(at, at + 7), "This file has an unresolved merge conflict")
            .hint("keep the lines that you want, and delete the conflict markers");
    }
    let span = error.span().filter(|span| text.get(span.clone()).is_some()).unwrap_or_default();
    Problem::new(Span::new(span.start, span.end), error.message())
}

struct Reader<'a> {
    comments: Comments<'a>,
    problems: &'a mut Vec<Problem>,
    rejected: Vec<Text>,
}

impl Reader<'_> {
    fn file(&mut self, file: &Toml) -> Blueprint {
        let mut blueprint = Blueprint::default();
        for (key, toml) in self.entries(file) {
            match key.as_str() {
                "extends" => {
                    blueprint.doc = self.comments.take(extent(&key, toml));
                    blueprint.extends = self.report(text(toml, "a class")).unwrap_or_default();
                }
                "enums" => blueprint.enums = self.members(toml, Self::enumeration),
                "records" => blueprint.records = self.members(toml, Self::record),
                "constants" => blueprint.constants = self.members(toml, Self::constant),
                "variables" => blueprint.variables = self.members(toml, Self::variable),
                "graphs" => blueprint.graphs = self.members(toml, Self::graph),
                "layout" => {}
                _ => self.problems.push(unknown_key(&key, &SECTIONS)),
            }
        }
        if get(file, "extends").is_none() {
            let problem = Problem::new(Span::default(), "A Blueprint needs a parent class");
            self.problems.push(problem.hint("start the file with `extends = \"epok.Actor3D\"`"));
        }
        for graph in &mut blueprint.graphs {
            let layout = get(file, "layout").and_then(|layout| get(layout, &graph.name));
            let places = layout.and_then(|layout| entries(layout).ok()).unwrap_or_default();
            let places: HashMap<_, _> =
                places.into_iter().map(|(key, at)| (key.value, at)).collect();
            for node in &mut graph.nodes {
                node.position = places.get(&*node.name).and_then(|at| position(at));
            }
        }
        blueprint
    }

    fn members<T>(
        &mut self,
        table: &Toml,
        read: fn(&mut Self, Text, &Toml) -> Result<T>,
    ) -> Vec<T> {
        let members = self.entries(table).into_iter().filter_map(|(name, toml)| {
            let member = check_name(&name).and_then(|()| read(self, name.clone(), toml));
            self.rejected.extend(member.is_err().then_some(name));
            self.report(member)
        });
        members.collect()
    }

    fn enumeration(&mut self, name: Text, toml: &Toml) -> Result<Enum> {
        let variant = |(name, number): (Text, &Toml)| {
            let number = value(number)?;
            let whole =
                if let Data::Integer(whole) = *number { whole.try_into().ok() } else { None };
            check_name(&name)?;
            Ok((name, whole.ok_or_else(|| number.expected("an Int32"))?))
        };
        let variants: Vec<_> = entries(toml)?.into_iter().map(variant).collect::<Result<_>>()?;
        if variants.is_empty() {
            return Err(
                Problem::new(name.span, "An enum needs a variant").hint("as in { Idle = 0 }")
            );
        }
        Ok(Enum { doc: self.comments.take(extent(&name, toml)), name, variants })
    }

    fn record(&mut self, name: Text, toml: &Toml) -> Result<Record> {
        let doc = self.comments.take(extent(&name, toml));
        let field = |(name, toml)| {
            check_name(&name)?;
            self.typed(name, toml, &["type", "default", "fill"])
        };
        let fields = entries(toml)?.into_iter().map(field).collect::<Result<_>>()?;
        Ok(Record { name, doc, fields })
    }

    fn constant(&mut self, name: Text, toml: &Toml) -> Result<Variable> {
        self.typed(name, toml, &["type", "value", "fill", "hidden"])
    }

    fn variable(&mut self, name: Text, toml: &Toml) -> Result<Variable> {
        self.typed(name, toml, &["type", "default", "fill", "hidden", "id"])
    }

    fn typed(&mut self, name: Text, toml: &Toml, keys: &[&str]) -> Result<Variable> {
        let doc = self.comments.take(extent(&name, toml));
        let mut variable = Variable { doc, ..Variable::default() };
        for (key, toml) in entries(toml)? {
            match key.as_str() {
                other if !keys.contains(&other) => return Err(unknown_key(&key, keys)),
                "type" => variable.ty = text(toml, "a type")?,
                "fill" => variable.fill = Some(value(toml)?),
                "hidden" => variable.hidden = value(toml)?.boolean()?,
                "id" => variable.id = Some(text(toml, "a UUID")?),
                _ => variable.default = Some(value(toml)?),
            }
        }
        if get(toml, "type").is_none() {
            let problem = Problem::new(name.span, format!("{} needs a `type`", *name));
            return Err(problem.hint("as in { type = \"Int32\" }"));
        }
        Ok(Variable { name, ..variable })
    }

    fn graph(&mut self, name: Text, toml: &Toml) -> Result<Graph> {
        let (doc, listed) = (self.comments.take(name.span), entries(toml)?);
        let Some(entry) = get(toml, ENTRY) else {
            let problem = Problem::new(name.span, format!("{} has no entry", *name));
            return Err(problem.hint("add `entry = { next = \"...\" }`"));
        };
        let signature = signature(entry)?;
        let mut nodes: Vec<_> =
            listed.into_iter().map(|(key, toml)| self.node(key, toml)).collect();
        nodes.sort_by_key(|node| *node.name != ENTRY);
        Ok(Graph { name, doc, signature, nodes })
    }

    fn node(&mut self, name: Text, toml: &Toml) -> Node {
        let span = extent(&name, toml);
        let mut node = Node { span, comment: self.comments.take(span), ..Node::default() };
        node.kind = match get(toml, "node") {
            None if *name == ENTRY => Text { value: ENTRY.into(), span: name.span },
            written => written.and_then(|kind| text(kind, "").ok()).unwrap_or_default(),
        };
        node.name = name;
        let listed = entries(toml);
        if listed.is_ok() {
            self.problems.extend(check_kind(&node).err());
        }
        for (key, toml) in self.report(listed).unwrap_or_default() {
            let read = node_key(&mut node, key, toml);
            self.report(read);
        }
        node
    }

    fn entries<'t, 'i>(&mut self, table: &'t Toml<'i>) -> Vec<(Text, &'t Toml<'i>)> {
        self.report(entries(table)).unwrap_or_default()
    }

    fn report<T>(&mut self, read: Result<T>) -> Option<T> {
        read.map_err(|problem| self.problems.push(problem)).ok()
    }
}

fn check_kind(node: &Node) -> Result<()> {
    let Node { name, kind, .. } = node;
    Err(match node.kind() {
        _ if name.is_empty() || name.contains('.') => {
            Problem::new(name.span, "A node's name is not empty, and has no `.`")
        }
        None if kind.is_empty() => Problem::new(name.span, "This node does not say its kind")
            .hint("as in { node = \"call\", ... }"),
        None => Problem::new(kind.span, format!("Unknown kind of node `{}`", kind.value))
            .suggest(kind, Kind::all().map(|kind| kind.shape().name)),
        Some(found) if (found == Kind::Entry) != (name.value == ENTRY) => {
            Problem::new(kind.span, "A graph has one entry, which is the node named `entry`")
        }
        Some(_) => return Ok(()),
    })
}

fn node_key(node: &mut Node, key: Text, toml: &Toml) -> Result<()> {
    let shape = node.kind().map(Kind::shape);
    let mut known = vec!["node", "inputs"];
    known.extend(shape.map_or([&["next"][..], &[]], |s| [s.exits, s.settings]).concat());
    known.extend(SIGNATURE.iter().filter(|_| *node.name == ENTRY));
    if !known.contains(&key.as_str()) {
        // Nothing is known of what an unknown node may state.
        return shape.map_or(Ok(()), |_| Err(unknown_key(&key, &known)));
    }
    let (settings, name) = (&mut node.settings, |wanted| text(toml, wanted).map(Some));
    let wire = |pin: Text, toml| Ok(Wire { pin, to: text(toml, "a node's name")? });
    match key.as_str() {
        other if other == "node" || SIGNATURE.contains(&other) => {}
        "inputs" => {
            for (pin, toml) in entries(toml)? {
                node.inputs.push(Input { pin, value: value(toml)? });
            }
        }
        "name" => settings.name = name("a member's name")?,
        "function" => settings.function = name("a function's name")?,
        "method" => settings.method = name("a method's name")?,
        "class" => settings.class = name("a class")?,
        "type" => settings.ty = name("a type")?,
        "text" => settings.text = name("text")?,
        "parent" => settings.parent = value(toml)?.boolean()?,
        "inline" => settings.inline = value(toml)?.boolean()?,
        "start" => settings.start = value(toml)?.boolean()?,
        "steps" => {
            let DeValue::Array(steps) = toml.get_ref() else {
                return Err(value(toml)?.expected("a list of nodes' names"));
            };
            for (number, step) in (1..).zip(steps.iter()) {
                let pin = Text { value: format!("steps.{number}"), span: span(step) };
                node.wires.push(wire(pin, step)?);
            }
        }
        "cases" => {
            for (case, toml) in entries(toml)? {
                node.wires.push(wire(Text { value: format!("cases.{}", *case), ..case }, toml)?);
            }
        }
        _ => node.wires.push(wire(key, toml)?),
    }
    Ok(())
}

fn signature(entry: &Toml) -> Result<Signature> {
    let mut signature = Signature::default();
    for (key, toml) in entries(entry)? {
        match key.as_str() {
            "parameters" => {
                for (name, ty) in entries(toml)? {
                    check_name(&name)?;
                    signature.parameters.push(Parameter { name, ty: text(ty, "a type")? });
                }
            }
            "result" => signature.result = Some(text(toml, "a type")?),
            "static" => signature.is_static = value(toml)?.boolean()?,
            "async" => signature.is_async = Some(value(toml)?.boolean()?),
            "id" => signature.id = Some(text(toml, "a UUID")?),
            _ => {}
        }
    }
    Ok(signature)
}

/// A layout means nothing to a build, so what cannot be read of it is passed over.
fn position(toml: &Toml) -> Option<Position> {
    let pixels = |item: &Value| match item.value {
        Data::Integer(number) => number.try_into().ok(),
        Data::Decimal(number) => Some(number.round() as i32),
        _ => None,
    };
    match value(toml).ok()?.items().iter().map(pixels).collect::<Option<Vec<i32>>>()?[..] {
        [x, y] => Some(Position { x, y, size: None }),
        [x, y, width, height] => Some(Position { x, y, size: Some([width, height]) }),
        _ => None,
    }
}

fn check_name(name: &Text) -> Result<()> {
    if is_name(name) {
        return Ok(());
    }
    Err(Problem::new(name.span, format!("`{}` is not a usable name", name.value))
        .hint("use ASCII letters, digits and `_`, start with no digit, and avoid Lua's keywords"))
}

fn unknown_key(key: &Text, known: &[&str]) -> Problem {
    Problem::new(key.span, format!("Unknown key `{}`", key.value))
        .suggest(key, known)
        .hint(format!("the keys here are {}", known.join(", ")))
}
