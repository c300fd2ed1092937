//! A carriage return alone ends a line in every text file, although TOML and C++ do not say so.

use std::borrow::Cow;

/// Makes a line feed of each carriage return that ends a line alone. No offset changes.
pub fn replace_lone_returns(bytes: &mut [u8]) {
    for at in 0..bytes.len() {
        if bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n') {
            bytes[at] = b'\n';
        }
    }
}

/// The same, for text.
pub fn without_lone_returns(text: &str) -> Cow<'_, str> {
    if !text.contains('\r') {
        return text.into();
    }
    let lines: Vec<_> = text.split("\r\n").map(|line| line.replace('\r', "\n")).collect();
    lines.join("\r\n").into()
}
