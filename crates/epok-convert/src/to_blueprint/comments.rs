//! Hands out a script's comments in order, each once.

use std::collections::VecDeque;

use epok_compiler::Span;
use epok_lua::syntax::{Annotation, Chunk};

pub struct Comments<'a> {
    text: &'a str,
    /// Where each starts, and what it says.
    rest: VecDeque<(usize, String)>,
}

impl<'a> Comments<'a> {
    pub fn new(text: &'a str, chunk: &Chunk) -> Comments<'a> {
        let said = |span: &Span| {
            let found =
                chunk.annotations.binary_search_by_key(&span.start(), |each| each.span.start());
            let said = match found {
                Ok(index) => description(&chunk.annotations[index])?,
                Err(_) => words(span.of(text)).to_owned(),
            };
            Some((span.start(), said))
        };
        Comments { text, rest: chunk.comments.iter().filter_map(said).collect() }
    }

    /// Those up to the end of `span`, and one that follows it on its line.
    pub fn through(&mut self, span: Span) -> String {
        let after = &self.text[span.end()..];
        self.before(span.end() + after.find(['\r', '\n']).unwrap_or(after.len()))
    }

    /// Those that start before `end`.
    pub fn before(&mut self, end: usize) -> String {
        let count = self.rest.partition_point(|(start, _)| *start < end);
        self.rest.drain(..count).map(|(_, said)| said).collect::<Vec<_>>().join("\n")
    }
}

/// A comment without its dashes and brackets.
fn words(comment: &str) -> &str {
    let inner = comment[2..].strip_prefix('[').and_then(|rest| {
        let rest = rest.trim_start_matches('=').strip_prefix('[')?;
        rest.strip_suffix(']')?.trim_end_matches('=').strip_suffix(']')
    });
    let line = comment.trim_start_matches('-');
    inner.map_or(line.strip_prefix(' ').unwrap_or(line).trim_end(), str::trim)
}

/// What an annotation says beyond what a Blueprint states in its own way.
fn description(annotation: &Annotation) -> Option<String> {
    let Annotation { tag, rest, .. } = annotation;
    let after = |count: usize| {
        let rest = (0..count).fold(*rest, |rest, _| rest.split(char::is_whitespace).1);
        Some(rest.text.trim_start_matches(['#', ' '])).filter(|text| !text.is_empty())
    };
    match *tag {
        "param" => Some(format!("{}: {}", rest.split(char::is_whitespace).0.text, after(2)?)),
        "return" => Some(format!("Result: {}", after(1)?)),
        "class" => {
            let parent = rest.split(|c| c == ':').1;
            let described =
                (!parent.text.is_empty()).then(|| parent.skip(1).split(char::is_whitespace).1)?;
            Some(described.text.to_owned()).filter(|text| !text.is_empty())
        }
        "type" | "enum" | "id" => after(1).map(str::to_owned),
        "override" | "async" => after(0).map(str::to_owned),
        _ => Some(format!("@{tag} {}", rest.text)),
    }
}
