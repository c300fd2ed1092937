//! The files of a game that one of its C++ files may include.
//!
//! Directives are found in the text, whether or not an `#if` skips them, and each brings every file
//! that it could mean. The compiler and libclang then choose among the same files.

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;

use epok_model::{Diagnostic, Location};

use super::{CUSTOM, CppFile, CppParser, FRAGMENTS, HEADERS, custom_files};
use crate::SCRIPTS;
use crate::files::{MAX_TEXT_BYTES, Reader, has_extension, is_absence, join, split, unreadable};
use crate::generate::engine_files;

/// The folders that a stage has for itself, beside the game's files.
const RESERVED_FOLDERS: [&str; 8] =
    ["runtime", "nugget", "make", "generated", "obj", "lua", "psxlua", "cmake"];

#[derive(Default)]
pub struct IncludeTree {
    /// The files of the game and of its tasks, by their paths in a stage.
    pub files: BTreeMap<String, CppFile>,
    /// The generated headers of scripts, by their names.
    pub generated: BTreeMap<String, String>,
    pub includes: Vec<(Location, String)>,
    pub diagnostics: Vec<Diagnostic>,
    /// For each file, the operands that have a `.` or a `..`, and the path that each leads to.
    dotted: BTreeMap<String, Vec<(Range<usize>, String)>>,
}

impl IncludeTree {
    /// Follows the includes of `start`. `generate` gives the text of a generated header.
    pub fn new(
        reader: &Reader,
        parser: &CppParser,
        start: &str,
        generate: &dyn Fn(&str) -> Option<String>,
    ) -> IncludeTree {
        let mut search =
            Search { reader, parser, generate, tree: Self::default(), pending: vec![] };
        if !search.add(start) {
            let missing = io::Error::from(io::ErrorKind::NotFound);
            search.tree.diagnostics.push(unreadable(start, missing));
        }
        for name in &parser.flags.forced_includes {
            search.find("", name);
        }
        while let Some(path) = search.pending.pop() {
            search.follow(&path);
        }
        search.tree
    }

    /// libclang finds a file in memory only by its plain path, so dotted operands are spelled out.
    pub fn texts_for_libclang(&self) -> Vec<(&str, Vec<u8>)> {
        let text = |file: &CppFile| {
            let mut bytes = file.guarded();
            for (operand, path) in self.dotted.get(&file.path).into_iter().flatten().rev() {
                bytes
                    .splice(operand.clone(), format!("{}/{path}", epok_reflect::GAME_ROOT).bytes());
            }
            bytes
        };
        self.files.iter().map(|(path, file)| (path.as_str(), text(file))).collect()
    }
}

struct Search<'a> {
    reader: &'a Reader<'a>,
    parser: &'a CppParser,
    generate: &'a dyn Fn(&str) -> Option<String>,
    tree: IncludeTree,
    /// The files whose own directives are still to be followed.
    pending: Vec<String>,
}

