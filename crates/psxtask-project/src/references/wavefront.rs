//! References in OBJ and MTL files. Exporters leave bytes in them that are not UTF-8, so they are
//! read as bytes.

use std::ops::Range;

use super::scanner::{Malformed, Scanner};
use super::{Spelling, Syntax};
use crate::paths;

pub fn scan(scanner: &mut Scanner) -> Result<(), Malformed> {
    let bytes = scanner.bytes;
    if bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff") {
        return Err(Malformed);
    }
    let (mut has_library, mut uses_materials) = (false, false);
    for statement in statements(bytes) {
        let rest = &statement[1..];
        match &bytes[statement[0].clone()].to_ascii_lowercase()[..] {
            b"usemtl" => uses_materials = true,
            // One name with spaces, or else several.
            b"mtllib" if file(scanner, rest) => has_library = true,
            b"mtllib" => rest.chunks(1).for_each(|word| has_library |= file(scanner, word)),
            [b'm', b'a', b'p', b'_', ..] | b"bump" | b"disp" | b"decal" | b"refl" | b"norm" => {
                file(scanner, after_options(bytes, rest));
            }
            _ => {}
        }
    }
    let (stem, _) = paths::split_extension(paths::file_name(scanner.path));
    if uses_materials
        && !has_library
        && let Some(namesake) = scanner.search(&format!("{stem}.mtl"))
    {
        scanner.add(0..0, namesake, Spelling::Implied);
    }
    Ok(())
}

/// Records the file that these words name, perhaps in quotes or before a comment, if there is one.
fn file(scanner: &mut Scanner, words: &[Range<usize>]) -> bool {
    let (Some(first), Some(last)) = (words.first(), words.last()) else { return false };
    let whole = &scanner.bytes[first.start..last.end];
    let before_comment = whole.split(|byte| *byte == b'#').next().unwrap_or(whole).trim_ascii_end();
    [whole, before_comment].into_iter().any(|written| {
        let unquoted = written.strip_prefix(b"\"").and_then(|rest| rest.strip_suffix(b"\""));
        let (start, written) = unquoted.map_or((first.start, written), |it| (first.start + 1, it));
        // As in the cooker, what is not UTF-8 is Latin-1.
        let latin_1 = |_| written.iter().copied().map(char::from).collect();
        let name = String::from_utf8(written.to_vec()).unwrap_or_else(latin_1);
        scanner.searched(start..start + written.len(), &name, Syntax::Plain)
    })
}

/// The words of each statement, without comments. A `#` may be part of a name, so only one
/// that stands alone starts a comment. A `\` at the end of a line continues it.
fn statements(bytes: &[u8]) -> impl Iterator<Item = Vec<Range<usize>>> {
    let mut next = if bytes.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
    let mut lines = bytes[next..].split(|byte| b"\r\n".contains(byte)).map(move |line| {
        let mut at = next;
        next += line.len() + 1;
        let words = line.split(u8::is_ascii_whitespace).map(|word| {
            at += word.len() + 1;
            at - word.len() - 1..at - 1
        });
        let words = words.filter(|word| !word.is_empty());
        words.take_while(|word| &bytes[word.clone()] != b"#").collect::<Vec<_>>()
    });
    std::iter::from_fn(move || {
        let mut statement = Vec::new();
        for line in lines.by_ref().filter(|line| !line.is_empty()) {
            statement.extend(line);
            if statement.pop_if(|last| &bytes[last.clone()] == b"\\").is_none() {
                break;
            }
        }
        (!statement.is_empty()).then_some(statement)
    })
}

/// Skips a texture's options, such as `-s 1 1 1` and `-clamp on`. Its name may hold spaces.
fn after_options<'a>(bytes: &[u8], mut words: &'a [Range<usize>]) -> &'a [Range<usize>] {
    let is_number = |word: &Range<usize>| {
        str::from_utf8(&bytes[word.clone()]).is_ok_and(|word| word.parse::<f32>().is_ok())
    };
    // Each option has one value of any kind, and some have further numbers.
    while let [option, _, rest @ ..] = words
        && bytes[option.start] == b'-'
        && !rest.is_empty()
    {
        let numbers = rest[..rest.len() - 1].iter().take_while(|word| is_number(word));
        words = &rest[numbers.count()..];
    }
    words
}
