//! XML and JSON with the place of each string.

use std::ops::Range;

use jsonc_parser::ast::{Object, Value};
use roxmltree::{Document, Node, ParsingOptions};

use super::Syntax;
use super::scanner::{Malformed, Scanner};

/// The XML parser recurses. No file that a cooker accepts comes near this.
const MAX_XML_DEPTH: usize = 256;

/// A string, and the bytes of the file that spell it.
pub struct Text {
    pub value: String,
    pub span: Range<usize>,
    pub syntax: Syntax,
}

/// An XML element.
pub struct Element<'a> {
    node: Node<'a, 'a>,
    start: usize,
}

impl Element<'_> {
    pub fn name(&self) -> &str {
        self.node.tag_name().name()
    }

    pub fn attribute(&self, name: &str) -> Option<Text> {
        let attribute = self.node.attribute_node(name)?;
        let span = shifted(attribute.range_value(), self.start);
        Some(Text { value: attribute.value().to_owned(), span, syntax: Syntax::Xml })
    }
}

/// Visits every element of the file, if its root has one of these names.
pub fn each_element(
    scanner: &mut Scanner,
    roots: &[&str],
    visit: fn(&mut Scanner, &Element),
) -> Result<(), Malformed> {
    let (text, start) = scanner.text()?;
    let deepen = |depth: usize, pair: &[u8]| match pair {
        b"</" | b"/>" => Some(depth.saturating_sub(1)),
        [b'<', next] if !b"!?".contains(next) => (depth < MAX_XML_DEPTH).then_some(depth + 1),
        _ => Some(depth),
    };
    text.as_bytes().windows(2).try_fold(0, deepen).ok_or(Malformed)?;
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(|_| Malformed)?;
    if roots.contains(&document.root_element().tag_name().name()) {
        let elements = document.descendants().filter(Node::is_element);
        elements.for_each(|node| visit(scanner, &Element { node, start }));
    }
    Ok(())
}

/// A JSON object.
pub struct Members<'a> {
    /// The key that it is under, directly or in a list. The root's is empty.
    pub key: &'a str,
    object: &'a Object<'a>,
    start: usize,
}

impl Members<'_> {
    /// The members that are strings.
    pub fn texts(&self) -> impl Iterator<Item = (&str, Text)> {
        self.object.properties.iter().filter_map(|member| {
            let string = member.value.as_string_lit()?;
            let span = shifted(string.range.start..string.range.end, self.start);
            let text = Text { value: string.value.to_string(), span, syntax: Syntax::Quoted };
            Some((member.name.as_str(), text))
        })
    }

    pub fn text(&self, name: &str) -> Option<Text> {
        self.texts().find(|(key, _)| *key == name).map(|(_, text)| text)
    }

    pub fn has(&self, name: &str) -> bool {
        self.object.get(name).is_some()
    }
}

/// Visits every object of the JSON that is at `start` in its file, the root first.
pub fn each_object(
    json: &str,
    start: usize,
    visit: &mut dyn FnMut(&Members),
) -> Result<(), Malformed> {
    fn walk(key: &str, value: &Value, start: usize, visit: &mut dyn FnMut(&Members)) {
        match value {
            Value::Array(list) => {
                list.elements.iter().for_each(|item| walk(key, item, start, visit))
            }
            Value::Object(object) => {
                visit(&Members { key, object, start });
                for member in &object.properties {
                    walk(member.name.as_str(), &member.value, start, visit);
                }
            }
            _ => {}
        }
    }
    let parsed = jsonc_parser::parse_to_ast(json, &Default::default(), &Default::default());
    walk("", &parsed.ok().and_then(|parsed| parsed.value).ok_or(Malformed)?, start, visit);
    Ok(())
}

fn shifted(span: Range<usize>, by: usize) -> Range<usize> {
    span.start + by..span.end + by
}
