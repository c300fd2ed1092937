//! One C++ file of a game.

use std::borrow::Cow;

use epok_model::{Diagnostic, Enum, Location};

use crate::files::{MAX_TEXT_BYTES, Reader, has_extension, not_utf8, unreadable};

pub const HEADERS: [&str; 4] = ["hpp", "hh", "hxx", "h"];
pub const UNITS: [&str; 3] = ["cpp", "cc", "cxx"];
/// Files that C++ includes and that are not parsed on their own.
pub const FRAGMENTS: [&str; 4] = ["inc", "inl", "ipp", "def"];

pub struct CppFile {
    /// From the game's root, which is also its path in a stage.
    pub path: String,
    pub bytes: Vec<u8>,
    /// The enums that reflecting it found, for the compiler to confirm.
    pub enums: Vec<Enum>,
}

impl CppFile {
    pub fn read(reader: &Reader, path: &str) -> Result<CppFile, Diagnostic> {
        let bytes = reader.bytes(path, MAX_TEXT_BYTES).map_err(|error| unreadable(path, error))?;
        CppFile::new(path, bytes)
    }

    pub fn new(path: &str, mut bytes: Vec<u8>) -> Result<CppFile, Diagnostic> {
        if path.contains(|c: char| c.is_control() || c == '"' || c == '\\') {
            let message =
                "C++ cannot include a file whose path has a quote, a backslash or a line end";
            return Err(Diagnostic::error(Location::start_of(path), message));
        }
        // UTF-16 has a zero byte beside each ASCII letter, which would hide the marks.
        if bytes.iter().take(4).any(|&byte| byte == 0) {
            return Err(not_utf8(Location::start_of(path)));
        }
        epok_model::replace_lone_returns(&mut bytes);
        Ok(CppFile { path: path.to_owned(), bytes, enums: Vec::new() })
    }

    /// For finding words in; a comment in another encoding does no harm.
    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }

    /// Whether it is compiled.
    pub fn is_unit(&self) -> bool {
        self.path.starts_with(crate::SCRIPTS) && has_extension(&self.path, &UNITS)
    }

    /// Whether it is a header with declarations for libclang to read.
    pub fn is_reflected(&self) -> bool {
        const MARKS: [&str; 3] = ["EPOK_CLASS", "EPOK_FUNCTION", "EPOK_ENUM"];
        has_extension(&self.path, &HEADERS) && MARKS.iter().any(|mark| self.text().contains(mark))
    }

    /// Whether it has a quote outside its `#include` lines.
    pub fn has_string_literal(&self) -> bool {
        let is_include = |line: &str| line.trim_start().starts_with("#include");
        self.text().lines().any(|line| line.contains('"') && !is_include(line))
    }

    /// The bytes to compile. Authors need write no include guard, though generated code may reach a
    /// header twice.
    pub fn guarded(&self) -> Vec<u8> {
        // At the end, it leaves the lines that the compiler quotes where they are.
        let guard: &[u8] = if self.is_reflected() { b"\n\n#pragma once\n" } else { b"" };
        [&self.bytes, guard].concat()
    }
}
