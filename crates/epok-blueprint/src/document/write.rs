//! A [`Blueprint`] as TOML, with each declaration and each node on one line.

use std::fmt::{self, Display, Formatter};

use toml_writer::{ToTomlKey, ToTomlValue, TomlStringBuilder};

use super::{Blueprint, Data, ENTRY, Enum, Graph, Node, Position, Record, Signature, Variable};

/// Text as lines of comment, each with its line end.
pub fn comment_lines(text: &str) -> String {
    let line = |line: &str| {
        let line = format!("# {}", line.replace(|c: char| c.is_control() && c != '\t', " "));
        format!("{}\n", line.trim_end())
    };
    text.lines().map(line).collect()
}

impl Display for Blueprint {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&line(&self.doc, "extends", quote(&self.extends)))?;
        let constant = |each: &Variable| line(&each.doc, &each.name, each.to_toml("value"));
        let variable = |each: &Variable| line(&each.doc, &each.name, each.to_toml("default"));
        let sections: [(_, String); 4] = [
            ("enums", self.enums.iter().map(|e| line(&e.doc, &e.name, e.to_toml())).collect()),
            ("records", self.records.iter().map(|r| line(&r.doc, &r.name, r.to_toml())).collect()),
            ("constants", self.constants.iter().map(constant).collect()),
            ("variables", self.variables.iter().map(variable).collect()),
        ];
        for (name, lines) in sections.iter().filter(|(_, lines)| !lines.is_empty()) {
            write!(f, "\n[{name}]\n{lines}")?;
        }
        self.graphs.iter().try_for_each(|graph| write!(f, "\n{graph}"))?;
        if !self.notes.is_empty() {
            write!(f, "\n{}", comment_lines(&self.notes))?;
        }
        for graph in &self.graphs {
            let place = |node: &Node| Some(line("", &node.name, node.position?));
            let lines: String = graph.nodes.iter().filter_map(place).collect();
            if !lines.is_empty() {
                write!(f, "\n[layout.{}]\n{lines}", graph.name.to_toml_key())?;
            }
        }
        Ok(())
    }
}

impl Display for Graph {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}[graphs.{}]", comment_lines(&self.doc), self.name.to_toml_key())?;
        self.nodes.iter().try_for_each(|node| {
            let signature = self.signature.entries().into_iter().filter(|_| *node.name == ENTRY);
            f.write_str(&line(&node.comment, &node.name, table(signature.chain(node.entries()))))
        })
    }
}

impl Enum {
    /// What follows its name in a file.
    pub fn to_toml(&self) -> String {
        table(self.variants.iter().map(|(name, number)| (name.as_str(), number)))
    }
}

impl Record {
    /// What follows its name in a file.
    pub fn to_toml(&self) -> String {
        table(self.fields.iter().map(|field| (field.name.as_str(), field.to_toml("default"))))
    }
}

impl Variable {
    /// What follows its name in a file, with its value under `value_key`.
    pub fn to_toml(&self, value_key: &str) -> String {
        let entries = [
            ("type", Some(quote(&self.ty))),
            (value_key, self.default.as_ref().map(|value| value.to_string())),
            ("fill", self.fill.as_ref().map(|value| value.to_string())),
            ("hidden", self.hidden.then(|| "true".into())),
            ("id", self.id.as_ref().map(|id| quote(id))),
        ];
        table(entries.into_iter().filter_map(|(key, value)| Some((key, value?))))
    }
}

impl Signature {
    /// The keys that it gives an entry, with their values as TOML.
    pub fn entries(&self) -> Vec<(&'static str, String)> {
        let parameters = self.parameters.iter().map(|each| (each.name.as_str(), quote(&each.ty)));
        let entries = [
            ("parameters", (!self.parameters.is_empty()).then(|| table(parameters))),
            ("result", self.result.as_ref().map(|ty| quote(ty))),
            ("static", self.is_static.then(|| "true".into())),
            ("async", self.is_async.map(|is_async| is_async.to_string())),
            ("id", self.id.as_ref().map(|id| quote(id))),
        ];
        entries.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
    }
}

impl Node {
    /// What follows its name in a file.
    pub fn to_toml(&self) -> String {
        table(self.entries())
    }

    /// Its keys, with their values as TOML.
    pub fn entries(&self) -> Vec<(&str, String)> {
        let mut entries =
            Vec::from_iter((*self.name != ENTRY).then(|| ("node", quote(&self.kind))));
        let texts = self.settings.texts().into_iter();
        entries.extend(texts.filter_map(|(key, text)| Some((key, quote(text.as_ref()?)))));
        let flags = self.settings.flags().into_iter().filter(|(_, is_on)| *is_on);
        entries.extend(flags.map(|(key, _)| (key, "true".to_owned())));
        if !self.inputs.is_empty() {
            let inputs = self.inputs.iter().map(|input| (input.pin.as_str(), &*input.value));
            entries.push(("inputs", table(inputs)));
        }
        if self.group("steps").next().is_some() {
            entries.push(("steps", list(self.group("steps").map(|(_, wire)| quote(&wire.to)))));
        }
        if self.group("cases").next().is_some() {
            let cases = self.group("cases").map(|(case, wire)| (case, quote(&wire.to)));
            entries.push(("cases", table(cases)));
        }
        let single = self.wires.iter().filter(|wire| !wire.pin.contains('.'));
        entries.extend(single.map(|wire| (wire.pin.as_str(), quote(&wire.to))));
        entries
    }
}

impl Display for Data {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Data::Bool(value) => value.to_string(),
            Data::Integer(number) => number.to_string(),
            Data::Decimal(number) => format!("{number:?}"),
            Data::Text(text) => quote(text),
            Data::List(items) => list(items.iter().map(|item| &item.value)),
            Data::Table(entries) => table(entries.iter().map(|(key, item)| (&**key, &item.value))),
        })
    }
}

impl Display for Position {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&list([self.x, self.y].into_iter().chain(self.size.into_iter().flatten())))
    }
}

fn line(comment: &str, key: &str, value: impl Display) -> String {
    format!("{}{} = {value}\n", comment_lines(comment), key.to_toml_key())
}

fn quote(text: &str) -> String {
    TomlStringBuilder::new(text).as_basic().to_toml_value()
}

fn list(items: impl Iterator<Item: Display>) -> String {
    format!("[{}]", items.map(|item| item.to_string()).collect::<Vec<_>>().join(", "))
}

fn table<'a>(entries: impl IntoIterator<Item = (&'a str, impl Display)>) -> String {
    let entry = |(key, value): (&str, _)| format!("{} = {value}", key.to_toml_key());
    let entries: Vec<_> = entries.into_iter().map(entry).collect();
    if entries.is_empty() { "{}".into() } else { format!("{{ {} }}", entries.join(", ")) }
}
