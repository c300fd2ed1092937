//! What a cooker is given: one file, and a way to read the files that go with it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::{fmt, io};

use camino::Utf8Path;
use epok_model::{AssetKey, Diagnostic, Location, Severity};
use serde::de::DeserializeOwned;

use crate::Result;
use crate::usage::Usage;

/// The largest file that a cooker is given. A [`Files`] refuses larger ones before reading them.
pub const MAX_FILE_SIZE: u64 = 512 << 20;

/// Nobody reads more than this many about one asset.
const MAX_WARNINGS: usize = 32;

/// The game's files, by their path from its root. A build records each read as a dependency.
pub trait Files {
    /// The file's bytes, or an error of kind `NotFound` when it does not exist.
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;

    /// The names in a folder, where "" is the game's root. A build records this as it does a read.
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
    fragment: Option<String>,
    usage: Usage,
    files: &'a dyn Files,
    /// Shared with the files that were opened through this one.
    findings: Rc<Findings>,
}

#[derive(Default)]
struct Findings {
    warnings: RefCell<Vec<Diagnostic>>,
    defaulted: RefCell<Vec<String>>,
}

impl<'a> Source<'a> {
    /// Reads the file at `path`, which may end in a [fragment](Source::fragment).
    pub fn open(files: &'a dyn Files, path: &str) -> Result<Self> {
        let (path, fragment) = AssetKey::split(path);
        let bytes = files.read(path).map_err(|cause| unreadable(path, &cause))?;
        let (path, fragment) = (path.to_owned(), fragment.map(str::to_owned));
        Ok(Self { path, bytes, fragment, usage: Usage::default(), files, findings: Rc::default() })
    }

    /// Says what the game does with the asset.
    pub fn with_usage(self, usage: Usage) -> Self {
        Self { usage, ..self }
    }

    /// What the game does with the asset.
    pub fn usage(&self) -> &Usage {
        &self.usage
    }

    /// What is asked of the file: the `Table` of `hall.glb#Table`.
    pub fn fragment(&self) -> Option<&str> {
        self.fragment.as_deref()
    }

    /// The path with its fragment, which is the asset's name.
    pub fn name(&self) -> String {
        self.fragment().map_or_else(|| self.path.clone(), |part| format!("{}#{part}", self.path))
    }

    /// The names in a folder, given by its path from the game's root.
    pub fn names_in(&self, folder: &str) -> Vec<String> {
        self.files.names_in(folder)
    }

    /// Looks for a file that a model names, and gives its path from the game's root.
    ///
    /// Exporters write the paths of the artist's machine. So if the path leads nowhere, it is
    /// tried in any letter case, and then the file's name is looked for where packs keep images.
    pub fn find(&self, written: &str) -> Option<String> {
        let name = written.rsplit(['/', '\\']).next()?;
        let embedded = format!("{}.fbm/{name}", self.stem());
        let places = [written, name, &format!("textures/{name}"), &embedded];
        places.into_iter().find_map(|place| {
            let path = self.resolve(place).ok().filter(|_| !name.is_empty())?;
            match self.files.read(&path) {
                Err(cause) if cause.kind() == io::ErrorKind::NotFound => self.in_any_case(&path),
                _ => Some(path),
            }
        })
    }

    fn in_any_case(&self, path: &str) -> Option<String> {
        path.split('/').try_fold(String::new(), |folder, part| {
            let names = self.names_in(&folder).into_iter();
            let alike = names.filter(|name| name.to_lowercase() == part.to_lowercase());
            let name = alike.min_by_key(|name| (name != part, name.clone()))?;
            Some(if folder.is_empty() { name } else { format!("{folder}/{name}") })
        })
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
        let findings = Rc::clone(&self.findings);
        Self { path, bytes, fragment: None, usage: Usage::default(), files: self.files, findings }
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

    /// The file's name without its extension.
    pub fn stem(&self) -> &str {
        Utf8Path::new(&self.path).file_stem().unwrap_or_default()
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
        toml::from_str(&epok_model::without_lone_returns(self.text()?)).map_err(|cause| {
            self.error_at(cause.span().map_or(0, |span| span.start), cause.message())
        })
    }

    /// The settings in `<file>.toml`, or the defaults when there is no such file. Give `T`
    /// `#[serde(default, deny_unknown_fields)]`; a value that fails to deserialize has its line.
    pub fn settings<T: DeserializeOwned + Default>(&self) -> Result<T> {
        let path = format!("{}.toml", self.path);
        match self.files.read(&path) {
            Ok(bytes) => self.sibling(path, bytes).toml(),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => self.default_settings(),
            Err(cause) => Err(unreadable(&path, &cause)),
        }
    }

    /// Refuses `hero.toml` if it holds settings for `hero.png`. It may as well be an effect.
    fn default_settings<T: DeserializeOwned + Default>(&self) -> Result<T> {
        let short = Utf8Path::new(&self.path).with_extension("toml").into_string();
        if let Ok(file) = self.read_named(short)
            && file.toml::<T>().is_ok()
            && file.toml::<toml::Table>().is_ok_and(|table| !table.is_empty())
        {
            let message =
                format!("these settings are not read: those of `{0}` are in `{0}.toml`", self.path);
            return Err(file.error(message).hint("rename the file, or remove it"));
        }
        self.findings.defaulted.borrow_mut().push(self.path.clone());
        Ok(T::default())
    }

    /// Takes the paths of the files that were found to have no settings.
    pub(crate) fn take_defaulted(&self) -> Vec<String> {
        self.findings.defaulted.take()
    }

    /// Lets cooking go on after a fault, such as one from [`Source::error_at`], and has the build
    /// show it as a warning.
    pub fn warn(&self, fault: Diagnostic) {
        self.report(Diagnostic { severity: Severity::Warning, ..fault });
    }

    /// Has the build tell the author what was done to the file.
    pub fn note(&self, message: impl fmt::Display) {
        self.report(Diagnostic::note(Location::start_of(self.path.as_str()), message.to_string()));
    }

    fn report(&self, diagnostic: Diagnostic) {
        let mut warnings = self.findings.warnings.borrow_mut();
        if warnings.len() < MAX_WARNINGS && !warnings.contains(&diagnostic) {
            warnings.push(diagnostic);
        }
    }

    /// Takes the warnings about this file and those that were opened through it.
    pub fn take_warnings(&self) -> Vec<Diagnostic> {
        self.findings.warnings.take()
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
