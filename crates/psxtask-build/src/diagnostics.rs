//! Renders diagnostics for a terminal.

use std::fmt;

use annotate_snippets::renderer::Style;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use camino::Utf8PathBuf;
use epok_model::{Diagnostic, Severity};

use crate::files::{Disk, Files, Reader};

/// After this many, diagnostics are shown by their first line alone.
const MAX_EXCERPTS: usize = 200;

/// The diagnostics of one game, in the order of their files and lines.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics {
    /// The folder that the locations' paths start from.
    pub root: Utf8PathBuf,
    pub list: Vec<Diagnostic>,
}

impl Diagnostics {
    /// Sorts the list, and drops repeats.
    pub fn new(root: impl Into<Utf8PathBuf>, mut list: Vec<Diagnostic>) -> Diagnostics {
        list.sort();
        list.dedup_by(|a, b| a.location == b.location && a.message == b.message);
        Diagnostics { root: root.into(), list }
    }

    /// Whether any of them fails the build.
    pub fn has_errors(&self) -> bool {
        self.list.iter().any(Diagnostic::is_error)
    }

    /// Each one's first line, its excerpt and its hints, and a blank line after it.
    pub fn render(&self, color: bool) -> String {
        self.render_from(&Disk::new(&self.root), color)
    }

    /// The same, with excerpts from these files.
    pub fn render_from(&self, files: &dyn Files, color: bool) -> String {
        let mut out = String::new();
        let mut shown = 0;
        for in_file in self.list.chunk_by(|a, b| a.location.file == b.location.file) {
            // An image, or a very large file, has no text to quote.
            let text = Reader::new(files).text(&in_file[0].location.file).unwrap_or_default();
            let text = epok_model::without_lone_returns(&text);
            let lines: Vec<&str> = text.trim_start_matches('\u{feff}').lines().collect();
            for diagnostic in in_file {
                let style = if color { Style::new().bold() } else { Style::new() };
                // The location stays bare, since editors look for it at the start of the line.
                let first_line = diagnostic.to_string();
                let (place, message) = first_line.split_at(diagnostic.location.to_string().len());
                out += &format!("{place}{style}{message}{style:#}\n");
                shown += 1;
                if shown <= MAX_EXCERPTS {
                    let line = lines.get(diagnostic.location.line.saturating_sub(1) as usize);
                    out += &details(diagnostic, line.copied(), color);
                }
            }
        }
        out
    }
}

fn details(diagnostic: &Diagnostic, line: Option<&str>, color: bool) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let excerpt = line.filter(|line| !line.trim().is_empty()).map(|line| {
        let offset =
            |chars: u32| line.char_indices().nth(chars as usize).map_or(line.len(), |c| c.0);
        let start = diagnostic.location.column.saturating_sub(1);
        let span = offset(start)..offset(start.saturating_add(diagnostic.width.max(1)));
        Snippet::source(line)
            .line_start(diagnostic.location.line as usize)
            .annotation(AnnotationKind::Primary.span(span))
    });
    let invisible = line.and_then(|line| invisible_character(line, diagnostic.location.column));
    let hints = diagnostic
        .hints
        .iter()
        .chain(&invisible)
        .map(|hint| Level::HELP.with_name("hint").message(hint));
    let group = Group::with_level(level).elements(excerpt).elements(hints);
    if group.is_empty() {
        return "\n".into();
    }
    let renderer = if color { Renderer::styled() } else { Renderer::plain() };
    format!("{}\n\n", renderer.render(&[group]))
}

/// Names a character at the column that looks like a plain space, or like nothing. Text that was
/// copied from a web page often has one, and no parser's message shows it.
fn invisible_character(line: &str, column: u32) -> Option<String> {
    let found = line.chars().nth(column.checked_sub(1)? as usize)?;
    let has_no_width = matches!(found, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
    (has_no_width || (found.is_whitespace() && !found.is_ascii())).then(|| {
        format!(
            "this is the invisible character U+{:04X}; delete it, or type a space",
            found as u32
        )
    })
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.render(false).trim_end())
    }
}

impl std::error::Error for Diagnostics {}
