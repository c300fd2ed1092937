//! The lines of an OBJ or MTL file.

use epok_model::Diagnostic;

use crate::Source;

/// A line, with those that continue it.
pub struct Statement {
    line: u32,
    /// In lower case.
    pub keyword: String,
    /// What follows the keyword, with any comment.
    rest: String,
}

pub fn statements(source: &Source) -> Vec<Statement> {
    let text = decode(&source.bytes);
    let mut lines = (1..).zip(text.lines().flat_map(|line| line.split('\r')));
    let mut found = Vec::new();
    while let Some((line, text)) = lines.next() {
        let text = text.trim_ascii();
        if text.is_empty() || text.starts_with('#') {
            continue;
        }
        let (keyword, rest) = text.split_once([' ', '\t']).unwrap_or((text, ""));
        let (keyword, mut rest) = (keyword.to_ascii_lowercase(), rest.to_owned());
        while is_continued(&keyword, &rest) {
            rest.pop();
            rest.truncate(rest.trim_ascii_end().len());
            rest.push(' ');
            rest.push_str(lines.next().map_or("", |(_, next)| next.trim_ascii()));
        }
        found.push(Statement { line, keyword, rest: rest.trim_ascii().to_owned() });
    }
    found
}

/// The formats name no encoding. A byte that is not UTF-8 is read as Latin-1, which keeps names
/// apart whatever their code page was.
fn decode(bytes: &[u8]) -> String {
    if let Some((encoding, _)) = encoding_rs::Encoding::for_bom(bytes) {
        return encoding.decode(bytes).0.into_owned();
    }
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().copied().map(char::from));
    }
    text
}

fn is_continued(keyword: &str, rest: &str) -> bool {
    let Some(before) = rest.strip_suffix('\\') else { return false };
    // An exporter with no file to name may write only its folder.
    let is_folder =
        keyword.starts_with("map_") && !before.is_empty() && !before.ends_with([' ', '\t']);
    !is_folder
}

impl Statement {
    /// The words before any comment.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.rest.split('#').next().unwrap_or_default().split_ascii_whitespace()
    }

    /// The rest as a name or a path. It may hold a `#`, as 3ds Max's `Material #25` does, so only
    /// one that stands alone is sure to start a comment.
    pub fn name(&self) -> &str {
        let alone = |&(at, _): &(usize, &str)| {
            let (before, after) = (&self.rest[..at], &self.rest[at + 1..]);
            [before.bytes().next_back(), after.bytes().next()]
                .iter()
                .flatten()
                .all(u8::is_ascii_whitespace)
        };
        let end = self.rest.match_indices('#').find(alone).map_or(self.rest.len(), |(at, _)| at);
        self.rest[..end].trim_ascii_end()
    }

    pub fn numbers(&self) -> Result<Vec<f32>, String> {
        self.words()
            .map(|word| number(word).ok_or_else(|| format!("`{word}` is not a number")))
            .collect()
    }

    pub fn error(&self, source: &Source, message: impl std::fmt::Display) -> Diagnostic {
        source.error_on(self.line, 1, message)
    }

    pub fn warn(&self, source: &Source, message: impl std::fmt::Display) {
        source.warn(self.error(source, message));
    }
}

pub fn number(word: &str) -> Option<f32> {
    word.parse().ok().filter(|value: &f32| value.is_finite())
}

/// A name without what may be a comment.
pub fn before_hash(name: &str) -> &str {
    name.split('#').next().unwrap_or_default().trim_ascii_end()
}

/// Looks for the file that a statement names, perhaps in quotes or before a comment.
pub fn find(source: &Source, name: &str) -> Option<String> {
    [name, before_hash(name)].into_iter().find_map(|name| source.find(name.trim_matches('"')))
}
