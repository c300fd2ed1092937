//! What a cooker is given: one file, and a way to read the files that go with it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::{fmt, io};

use epok_model::{Diagnostic, Location, Severity};
use serde::de::DeserializeOwned;

use crate::Result;

/// The largest file that a cooker is given. A [`Files`] refuses larger ones before reading them.
pub const MAX_FILE_SIZE: u64 = 512 << 20;

/// Nobody reads more than this many about one asset.
const MAX_WARNINGS: usize = 32;

/// The game's files, by their path from its root. A build records each read as a dependency.
pub trait Files {
    /// The file's bytes, or an error of kind `NotFound` when it does not exist.
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;

    /// The names in a folder, where "" is the game's root. They are asked for only to find a file
    /// that another names in the wrong letter case.
    fn names_in(&self, _folder: &str) -> Vec<String> {
        Vec::new()
    }
}

impl Files for BTreeMap<String, Vec<u8>> {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.get(path).cloned().ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn names_in(&self, folder: &str) -> Vec<String> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let inside = self.keys().filter_map(|path| path.strip_prefix(&prefix)?.split('/').next());
        inside.map(str::to_owned).collect()
    }
}

/// One of the author's files.
pub struct Source<'a> {
    /// The path from the game's root, with forward slashes.
    pub path: String,
    /// The file's content.
    pub bytes: Vec<u8>,
    files: &'a dyn Files,
    /// Shared with the files that were opened through this one.
    warnings: Rc<RefCell<Vec<Diagnostic>>>,
}

impl<'a> Source<'a> {
    /// Reads the file at `path`.
    pub fn open(files: &'a dyn Files, path: &str) -> Result<Self> {
        let bytes = files.read(path).map_err(|cause| unreadable(path, &cause))?;
        Ok(Self { path: path.to_owned(), bytes, files, warnings: Rc::default() })
    }

    /// Reads a file that this one names, such as a glTF's buffer or a map's tileset.
    pub fn companion(&self, relative: &str) -> Result<Source<'a>> {
        self.read_named(self.resolve(relative)?)
    }

    /// Reads a file that this one names by its path from the game's root.
    pub fn rooted(&self, path: &str) -> Result<Source<'a>> {
        self.read_named(self.follow("", path)?)
    }

    fn read_named(&self, path: String) -> Result<Source<'a>> {
        match self.files.read(&path) {
            Ok(bytes) => Ok(self.sibling(path, bytes)),
            Err(cause) => Err(self.error(format!("cannot read `{path}`, which it names: {cause}"))),
        }
    }

    fn sibling(&self, path: String, bytes: Vec<u8>) -> Self {
        Self { path, bytes, files: self.files, warnings: Rc::clone(&self.warnings) }
    }

    /// The path from the game's root of a file named relative to this one.
    pub fn resolve(&self, relative: &str) -> Result<String> {
        self.follow(&self.path, relative)
    }

    fn follow(&self, from: &str, relative: &str) -> Result<String> {
        let outside = || {
            self.error(format!(
                "`{relative}` is outside the game's folder; move it there and name it by a \
                 relative path"
            ))
        };
        if relative.starts_with(['/', '\\']) || relative.contains(':') {
            return Err(outside());
        }
        let mut parts: Vec<&str> = from.split('/').collect();
        parts.pop();
        for part in relative.split(['/', '\\']) {
            match part {
                "" | "." => {}
                ".." => _ = parts.pop().ok_or_else(outside)?,
                name => parts.push(name),
            }
        }
        Ok(parts.join("/"))
    }

    /// The file's extension in lower case, or "".
    pub fn extension(&self) -> String {
        let name = self.path.rsplit('/').next().unwrap_or_default();
        name.rsplit_once('.').map_or_else(String::new, |(_, end)| end.to_ascii_lowercase())
    }

    /// The file as UTF-8 text, without a byte order mark.
    pub fn text(&self) -> Result<&str> {
        let text = std::str::from_utf8(&self.bytes)
            .map_err(|cause| self.error(format!("the file is not UTF-8 text: {cause}")))?;
        Ok(text.strip_prefix('\u{feff}').unwrap_or(text))
    }

    /// Parses the file as TOML. Give `T` `#[serde(deny_unknown_fields)]`.
    pub fn toml<T: DeserializeOwned>(&self) -> Result<T> {
        let text = self.text()?;
        toml::from_str(text).map_err(|cause| {
            self.error_at(cause.span().map_or(0, |span| span.start), cause.message())
        })
    }

    /// The settings in `<file>.toml`, or the defaults when there is no such file. Give `T`
    /// `#[serde(default, deny_unknown_fields)]`; a value that fails to deserialize has its line.
    pub fn settings<T: DeserializeOwned + Default>(&self) -> Result<T> {
        let path = format!("{}.toml", self.path);
        match self.files.read(&path) {
            Ok(bytes) => self.sibling(path, bytes).toml(),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(T::default()),
            Err(cause) => Err(unreadable(&path, &cause)),
        }
    }

    /// Lets cooking go on after a fault, such as one from [`Source::error_at`], and has the build
    /// show it as a warning.
    pub fn warn(&self, fault: Diagnostic) {
        self.report(Diagnostic { severity: Severity::Warning, ..fault });
    }

    fn report(&self, diagnostic: Diagnostic) {
        let mut warnings = self.warnings.borrow_mut();
        if warnings.len() < MAX_WARNINGS && !warnings.contains(&diagnostic) {
            warnings.push(diagnostic);
        }
    }

    /// Takes the warnings about this file and those that were opened through it.
    pub fn take_warnings(&self) -> Vec<Diagnostic> {
        self.warnings.take()
    }

    /// A fault in the file as a whole.
    pub fn error(&self, message: impl fmt::Display) -> Diagnostic {
        Diagnostic::error(Location::start_of(self.path.as_str()), message.to_string())
    }

    /// A fault at a byte offset in [`Source::text`].
    pub fn error_at(&self, offset: usize, message: impl fmt::Display) -> Diagnostic {
        let location =
            Location::of_offset(self.path.as_str(), self.text().unwrap_or_default(), offset);
        Diagnostic::error(location, message.to_string())
    }

    /// A fault at a line and a column, both counted from 1.
    pub fn error_on(&self, line: u32, column: u32, message: impl fmt::Display) -> Diagnostic {
        Diagnostic::error(Location::new(self.path.as_str(), line, column), message.to_string())
    }
}

fn unreadable(path: &str, cause: &io::Error) -> Diagnostic {
    Diagnostic::error(Location::start_of(path), format!("cannot read the file: {cause}"))
}
