//! Text to syntax tree.

mod calls;
mod expression;
mod lexer;
mod parser;
mod string;
mod token;
mod tree;

pub use calls::{is_code, open_call};
pub use parser::{parse, parse_recovering};
pub use tree::*;

/// Whether `text` is a Lua name, and so not a keyword.
pub fn is_name(text: &str) -> bool {
    let mut bytes = text.bytes();
    bytes.next().is_some_and(|first| first.is_ascii_alphabetic() || first == b'_')
        && bytes.all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && token::Kind::of_word(text.as_bytes()) == token::Kind::Name
}
