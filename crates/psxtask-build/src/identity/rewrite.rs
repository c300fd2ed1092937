//! Edits the map's text line by line, so that its comments, order and line ends stay.

use std::collections::HashMap;

use epok_model::{Diagnostic, Location};

use super::{FILE, IdentityMap, yaml_key};

const UUID_LEN: usize = 36;

impl IdentityMap {
    /// `text`, which holds an earlier map, with the fewest changes that make it hold this one.
    pub fn rewrite(&self, text: &str) -> Result<String, Diagnostic> {
        let old = IdentityMap::parse(text)?;
        if old == *self {
            return Ok(text.to_owned());
        }
        let body = text.trim_start_matches('\u{feff}');
        let byte_order_mark = &text[..text.len() - body.len()];
        let line_end = ["\r\n", "\n", "\r"].into_iter().find(|end| body.contains(end));
        let line_end = line_end.unwrap_or("\n");

        let mut lines = Lines::read(body, line_end, &old);
        lines.update(self);
        let edited = format!("{byte_order_mark}{}", lines.text());
        if IdentityMap::parse(&edited).is_ok_and(|map| map == *self) {
            Ok(edited)
        } else if !text.contains('#') {
            Ok(format!("{byte_order_mark}{}", self.to_string().replace('\n', line_end)))
        } else {
            let message = "This map cannot be updated without losing its comments";
            Err(Diagnostic::error(Location::start_of(FILE), message)
                .hint("write each entry as `path: uuid`, on a line of its own under `classes:`"))
        }
    }

    fn paths_by_id(&self) -> HashMap<&str, &str> {
        self.classes.iter().map(|(path, id)| (id.as_str(), path.as_str())).collect()
    }
}

struct Lines<'a> {
    lines: Vec<Line<'a>>,
    line_end: &'a str,
}

struct Line<'a> {
    /// With its line end.
    text: String,
    entry: Option<Entry<'a>>,
}

#[derive(Clone, Copy)]
struct Entry<'a> {
    path: &'a str,
    id: &'a str,
    /// The offset of the colon after the path.
    colon: usize,
}

impl<'a> Lines<'a> {
    fn read(text: &str, line_end: &'a str, map: &'a IdentityMap) -> Lines<'a> {
        let paths = map.paths_by_id();
        let line = |text: &str| {
            let entry = text.match_indices(':').find_map(|(colon, _)| {
                let value = text[colon + 1..].trim_start().trim_start_matches(['"', '\'']);
                let (&id, &path) = paths.get_key_value(value.get(..UUID_LEN)?)?;
                Some(Entry { path, id, colon })
            });
            let end = if text.ends_with(['\n', '\r']) { "" } else { line_end };
            Line { text: format!("{text}{end}"), entry: entry.filter(|_| !is_comment(text)) }
        };
        let separator = if line_end == "\r" { '\r' } else { '\n' };
        Lines { lines: text.split_inclusive(separator).map(line).collect(), line_end }
    }

    fn update(&mut self, map: &'a IdentityMap) {
        let mut unwritten = map.paths_by_id();
        let entries = || self.lines.iter().filter_map(|line| Some((line, line.entry?)));
        let is_sorted = entries().is_sorted_by_key(|(_, entry)| entry.path);
        let indent = entries().next().map_or("  ", |(line, _)| line.indent()).to_owned();

        let mut to_insert = Vec::new();
        for line in std::mem::take(&mut self.lines) {
            let Some(entry) = line.entry else {
                self.lines.push(line);
                continue;
            };
            match unwritten.remove(entry.id) {
                Some(path) if path == entry.path => self.lines.push(line),
                Some(path) => {
                    let value = &line.text[entry.colon..];
                    let text = format!("{}{}{value}", line.indent(), yaml_key(path));
                    let renamed = Line { text, entry: Some(Entry { path, ..entry }) };
                    let has_heading = self.lines.last().is_some_and(|line| is_comment(&line.text));
                    if is_sorted && !has_heading { &mut to_insert } else { &mut self.lines }
                        .push(renamed);
                }
                None => self.lines.extend(line.comment_after(entry.colon)),
            }
        }
        for (id, path) in unwritten {
            let text = format!("{indent}{}: {id}{}", yaml_key(path), self.line_end);
            to_insert.push(Line { text, entry: Some(Entry { path, id, colon: 0 }) });
        }
        // Last first, so that each search ends at the line that was just inserted.
        to_insert.sort_by_key(|line| line.entry.map(|entry| std::cmp::Reverse(entry.path)));
        for line in to_insert {
            let place = self.place_for(line.entry.map_or("", |entry| entry.path));
            self.lines.insert(place, line);
        }
    }

    /// Before the first entry with a later path and the comments above it, or else after the last.
    fn place_for(&mut self, path: &str) -> usize {
        let is_later = |line: &Line| line.entry.is_some_and(|entry| entry.path > path);
        if let Some(next) = self.lines.iter().position(is_later) {
            let above = self.lines[..next].iter().rev();
            return next - above.take_while(|line| is_comment(&line.text)).count();
        }
        let last = self.lines.iter().rposition(|line| line.entry.is_some());
        last.unwrap_or_else(|| self.open_classes()) + 1
    }

    /// Finds or adds the line `classes:`, and takes away a value such as `{}`.
    fn open_classes(&mut self) -> usize {
        let found = self.lines.iter().position(|line| line.text.starts_with("classes:"));
        let index = found.unwrap_or(self.lines.len());
        let comment = self.lines.get(index).and_then(|line| line.comment_after(0));
        let rest = comment.map_or(self.line_end.to_owned(), |line| format!(" {}", line.text));
        let line = Line { text: format!("classes:{rest}"), entry: None };
        self.lines.splice(index..index + usize::from(found.is_some()), [line]);
        index
    }

    fn text(&self) -> String {
        self.lines.iter().map(|line| line.text.as_str()).collect()
    }
}

