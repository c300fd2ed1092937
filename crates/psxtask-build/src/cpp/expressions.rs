//! libclang recurses once for each operator of an expression, and overflows its stack, taking the
//! process with it, on one with thousands. Such a header is refused before libclang sees it.

use epok_model::{Diagnostic, Location};

use super::CppFile;

const MAX_OPERATORS: usize = 1000;

/// The error for a file with too many operators between two separators.
pub fn check_lengths(file: &CppFile) -> Option<Diagnostic> {
    let text = file.text();
    let (mut rest, mut operators) = (&*text, 0);
    while let Some(first) = rest.chars().next() {
        let past = |end: &str| rest[2..].find(end).map_or(rest.len(), |at| at + 2 + end.len());
        let length = match first {
            '/' if rest.starts_with("//") => past("\n"),
            '/' if rest.starts_with("/*") => past("*/"),
            '"' => rest[1..].find(['"', '\n']).map_or(rest.len(), |at| at + 2),
            _ => first.len_utf8(),
        };
        match first {
            ';' | ',' | '{' | '}' | '#' => operators = 0,
            _ if length == 1 && "+-*/%&|^~!<>=?.".contains(first) => operators += 1,
            _ => {}
        }
        if operators > MAX_OPERATORS {
            let location = Location::of_offset(&*file.path, &text, text.len() - rest.len());
            let message =
                format!("An expression in a header has at most {MAX_OPERATORS} operators");
            return Some(
                Diagnostic::error(location, message).hint("split it, or move it to a .cpp file"),
            );
        }
        rest = &rest[length..];
    }
    None
}
