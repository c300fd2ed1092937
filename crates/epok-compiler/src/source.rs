//! Positions in a script's text.

use std::cell::RefCell;
use std::collections::BTreeMap;

use epok_ir::{NodeId, Origin};
use epok_model::{Location, Mention, Name, Named};

use crate::{Lookup, Scope};

/// A range of bytes. Scripts are far smaller than 4 GiB.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }

    pub fn of(self, text: &str) -> &str {
        &text[self.start()..self.end()]
    }

    /// The span without the quotes that it has in `text`, if it has any.
    pub fn unquoted(self, text: &str) -> Self {
        let rest = self.of(text).trim_start_matches(['"', '\'']);
        let start = self.end() - rest.len();
        Span::new(start, start + rest.trim_end_matches(['"', '\'']).len())
    }
}

/// A piece of the source, usually a name.
#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    pub text: &'a str,
    pub span: Span,
}

impl<'a> Word<'a> {
    /// What follows the first `bytes` bytes, trimmed.
    pub fn skip(self, bytes: usize) -> Self {
        let rest = self.text[bytes..].trim_start();
        let start = self.span.start() + self.text.len() - rest.len();
        let text = rest.trim_end();
        Self { text, span: Span::new(start, start + text.len()) }
    }

    /// The part before the first character that `ends` it, and the trimmed rest.
    pub fn split(self, ends: impl FnMut(char) -> bool) -> (Self, Self) {
        let length = self.text.find(ends).unwrap_or(self.text.len());
        let span = Span::new(self.span.start(), self.span.start() + length);
        (Self { text: &self.text[..length], span }, self.skip(length))
    }
}

/// A script's text, indexed so that finding a line and a column never rescans it.
pub struct Source<'a> {
    pub path: Name,
    pub text: &'a str,
    line_starts: Vec<u32>,
    /// Where the bytes that continue a character are, since columns count characters.
    continuations: Vec<u32>,
    /// The nodes of a graph, in order. Text has none.
    nodes: Vec<Span>,
    /// What diagnostics call some parts of the text, by where they start.
    labels: BTreeMap<u32, (Span, String)>,
    mentions: RefCell<Vec<Mention>>,
    /// Only tools ask for these.
    lookups: Option<RefCell<Vec<Lookup>>>,
}

impl<'a> Source<'a> {
    pub fn new(path: &str, text: &'a str) -> Self {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let (mut line_starts, mut continuations) = (vec![0], Vec::new());
        let (mut rest, mut at) = (text.as_bytes(), 0);
        while let [byte, after @ ..] = rest {
            match (*byte, after) {
                (b'\r', [b'\n', ..]) => {}
                (b'\n' | b'\r', _) => line_starts.push(at + 1),
                (0x80..=0xbf, _) => continuations.push(at),
                _ => {}
            }
            (rest, at) = (after, at + 1);
        }
        Self {
            path: path.into(),
            text,
            line_starts,
            continuations,
            nodes: Vec::new(),
            labels: BTreeMap::new(),
            mentions: RefCell::default(),
            lookups: None,
        }
    }

    pub(crate) fn for_tools(path: &str, text: &'a str) -> Self {
        Self { lookups: Some(RefCell::default()), ..Self::new(path, text) }
    }

    /// Whether a tool is reading the file, and wants all that can be made of it.
    pub fn is_for_tools(&self) -> bool {
        self.lookups.is_some()
    }

    /// Declares the next node of a graph, which becomes the origin of everything inside `span`.
    pub fn add_node(&mut self, span: Span) -> NodeId {
        self.nodes.push(span);
        NodeId(self.nodes.len() as u32 - 1)
    }

    /// Starts the message of each problem inside `span` with `label`. The innermost one counts.
    pub fn label(&mut self, span: Span, label: String) {
        self.labels.insert(span.start, (span, label));
    }

    /// The line and the label of each node.
    pub(crate) fn node_names(&self) -> Vec<(u32, Name)> {
        let named = |&span: &Span| {
            (self.line_and_column(span.start).0, self.label_at(span).unwrap_or_default().into())
        };
        self.nodes.iter().map(named).collect()
    }

    pub(crate) fn label_at(&self, span: Span) -> Option<&str> {
        let mut earlier = self.labels.range(..=span.start).rev().map(|(_, labelled)| labelled);
        earlier.find(|(around, _)| span.start < around.end).map(|(_, label)| label.as_str())
    }

