//! A change set as an edit for the client to make, so that its own undo takes it back.

use std::ops::Range;

use lsp_types::TextEdit;
use psxtask_project::{ChangeSet, Edit, Entry, Move};
use serde_json::{Map, Value, json};

use crate::lines::MARK;
use crate::server::Failure;
use crate::session::Session;

impl Session {
    /// The `WorkspaceEdit`. Every client knows its `changes`, which cannot move a file.
    pub fn workspace_edit(&self, changes: &ChangeSet) -> Result<Value, Failure> {
        let refuse = |what: &str| Failure::refused(format!("this {what}, so use `cargo xtask mv`"));
        let mut files = Map::new();
        for edit in &changes.edits {
            let edits =
                self.text_edits(edit).ok_or_else(|| refuse("changes a file that is not text"))?;
            files.insert(self.uri(&edit.path).as_str().to_owned(), json!(edits));
        }
        if changes.moves.is_empty() {
            return Ok(json!({"changes": files}));
        } else if !self.can_move_files {
            return Err(refuse("moves a file, which this editor cannot do"));
        }
        let edits = files.into_iter().map(
            |(uri, edits)| json!({"textDocument": {"uri": uri, "version": null}, "edits": edits}),
        );
        let moves = changes.moves.iter().map(|Move { from, to }| {
            json!({"kind": "rename", "oldUri": self.uri(from), "newUri": self.uri(to)})
        });
        Ok(json!({"documentChanges": edits.chain(moves).collect::<Vec<_>>()}))
    }

    fn text_edits(&self, edit: &Edit) -> Option<Vec<TextEdit>> {
        let (before, after) = (text_of(&edit.before)?, text_of(&edit.after)?);
        let lines = self.lines_of(&edit.path, before.to_owned());
        let edits = differences(before, after).into_iter();
        Some(edits.map(|(span, new)| TextEdit::new(lines.range(span), new.to_owned())).collect())
    }
}

fn text_of(entry: &Option<Entry>) -> Option<&str> {
    let Some(Entry::File { bytes, .. }) = entry else { return None };
    let text = str::from_utf8(bytes).ok().filter(|text| !text.contains('\0'))?;
    Some(text.strip_prefix(MARK).unwrap_or(text))
}

/// The spans of `before` to replace. A rename changes words, and leaves what is between them.
fn differences<'a>(before: &str, after: &'a str) -> Vec<(Range<usize>, &'a str)> {
    let (old, new) = (tokens(before), tokens(after));
    let is_same =
        |(a, b): &(&Range<usize>, &Range<usize>)| before[(*a).clone()] == after[(*b).clone()];
    if old.len() == new.len() {
        let changed = old.iter().zip(&new).filter(|pair| !is_same(pair));
        return changed.map(|(a, b)| (a.clone(), &after[b.clone()])).collect();
    }
    let head = old.iter().zip(&new).take_while(is_same).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(is_same);
    let (start, tail) =
        (old[..head].last().map_or(0, |it| it.end), tail.map(|it| it.0.len()).sum::<usize>());
    vec![(start..before.len() - tail, &after[start..after.len() - tail])]
}

/// Each word, and each stretch between words.
fn tokens(text: &str) -> Vec<Range<usize>> {
    let is_letter = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let mut end = 0;
    let runs = text.as_bytes().chunk_by(|a, b| is_letter(a) == is_letter(b));
    runs.map(|run| {
        end += run.len();
        end - run.len()..end
    })
    .collect()
}
