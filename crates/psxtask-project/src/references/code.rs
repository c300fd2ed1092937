//! References in scripts and Blueprints, as the checker found them, and in C++.

use std::ops::Range;

use epok_model::{Named, Provider};

use super::scanner::{Malformed, Scanner};
use super::{Base, Spelling, Syntax};

pub fn script(scanner: &mut Scanner) -> Result<(), Malformed> {
    let ((_, start), path) = (scanner.text()?, scanner.path);
    for mention in scanner.analysis.mentions.iter().filter(|mention| mention.file == path) {
        let span = start + mention.span.start..start + mention.span.end;
        match &mention.named {
            Named::Class(class) => scanner.class(span, class),
            Named::Asset(path) => scanner.rooted(span, path, Syntax::Quoted),
            Named::Scene(name) => scanner.scene(span, name),
            Named::SceneIndex(index) => scene_index(scanner, span, *index),
        }
    }
    Ok(())
}

/// An index that is not constant may be any scene's.
fn scene_index(scanner: &mut Scanner, span: Range<usize>, index: Option<i32>) {
    let sources = &scanner.analysis.sources;
    let meant = (0..).zip(&sources.scene_order).filter(|(n, _)| index.is_none_or(|i| i == *n));
    for path in meant.filter_map(|(_, name)| sources.scenes.get(name)) {
        scanner.add(span.clone(), path.clone(), Spelling::Implied);
    }
}

/// Goes by tokens, so that it also sees code that is switched off or that nothing includes.
pub fn cpp(scanner: &mut Scanner) -> Result<(), Malformed> {
    let bytes = scanner.bytes;
    let mut previous: &[u8] = b"";
    for span in tokens(bytes) {
        let token = &bytes[span.clone()];
        let text = String::from_utf8_lossy(token);
        if let Some(string) = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            let bases = match previous {
                b"include" => &[Base::Holder, Base::Scripts, Base::Root][..],
                _ => &[Base::Root],
            };
            _ = bases
                .iter()
                .any(|base| scanner.existing(span.clone(), string, *base, Syntax::Quoted));
        } else if text == "request_scene" {
            scene_index(scanner, span, None);
        } else if !matches!(previous, b"." | b">") {
            // Tokens cannot tell a class from a member of the same name, so none is rewritten.
            let class = scanner.analysis.registry.class(&text);
            if let Some(class) = class.filter(|class| class.provider != Provider::Engine) {
                scanner.use_class(span, class);
            }
        }
        previous = token;
    }
    Ok(())
}

/// The names, literals and single marks of C++, without its comments.
fn tokens(bytes: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let is_letter = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let rest = &bytes[at..];
            let through = |end: &[u8]| {
                let found = rest[2..].windows(end.len()).position(|found| found == end);
                found.map_or(rest.len(), |found| 2 + found + end.len())
            };
            let (length, is_token) = match rest {
                [] => return None,
                [b'/', b'/', ..] => (through(b"\n"), false),
                [b'/', b'*', ..] => (through(b"*/"), false),
                [b'"' | b'\'', ..] => (literal_length(rest), true),
                // A number may hold `'` between its digits.
                [b'0'..=b'9', ..] => {
                    (rest.iter().take_while(|b| is_letter(b) || **b == b'\'').count(), true)
                }
                [first, ..] => (
                    rest.iter().take_while(|b| is_letter(b)).count().max(1),
                    first.is_ascii_graphic(),
                ),
            };
            at += length;
            if is_token {
                return Some(at - length..at);
            }
        }
    })
}

/// Up to the closing quote, or the end of the line if there is none.
fn literal_length(text: &[u8]) -> usize {
    let mut at = 1;
    while let Some(&byte) = text.get(at) {
        at += if byte == b'\\' { 2 } else { 1 };
        if byte == text[0] || byte == b'\n' {
            break;
        }
    }
    at.min(text.len())
}
