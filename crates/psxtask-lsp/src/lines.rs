//! Byte offsets to the protocol's positions, whose characters are UTF-16 code units.

use std::ops::Range as Span;

use lsp_types::{Position, Range};

/// The byte-order mark.
pub const MARK: char = '\u{feff}';

/// A text with the starts of its lines, which end in LF, CRLF or CR.
pub struct Lines {
    pub text: String,
    starts: Vec<usize>,
    /// Whether the client's text starts with a byte-order mark that this one lacks.
    has_mark: bool,
}

impl Lines {
    pub fn new(text: String, has_mark: bool) -> Lines {
        let lone_returns =
            text.match_indices('\r').filter(|(at, _)| !text[at + 1..].starts_with('\n'));
        let ends = text.match_indices('\n').chain(lone_returns);
        let mut starts: Vec<_> = ends.map(|(at, _)| at + 1).chain([0]).collect();
        starts.sort_unstable();
        Lines { text, starts, has_mark }
    }

    /// A position past the end of its line, or of the text, means that end.
    pub fn offset(&self, Position { line, character }: Position) -> usize {
        let Some(&start) = self.starts.get(line as usize) else { return self.text.len() };
        let mut left = character.saturating_sub(self.hidden_units(line)) as usize;
        for (at, found) in self.text[start..].char_indices() {
            if left < found.len_utf16() || matches!(found, '\r' | '\n') {
                return start + at;
            }
            left -= found.len_utf16();
        }
        self.text.len()
    }

    pub fn span(&self, range: Range) -> Span<usize> {
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        start.min(end)..start.max(end)
    }

    pub fn range(&self, span: Span<usize>) -> Range {
        Range::new(self.position(span.start), self.position(span.end))
    }

    fn position(&self, offset: usize) -> Position {
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        let units =
            self.text.get(self.starts[line]..offset).map_or(0, |it| it.encode_utf16().count());
        Position::new(line as u32, units as u32 + self.hidden_units(line as u32))
    }

    fn hidden_units(&self, line: u32) -> u32 {
        u32::from(self.has_mark && line == 0)
    }
}