impl Search<'_> {
    fn follow(&mut self, path: &str) {
        let bytes = self.tree.files[path].bytes.clone();
        for (line, column, operand) in operands(&bytes) {
            let name = String::from_utf8_lossy(&bytes[operand.clone()]);
            let Some(found) = self.find(split(path).0, &name) else { continue };
            if name.split('/').any(|part| matches!(part, "." | "..")) {
                self.tree.dotted.entry(path.to_owned()).or_default().push((operand, found.clone()));
            }
            self.tree.includes.push((Location::new(path, line, column), found));
        }
        if has_computed_include(&bytes) {
            self.add_every_header();
        }
    }

    /// Only the preprocessor knows what a macro names. These are the files that a stage always has.
    fn add_every_header(&mut self) {
        let mut paths = self.reader.walk(SCRIPTS, &mut Vec::new());
        paths.retain(|path| has_extension(path, &HEADERS) || has_extension(path, &FRAGMENTS));
        paths.extend(custom_files(self.reader, &self.parser.include_dirs, &mut Vec::new()));
        for path in paths {
            self.add(&path);
        }
    }

    /// Adds each file that `name` could mean in a file of `folder`, and gives the first.
    fn find(&mut self, folder: &str, name: &str) -> Option<String> {
        let mut folders = vec![folder];
        if !engine_files().contains_key(name) && !self.add_generated(name) {
            folders.extend([CUSTOM, SCRIPTS, ""]);
            folders.extend(self.parser.flags.folders.iter().map(String::as_str));
        }
        let paths = folders.into_iter().filter_map(|folder| resolve(folder, name));
        paths.filter(|path| self.add(path)).reduce(|first, _| first)
    }

    fn add_generated(&mut self, name: &str) -> bool {
        if self.tree.generated.contains_key(name) {
            return true;
        }
        let Some(text) = (self.generate)(name) else { return false };
        self.tree.generated.insert(name.to_owned(), text.clone());
        for (.., operand) in operands(text.as_bytes()) {
            self.find("", &text[operand]);
        }
        true
    }

    /// Says whether there is a file at this path of the stage.
    fn add(&mut self, path: &str) -> bool {
        if self.tree.files.contains_key(path) {
            return true;
        }
        let Some(bytes) = self.read(path) else { return false };
        let file = bytes.map_err(|error| unreadable(path, error));
        match file.and_then(|bytes| check_folder(path).and_then(|()| CppFile::new(path, bytes))) {
            Ok(file) => {
                self.tree.files.insert(path.to_owned(), file);
                self.pending.push(path.to_owned());
            }
            Err(error) => self.tree.diagnostics.push(error),
        }
        true
    }

    fn read(&self, path: &str) -> Option<io::Result<Vec<u8>>> {
        let places = match path.strip_prefix(CUSTOM) {
            Some(name) => self.parser.include_dirs.iter().map(|f| join(f.as_str(), name)).collect(),
            None => vec![path.to_owned()],
        };
        let is_no_file = |e: &io::Error| is_absence(e) || e.kind() == io::ErrorKind::IsADirectory;
        let mut results = places.iter().map(|place| self.reader.bytes(place, MAX_TEXT_BYTES));
        results.find(|result| !result.as_ref().is_err_and(is_no_file))
    }
}

fn check_folder(path: &str) -> Result<(), Diagnostic> {
    let folder = path.split_once('/').map(|(folder, _)| folder);
    let Some(folder) = folder.filter(|folder| RESERVED_FOLDERS.contains(folder)) else {
        return Ok(());
    };
    let message = format!("C++ cannot include a file from the game's folder {folder}");
    let error = Diagnostic::error(Location::start_of(path), message);
    Err(error.hint("the build has a folder of that name; rename yours"))
}

/// The path of `name` from `folder`, unless it is absolute or leaves the game.
pub fn resolve(folder: &str, name: &str) -> Option<String> {
    if camino::Utf8Path::new(name).has_root() {
        return None;
    }
    let mut parts = Vec::new();
    for part in folder.split('/').chain(name.split('/')) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            part => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// The line, the column and the bytes of each name in an `#include` or a `__has_include`.
fn operands(text: &[u8]) -> Vec<(u32, u32, Range<usize>)> {
    let mut found = Vec::new();
    let mut offset = 0;
    for (number, line) in (1..).zip(text.split_inclusive(|&byte| byte == b'\n')) {
        let code = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        if code.trim_ascii_start().starts_with(b"#") {
            let words = (0..line.len()).filter(|&at| line[at..].starts_with(b"include"));
            for operand in words.filter_map(|at| quoted(line, at + "include".len())) {
                let column = operand.start + code.len() + 1 - line.len();
                found.push((number, column as u32, offset + operand.start..offset + operand.end));
            }
        }
        offset += line.len();
    }
    found
}

/// Whether an `#include` names its file through a macro.
fn has_computed_include(text: &[u8]) -> bool {
    text.split(|&byte| byte == b'\n').any(|line| {
        let directive = line.trim_ascii_start().strip_prefix(b"#").map(<[u8]>::trim_ascii_start);
        let operand = directive.and_then(|directive| directive.strip_prefix(b"include"));
        operand.is_some_and(|operand| quoted(operand, 0).is_none())
    })
}

/// The name in quotes or angle brackets that comes next after `from`.
fn quoted(line: &[u8], from: usize) -> Option<Range<usize>> {
    let open = from + line[from..].iter().position(|byte| !b" \t(".contains(byte))?;
    let close = match line[open] {
        b'"' => b'"',
        b'<' => b'>',
        _ => return None,
    };
    let length = line[open + 1..].iter().position(|&byte| byte == close)?;
    Some(open + 1..open + 1 + length)
}
