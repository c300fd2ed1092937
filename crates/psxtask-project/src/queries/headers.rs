//! Finds a declaration in one of the engine's headers. The registry has only the file of each, so
//! that its checked-in extraction does not change with every line that is added above.

use std::ops::Range;

use epok_compiler::find_word;

/// Follows a qualified name through the text, and gives the span of the last part that is found.
pub fn declaration(text: &str, qualified_name: &str) -> Option<Range<usize>> {
    let blank_comment = |line: &str| {
        let code = line.split("//").next().unwrap_or_default();
        code.to_owned() + &" ".repeat(line.len() - code.len())
    };
    let code: String = text.split_inclusive('\n').map(blank_comment).collect();
    qualified_name.split("::").fold(None, |found: Option<Range<usize>>, name| {
        let from = found.as_ref().map_or(0, |found| found.end);
        let places = || find_word(&code[from..], name).map(|at| from + at..from + at + name.len());
        // Variants and fields have no mark of their own.
        places().find(|span| is_declared(&code, span)).or_else(|| places().next()).or(found)
    })
}

/// Whether the name follows a reflection macro or a keyword, and is not a parameter.
fn is_declared(code: &str, name: &Range<usize>) -> bool {
    let head = code[..name.start].rsplit([';', '{', '}']).next().unwrap_or_default();
    let has_keyword = ["namespace", "enum", "struct"].iter().any(|keyword| head.contains(keyword));
    let is_outside = head.matches('(').count() == head.matches(')').count();
    is_outside && (head.contains("EPOK_") || has_keyword && !code[name.end..].starts_with(';'))
}
