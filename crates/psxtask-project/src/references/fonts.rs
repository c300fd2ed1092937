//! The pages of a BMFont, in its text, XML and binary forms.

use std::ops::Range;

use super::models::{set_word, word_at};
use super::scanner::{Malformed, Scanner, words};
use super::{Syntax, trees};

/// The binary form is this and a version, then blocks: a kind, a 32-bit length and the contents.
const MAGIC: &[u8] = b"BMF";
/// The block of the pages' names, each of which ends in a zero.
const PAGES: u8 = 3;

pub fn scan(scanner: &mut Scanner) -> Result<(), Malformed> {
    let bytes = scanner.bytes;
    let mut page = |span: Range<usize>| {
        scanner.relative(span.clone(), &String::from_utf8_lossy(&bytes[span]), Syntax::Plain);
    };
    if bytes.starts_with(MAGIC) {
        let block = binary_pages(bytes).ok_or(Malformed)?;
        let mut at = block.start;
        for name in bytes[block].split(|byte| *byte == 0) {
            page(at..at + name.len());
            at += name.len() + 1;
        }
    } else if bytes.iter().find(|byte| byte.is_ascii_graphic()) == Some(&b'<') {
        return xml(scanner);
    } else {
        words(bytes, "file").filter_map(|at| text_value(bytes, at + "file".len())).for_each(page);
    }
    Ok(())
}

pub fn xml(scanner: &mut Scanner) -> Result<(), Malformed> {
    trees::each_element(scanner, &["font"], |scanner, element| {
        if let Some(file) = element.attribute("file").filter(|_| element.name() == "page") {
            scanner.relative(file.span, &file.value, file.syntax);
        }
    })
}

/// The value after the key that ends at `at`: `="some words"` or `=word`.
fn text_value(bytes: &[u8], at: usize) -> Option<Range<usize>> {
    let rest = bytes[at..].strip_prefix(b"=")?;
    let (start, ends): (_, &[u8]) =
        if rest.starts_with(b"\"") { (at + 2, b"\"\r\n") } else { (at + 1, b" \t\r\n") };
    Some(start..start + bytes[start..].iter().take_while(|byte| !ends.contains(byte)).count())
}

fn binary_pages(bytes: &[u8]) -> Option<Range<usize>> {
    let mut at = MAGIC.len() + 1;
    loop {
        let contents = at + 5..at + 5 + word_at(bytes, at + 1)?;
        if bytes[at] == PAGES {
            return (contents.end <= bytes.len()).then_some(contents);
        }
        at = contents.end;
    }
}

/// If `old` is a binary font, records the length of the edited names in `new`.
pub fn correct_binary(old: &[u8], new: &mut [u8]) {
    if let Some(block) = old.starts_with(MAGIC).then(|| binary_pages(old)).flatten() {
        set_word(new, block.start - 4, block.len() + new.len() - old.len());
    }
}
