//! Diagnostics as data. `psxtask-build` renders them.

use std::cell::Cell;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Name;

/// A place in an author's file.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Location {
    /// The path from the game's root, with `/` separators.
    pub file: Name,
    /// From 1.
    pub line: u32,
    /// From 1, in characters.
    pub column: u32,
}

impl Location {
    /// The given line and column of `file`.
    pub fn new(file: impl Into<Name>, line: u32, column: u32) -> Location {
        Location { file: file.into(), line, column }
    }

    /// For a problem with a file as a whole.
    pub fn start_of(file: impl Into<Name>) -> Location {
        Location::new(file, 1, 1)
    }

    /// The place of a byte offset in `text`. Its cost is the offset, so keep it for errors.
    pub fn of_offset(file: impl Into<Name>, text: &str, offset: usize) -> Location {
        let bytes = text.as_bytes();
        let before = &bytes[..offset.min(bytes.len())];
        let ends_line = |&at: &usize| {
            bytes[at] == b'\n' || bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n')
        };
        let (line, line_start) =
            (0..before.len()).filter(ends_line).fold((1, 0), |(line, _), at| (line + 1, at + 1));
        let in_line = String::from_utf8_lossy(&before[line_start..]);
        let column = in_line.trim_start_matches('\u{feff}').chars().count() + 1;
        Location::new(file, line as u32, column as u32)
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// Whether a diagnostic fails the build.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

/// One mistake in an author's file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Diagnostic {
    pub location: Location,
    pub severity: Severity,
    pub message: String,
    /// How many characters to underline.
    pub width: u32,
    pub hints: Vec<String>,
}

impl Diagnostic {
    /// A diagnostic that fails the build.
    pub fn error(location: Location, message: impl Into<String>) -> Diagnostic {
        let message = message.into();
        Diagnostic { location, severity: Severity::Error, message, width: 1, hints: Vec::new() }
    }

    /// A diagnostic that lets the build go on.
    pub fn warning(location: Location, message: impl Into<String>) -> Diagnostic {
        Diagnostic { severity: Severity::Warning, ..Diagnostic::error(location, message) }
    }

    /// Tells of something that the build chose to do, and that needs no fix.
    pub fn note(location: Location, message: impl Into<String>) -> Diagnostic {
        Diagnostic { severity: Severity::Note, ..Diagnostic::error(location, message) }
    }

    /// Underlines this many characters.
    pub fn width(self, width: u32) -> Diagnostic {
        Diagnostic { width, ..self }
    }

    /// Adds a line that says what to do.
    pub fn hint(mut self, hint: impl Into<String>) -> Diagnostic {
        self.hints.push(hint.into());
        self
    }

    /// Adds "did you mean" if one of `known` is close to what was `written`, and otherwise lists
    /// them if they are few.
    pub fn suggest(self, written: &str, known: impl IntoIterator<Item: AsRef<str>>) -> Diagnostic {
        const MOST_LISTED: usize = 24;
        let known: Vec<_> = known.into_iter().collect();
        let known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
        match closest(written, &known) {
            Some(name) => self.hint(format!("did you mean `{name}`?")),
            None if (1..=MOST_LISTED).contains(&known.len()) => {
                self.hint(format!("the choices are {}", known.join(", ")))
            }
            None => self,
        }
    }

    /// Whether this fails the build.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Diagnostic {
    /// The first line: `<file>:<line>:<column>: message`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = match self.severity {
            Severity::Error => "",
            Severity::Warning => "warning: ",
            Severity::Note => "note: ",
        };
        write!(f, "{}: {label}{}", self.location, self.message)
    }
}

impl std::error::Error for Diagnostic {}

/// Bounds the searches for a spelling among many names. Each is slow, and nobody reads so many.
#[derive(Debug, Default)]
pub struct SuggestionBudget(Cell<u32>);

impl SuggestionBudget {
    /// Whether one more search may be made.
    pub fn spend(&self) -> bool {
        const SEARCHES: u32 = 50;
        self.0.replace(self.0.get().saturating_add(1)) < SEARCHES
    }
}

/// The known name that `written` most likely misspells: a third of its letters may differ. What
/// the two share before a dot or a slash does not count, or any short `epok.` name would do.
pub fn closest(written: &str, known: impl IntoIterator<Item: AsRef<str>>) -> Option<String> {
    const LONGEST_NAME: usize = 256;
    let written = written.to_lowercase();
    let distance = |name: &str| {
        let name = name.to_lowercase();
        let starts = written.rmatch_indices(['.', '/']).map(|(at, _)| at + 1);
        let shared = starts.into_iter().find(|&end| name.starts_with(&written[..end])).unwrap_or(0);
        Some(strsim::osa_distance(&written, &name)).filter(|&it| it <= (written.len() - shared) / 3)
    };
    let is_near = |name: &str| {
        written.len() <= LONGEST_NAME && name.len().abs_diff(written.len()) <= written.len() / 3
    };
    let found = known.into_iter().filter(|name| is_near(name.as_ref()));
    found
        .filter_map(|name| Some((distance(name.as_ref())?, name)))
        .min_by(|a, b| (a.0, a.1.as_ref()).cmp(&(b.0, b.1.as_ref())))
        .map(|(_, name)| name.as_ref().to_owned())
}

#[cfg(test)]
mod tests {
    use super::closest;

    #[test]
    fn a_suggestion_is_given_only_when_it_is_close() {
        let known = ["epok.log", "epok.spawn", "x", "speed", "assets/hero.png"];
        let cases = [
            ("epok.spwan", Some("epok.spawn")),
            ("epko.spawn", Some("epok.spawn")),
            ("Sped", Some("speed")),
            ("X", Some("x")),
            ("assets/hreo.png", Some("assets/hero.png")),
            ("epok.foo", None),
            ("y", None),
            ("state", None),
            ("assets/wall.png", None),
        ];
        for (written, meant) in cases {
            assert_eq!(closest(written, known).as_deref(), meant, "{written}");
        }
    }
}
