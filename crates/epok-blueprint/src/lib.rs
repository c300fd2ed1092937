//! The Blueprint front end: node graphs in TOML. The rules of the language are `epok-compiler`'s.
//!
//! ```text
//! text -> Blueprint -> a Flow for each graph -> typed IR, and the Types of its pins
//! ```
//!
//! Only the last step needs the registry. Nothing here reads a node's position.

mod check;
mod document;
pub mod flow;
mod front_end;
mod kind;
mod layout;
pub mod limits;
mod literal;
mod waits;

pub use check::{NodeTypes, Types, original, parameter_pins};
pub use document::*;
pub use front_end::{Checked, unit};
pub use kind::{Kind, Shape};
pub use layout::NODE_WIDTH;
pub use literal::initial;

const KEYWORDS: &str = "and break do else elseif end false for function goto if in local nil not \
    or repeat return then true until while";

/// Whether a member or a parameter may have this name. Lua must be able to write it.
pub fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_ascii_digit())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && !KEYWORDS.split(' ').any(|keyword| keyword == text)
}
