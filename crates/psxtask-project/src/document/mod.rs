//! Edits a TOML file by the paths of its keys, and leaves every other line as it was.

mod json;
mod tree;

use std::ops::Range;

use epok_scene::Node;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use toml_edit::DocumentMut;

pub(crate) use self::json::number;
pub use self::json::{to_json, to_text};
use crate::{Bytes, Edit, GameFiles, Refusal};

/// One step of a path into a TOML file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(untagged)]
pub enum Key {
    /// An item of a list, from 0. The list's length adds one.
    Index(usize),
    /// A key of a table.
    Name(String),
    /// The table of a list that has this `name`, or else no name and this `class`. It is added if
    /// there is none.
    #[serde(skip)]
    Entry { name: String, class: String },
}

impl Key {
    /// Which of some tables, each given by its `name` and its `class`, an entry is.
    pub(crate) fn find<'a>(
        &self,
        mut tables: impl Iterator<Item = [Option<&'a str>; 2]> + Clone,
    ) -> Option<usize> {
        let Key::Entry { name, class } = self else { return None };
        let is_class =
            |written: &str| written.rsplit(['.', ':']).next() == class.rsplit(['.', ':']).next();
        let named = tables.clone().position(|[written, _]| written == Some(name));
        named.or_else(|| {
            tables.position(|[name, class]| name.is_none() && class.is_some_and(is_class))
        })
    }
}

impl From<&str> for Key {
    fn from(name: &str) -> Key {
        Key::Name(name.to_owned())
    }
}

/// The list whose tables are parsed one by one, so that an edit of a large scene costs one actor.
const ACTORS: &str = "actor";

/// A file, and the edits made to it so far.
pub(crate) struct Document {
    path: String,
    before: Option<Bytes>,
    byte_order_mark: &'static str,
    line_end: &'static str,
    /// The text before the first `[[actor]]`, then each actor's with the comments above it.
    parts: Vec<String>,
}

impl Document {
    /// A file that does not exist is empty. `node` is the file as a snapshot parsed it, if it did.
    pub fn open(files: &GameFiles, path: &str, node: Option<&Node>) -> Result<Document, Refusal> {
        let before = files.saved_bytes(path)?;
        let whole = str::from_utf8(before.as_deref().unwrap_or_default())
            .map_err(|_| Refusal::new(format_args!("{path} is not UTF-8 text")))?;
        let text = whole.trim_start_matches('\u{feff}');
        let byte_order_mark = if text.len() < whole.len() { "\u{feff}" } else { "" };
        let line_end = ["\r\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n");
        let lines = lines_of(text);
        let parts = actor_ranges(&lines, node).map(|range| lines[range].concat()).collect();
        Ok(Document { path: path.to_owned(), before, byte_order_mark, line_end, parts })
    }

    /// Gives the place at `keys` a value, making what leads to it; or with none, removes it.
    /// Removing an item renumbers those after it, so remove the last first.
    pub fn set(&mut self, keys: &[Key], value: Option<&Json>) -> Result<(), Refusal> {
        let refusal = Refusal::new(format_args!("{} has no such place", self.path));
        let set = |keys: &[Key], file: &mut DocumentMut| {
            tree::set(file.as_item_mut(), keys, value, true).ok_or(refusal)
        };
        let last = self.parts.len() - 1;
        match keys {
            [Key::Name(list), Key::Index(index), rest @ ..] if list == ACTORS && last > 0 => {
                let part = last.min(index.saturating_add(1));
                let keys = [&[ACTORS.into(), Key::Index(index - (part - 1))], rest].concat();
                self.change_part(part, |file| set(&keys, file))
            }
            // Any other table may be anywhere among the actors.
            _ => self.change(|file| set(keys, file)),
        }
    }

    /// Makes any edit of the whole file.
    pub fn change(
        &mut self,
        edit: impl FnOnce(&mut DocumentMut) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        self.parts = vec![self.parts.concat()];
        self.change_part(0, edit)
    }

    fn change_part(
        &mut self,
        part: usize,
        edit: impl FnOnce(&mut DocumentMut) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let lines = lines_of(&self.parts[part]);
        let plain: String = lines.iter().flat_map(|line| [without_end(line), "\n"]).collect();
        let mut document: DocumentMut = plain.parse().map_err(|_| {
            Refusal::new(format_args!("{} has a syntax error, so repair its text first", self.path))
        })?;
        edit(&mut document)?;
        self.parts[part] = splice(&lines, &document.to_string(), self.line_end);
        Ok(())
    }

    /// `None` if nothing has changed.
    pub fn into_edit(self) -> Option<Edit> {
        let text = self.parts.concat();
        let was_blank = self.before.iter().any(|bytes| bytes.starts_with(self.line_end.as_bytes()));
        // The first table has left, and the blank line below it would now open the file.
        let text = if was_blank { &text } else { text.trim_start_matches(['\r', '\n']) };
        let after = [self.byte_order_mark, text].concat();
        (self.before.as_deref().unwrap_or_default() != after.as_bytes())
            .then(|| Edit::write(&self.path, self.before.as_deref(), after.as_bytes()))
    }
}

/// Each line with its end, whichever that is.
fn lines_of(text: &str) -> Vec<&str> {
    let end = if text.contains('\n') { '\n' } else { '\r' };
    text.split_inclusive(end).collect()
}

fn without_end(line: &str) -> &str {
    line.trim_end_matches(['\r', '\n'])
}

/// The lines of each part. Actors that are not written under headers leave the file in one.
fn actor_ranges(lines: &[&str], node: Option<&Node>) -> impl Iterator<Item = Range<usize>> {
    let actors = node.map_or(&[][..], |node| node.each(ACTORS));
    let start = |actor: &Node| {
        let header = actor.location.line as usize - 1;
        lines.get(header).filter(|line| line.trim_start().starts_with("[["))?;
        let above = lines[..header].iter().rev().map(|line| line.trim());
        let comments = above.clone().take_while(|line| line.starts_with('#')).count();
        let blanks = above.skip(comments).take_while(|line| line.is_empty()).count();
        // Comments that open the file are about all of it.
        Some(if comments == header { header } else { header - comments - blanks })
    };
    let starts = actors.iter().map(start).collect::<Option<Vec<_>>>().unwrap_or_default();
    let ends = starts.clone().into_iter().chain([lines.len()]);
    [0].into_iter().chain(starts).zip(ends).map(|(start, end)| start..end)
}

/// `edited`, which has plain line ends, with the original bytes of the lines around the change.
fn splice(original: &[&str], edited: &str, line_end: &str) -> String {
    let edited: Vec<_> = edited.lines().collect();
    let is_same = |(old, new): &(&&str, &&str)| without_end(old) == **new;
    let head = original.iter().zip(&edited).take_while(is_same).count();
    let rest = original[head..].iter().rev().zip(edited[head..].iter().rev());
    let tail = rest.take_while(is_same).count();
    let mut text = original[..head].concat();
    for line in &edited[head..edited.len() - tail] {
        if !text.is_empty() && !text.ends_with(['\r', '\n']) {
            text += line_end;
        }
        text.extend([*line, line_end]);
    }
    text + &original[original.len() - tail..].concat()
}