    /// The origin of an IR node that is made from `span`.
    pub fn origin(&self, span: Span) -> Origin {
        let (line, column) = self.line_and_column(span.start);
        let node = self.nodes.partition_point(|node| node.end <= span.start);
        if self.nodes.get(node).is_some_and(|node| node.start <= span.start) {
            return Origin::Node { id: NodeId(node as u32), line };
        }
        let end = self.line_starts.get(line as usize).map_or(span.end, |&next| span.end.min(next));
        let first_line = Span { end, ..span }.of(self.text).trim_end_matches(['\n', '\r']);
        let width = self.characters(span.start, span.start + first_line.len() as u32);
        Origin::Span { line, column, width }
    }

    /// The text to underline for a problem with an IR node.
    pub fn span(&self, origin: Origin) -> Span {
        match origin {
            Origin::Node { id, .. } => self.nodes[id.0 as usize],
            Origin::Span { line, column, width } => {
                let skip = |from: usize, characters: u32| {
                    let next = self.text[from..].char_indices().nth(characters as usize);
                    next.map_or(self.text.len(), |(offset, _)| from + offset)
                };
                let start = skip(self.line_starts[line as usize - 1] as usize, column - 1);
                Span::new(start, skip(start, width))
            }
        }
    }

    /// Where `span` starts, with the file.
    pub fn location(&self, span: Span) -> Location {
        let (line, column) = self.line_and_column(span.start);
        Location { file: self.path.clone(), line, column }
    }

    /// Records that `span` names something which may be renamed or moved.
    pub fn mention(&self, span: Span, named: Named) {
        let (file, span) = (self.path.clone(), span.start()..span.end());
        self.mentions.borrow_mut().push(Mention { file, span, named });
    }

    /// Each once, in the order of the text. When and how often each was met depends on other files.
    pub(crate) fn into_mentions(self) -> Vec<Mention> {
        let mut mentions = self.mentions.into_inner();
        mentions.sort_by_key(|mention| (mention.span.start, mention.span.end));
        mentions.dedup();
        mentions
    }

    /// Records where a name is looked up. Its span may be that of a whole string, in which a path
    /// such as `next.next` is then followed from left to right.
    pub fn note(&self, name: Word, scope: impl FnOnce() -> Scope) {
        let Some(lookups) = &self.lookups else { return };
        let starts =
            || find_word(name.span.of(self.text), name.text).map(|at| name.span.start() + at);
        let done = lookups.borrow().last().map_or(0, |last| last.span.end());
        if let Some(start) = starts().find(|&start| start >= done).or_else(|| starts().next()) {
            self.note_whole(Span::new(start, start + name.text.len()), scope);
        }
    }

    /// The same for all the text of a span, such as an asset's path.
    pub fn note_whole(&self, span: Span, scope: impl FnOnce() -> Scope) {
        if let Some(lookups) = &self.lookups {
            lookups.borrow_mut().push(Lookup { span: span.unquoted(self.text), scope: scope() });
        }
    }

    /// The same for each part of the qualified name that a span starts with.
    pub fn note_path(&self, span: Span) {
        if let Some(lookups) = &self.lookups {
            lookups.borrow_mut().extend(Lookup::of_path(self.text, span.unquoted(self.text)));
        }
    }

    pub(crate) fn into_lookups(self) -> Vec<Lookup> {
        self.lookups.unwrap_or_default().into_inner()
    }

    fn line_and_column(&self, offset: u32) -> (u32, u32) {
        let line = count_below(&self.line_starts, offset + 1);
        (line, self.characters(self.line_starts[line as usize - 1], offset) + 1)
    }

    fn characters(&self, start: u32, end: u32) -> u32 {
        let continuing = |offset| count_below(&self.continuations, offset);
        end - start - (continuing(end) - continuing(start))
    }
}

/// The offsets at which `word` stands in `text` and is not part of a longer name.
pub fn find_word<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = usize> {
    let is_letter = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let starts = text.match_indices(word).map(|(at, _)| at);
    starts.filter(move |&at| {
        !text[..at].ends_with(is_letter) && !text[at + word.len()..].starts_with(is_letter)
    })
}

fn count_below(sorted: &[u32], bound: u32) -> u32 {
    sorted.partition_point(|&offset| offset < bound) as u32
}
