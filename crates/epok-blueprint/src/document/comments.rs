//! Gives each comment of a file to the declaration that it describes.

use std::collections::BTreeMap;

use epok_compiler::Span;
use toml_parser::lexer::TokenKind;

/// The comments that no declaration has taken yet.
pub struct Comments<'a> {
    text: &'a str,
    /// The end of each, by its start.
    spans: BTreeMap<usize, usize>,
}

impl<'a> Comments<'a> {
    pub fn of(text: &'a str) -> Comments<'a> {
        let tokens = toml_parser::Source::new(text).lex();
        let spans = tokens.filter(|token| token.kind() == TokenKind::Comment).map(|t| t.span());
        Comments { text, spans: spans.map(|span| (span.start(), span.end())).collect() }
    }

    /// The lines of comment above a declaration, and those on its own lines.
    pub fn take(&mut self, declaration: Span) -> String {
        // What precedes a name on its line is at most the rest of a table's header.
        let before = |at: usize| self.text[..at].trim_end_matches([' ', '\t']);
        let line = before(declaration.start());
        let header = ["[graphs.", "[variables.", "[constants.", "[enums.", "[records."];
        let line = header.iter().find_map(|start| line.strip_suffix(start)).unwrap_or(line);
        let mut first = line.len();
        for (&start, &end) in self.spans.range(..first).rev() {
            let is_alone = before(start).is_empty() || before(start).ends_with('\n');
            if !is_alone || !self.text[end..first].trim_start().is_empty() {
                break;
            }
            first = start;
        }
        let after = self.text[declaration.end()..].trim_start_matches([' ', '\t', ']', ',']);
        let taken = self.spans.range(first..=self.text.len() - after.len());
        self.remove(taken.map(|(&start, _)| start).collect())
    }

    /// All that are left.
    pub fn rest(mut self) -> String {
        self.remove(self.spans.keys().copied().collect())
    }

    fn remove(&mut self, starts: Vec<usize>) -> String {
        let line = |start: usize| {
            let line = &self.text[start + 1..self.spans.remove(&start)?];
            Some(line.strip_prefix(' ').unwrap_or(line).trim_end())
        };
        starts.into_iter().filter_map(line).collect::<Vec<_>>().join("\n")
    }
}