impl<'a> Line<'a> {
    fn indent(&self) -> &str {
        &self.text[..self.text.len() - self.text.trim_start().len()]
    }

    /// The comment that ends this line, as a line of its own.
    fn comment_after(&self, offset: usize) -> Option<Line<'a>> {
        let (_, comment) = self.text[offset..].split_once('#')?;
        Some(Line { text: format!("{}#{comment}", self.indent()), entry: None })
    }
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

#[cfg(test)]
mod tests {
    use epok_model::Id;

    use super::*;

    /// Writes `@A` as the path of `A.lua`, and `=1` as a UUID that starts with 1.
    fn expand(text: &str) -> String {
        let path = |text: String, name| {
            text.replace(&format!("@{name}"), &format!("assets/scripts/{name}.lua"))
        };
        let id = |text: String, n| {
            text.replace(&format!("={n}"), &format!("{n}0000000-0000-4000-8000-000000000000"))
        };
        (1..=4).fold(('A'..='Z').fold(text.to_owned(), path), id)
    }

    #[track_caller]
    fn assert_rewritten(before: &str, entries: &[(&str, &str)], after: &str) {
        let entry = |(path, id): &(&str, &str)| (expand(path), Id::uuid(&expand(id)).unwrap());
        let map = IdentityMap { classes: entries.iter().map(entry).collect() };
        for (mark, end) in [("", "\n"), ("\u{feff}", "\r\n"), ("", "\r")] {
            let saved = |text| format!("{mark}{}", expand(text).replace('\n', end));
            assert_eq!(map.rewrite(&saved(before)), Ok(saved(after)));
        }
    }

    #[test]
    fn new_entries_go_in_order_and_comments_stay_with_their_lines() {
        assert_rewritten(
            "# Ours.\nclasses:\n    @A: =1 # first\n\n    # The boss.\n    '@C': \"=2\"\n# End\n",
            &[("@A", "=1"), ("@B", "=3"), ("@C", "=2"), ("@D", "=4")],
            "# Ours.\nclasses:\n    @A: =1 # first\n\n    @B: =3\n    # The boss.\n    \
             '@C': \"=2\"\n    @D: =4\n# End\n",
        );
    }

    #[test]
    fn a_renamed_entry_keeps_its_comments_and_the_authors_order() {
        let entries = [("@Z", "=1"), ("@B", "=2")];
        for (before, after) in [
            ("  @A: =1 # a\n  @B: =2\n", "  @B: =2\n  @Z: =1 # a\n"),
            ("  # a\n  @A: =1\n  @B: =2\n", "  # a\n  @Z: =1\n  @B: =2\n"),
            ("  @C: =1\n  @B: =2\n", "  @Z: =1\n  @B: =2\n"),
        ] {
            let text = |lines| format!("classes:\n{lines}");
            assert_rewritten(&text(before), &entries, &text(after));
        }
    }

    #[test]
    fn a_removed_entry_leaves_its_comment() {
        let before = "classes:\n  # @A: =1\n  @A: =1 # old\n  @B: =2\n";
        assert_rewritten(before, &[], "classes:\n  # @A: =1\n  # old\n");
    }

    #[test]
    fn a_map_with_no_entries_gains_its_first() {
        let entries = [("@A", "=1")];
        assert_rewritten("# Ours.\n", &entries, "# Ours.\nclasses:\n  @A: =1\n");
        assert_rewritten("classes: {} # none\n", &entries, "classes: # none\n  @A: =1\n");
        assert_rewritten("# Ours.\nclasses:", &entries, "# Ours.\nclasses:\n  @A: =1\n");
    }

    #[test]
    fn a_map_on_one_line_is_written_out_unless_it_has_comments() {
        let entries = [("@A", "=1"), ("@B", "=2")];
        assert_rewritten("classes: { @A: =1 }\n", &entries, "classes:\n  @A: =1\n  @B: =2\n");
        let mut map = IdentityMap::parse(&expand("classes: { @A: =1 }")).unwrap();
        map.adopt(&[expand("@B")]);
        assert!(map.rewrite(&expand("classes: { @A: =1 } # Ours.\n")).is_err());
    }
}
