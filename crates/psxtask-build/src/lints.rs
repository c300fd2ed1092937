//! Drops the scripts' warnings that the game's other files answer.

use std::collections::HashSet;

use epok_compiler::Lint;
use epok_model::Diagnostic;

use crate::cpp::CppFile;
use crate::files::{Reader, has_extension};
use crate::{BLUEPRINTS, PREFABS, SCENES};

/// C++ may call a method or hear an event, and so may a marker of a timeline or a clip.
pub fn unanswered(lints: &[Lint], reader: &Reader, cpp: &[CppFile]) -> Vec<Diagnostic> {
    let mut texts = Vec::new();
    // Most games have nothing to look for, and then their builds do not depend on these files.
    if lints.iter().any(|lint| lint.unless_named.is_some()) {
        let may_have_markers = |path: &String| {
            let is_source =
                [SCENES, PREFABS, BLUEPRINTS].iter().any(|it| path.starts_with(&format!("{it}/")));
            has_extension(path, &["toml"]) && !is_source
        };
        let paths = reader.walk("assets", &mut Vec::new()).into_iter().filter(may_have_markers);
        texts.extend(paths.filter_map(|path| reader.text(&path).ok()));
        texts.extend(cpp.iter().map(|file| file.text().into()));
    }
    let is_in_name = |character: char| character.is_alphanumeric() || character == '_';
    let words = texts.iter().flat_map(|text| text.split(|it| !is_in_name(it)));
    let quoted = texts.iter().flat_map(|text| text.split('"'));
    let named: HashSet<_> = words.chain(quoted).collect();
    let is_unanswered =
        |lint: &&Lint| lint.unless_named.as_deref().is_none_or(|it| !named.contains(it));
    lints.iter().filter(is_unanswered).map(|lint| lint.warning.clone()).collect()
}
