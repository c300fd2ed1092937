//! Reading a game's files, with a record of everything that was looked at.

use std::collections::{BTreeSet, HashMap};
use std::io;
use std::sync::{Arc, Mutex};

use epok_model::{Diagnostic, Location};

use super::{Entry, Files, MAX_TEXT_BYTES, join, split};

const UNPOISONED: &str = "inserting a path does not panic";

/// Reads [`Files`], turns failures into diagnostics, and remembers each path that it was asked for.
pub struct Reader<'a> {
    files: &'a dyn Files,
    inputs: Mutex<BTreeSet<String>>,
    listings: Mutex<HashMap<String, Arc<[Entry]>>>,
}

impl<'a> Reader<'a> {
    /// A reader that has read nothing yet.
    pub fn new(files: &'a dyn Files) -> Reader<'a> {
        Reader { files, inputs: Mutex::default(), listings: Mutex::default() }
    }

    /// The files themselves. What is read through them is not recorded.
    pub fn files(&self) -> &'a dyn Files {
        self.files
    }

    /// Every file read and folder listed so far, whether or not it exists.
    pub fn inputs(&self) -> Vec<String> {
        self.inputs.lock().expect(UNPOISONED).iter().cloned().collect()
    }

    /// Notes a path that was read by other means.
    pub fn record(&self, path: &str) {
        let path = if path.is_empty() { "." } else { path };
        self.inputs.lock().expect(UNPOISONED).insert(path.to_owned());
    }

    /// A file of at most `limit` bytes.
    pub fn bytes(&self, path: &str, limit: u64) -> io::Result<Vec<u8>> {
        self.record(path);
        self.files.read(path, limit)
    }

    /// A UTF-8 file, exactly as it is saved.
    pub fn text(&self, path: &str) -> Result<String, Diagnostic> {
        let bytes = self.bytes(path, MAX_TEXT_BYTES).map_err(|error| unreadable(path, error))?;
        decode(path, bytes)
    }

    /// Like [`Reader::text`], for a file that may be absent.
    pub fn optional_text(&self, path: &str) -> Result<Option<String>, Diagnostic> {
        match self.bytes(path, MAX_TEXT_BYTES) {
            Ok(bytes) => decode(path, bytes).map(Some),
            Err(error) if is_absence(&error) => Ok(None),
            Err(error) => Err(unreadable(path, error)),
        }
    }

    /// What a folder holds, in name order. One that cannot be listed holds nothing.
    pub fn entries(&self, folder: &str) -> Arc<[Entry]> {
        let mut listings = self.listings.lock().expect(UNPOISONED);
        let list = || {
            self.record(folder);
            self.files.list(folder).unwrap_or_default().into()
        };
        listings.entry(folder.to_owned()).or_insert_with(list).clone()
    }

    /// Goes by the folder's listing, so that letter case counts on every system, and so that the
    /// file's contents do not become an input.
    pub fn is_file(&self, path: &str) -> bool {
        let (folder, name) = split(path);
        let entries = self.entries(folder);
        let found = entries.binary_search_by(|entry| entry.name.as_str().cmp(name));
        found.is_ok_and(|index| !entries[index].is_folder)
    }

    /// The files under `folder` in name order, without editors' own. A missing folder has none.
    pub fn walk(&self, folder: &str, diagnostics: &mut Vec<Diagnostic>) -> Vec<String> {
        self.record(folder);
        let entries = self.files.list(folder).unwrap_or_else(|error| {
            diagnostics.extend((!is_absence(&error)).then(|| unreadable(folder, error)));
            Vec::new()
        });
        let mut files = Vec::new();
        for entry in entries.into_iter().filter(|entry| !is_editor_file(&entry.name)) {
            let path = join(folder, &entry.name);
            if entry.is_link && camino::Utf8Path::new(folder).starts_with(crate::SCRIPTS) {
                let message = format!("Symbolic links inside {} are not supported", crate::SCRIPTS);
                let error = Diagnostic::error(Location::start_of(path), message);
                diagnostics.push(error.hint("put the file itself here"));
            } else if entry.is_folder {
                files.extend(self.walk(&path, diagnostics));
            } else {
                files.push(path);
            }
        }
        files
    }
}

impl psxtask_assets::Files for Reader<'_> {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.bytes(path, psxtask_assets::MAX_FILE_SIZE)
    }

    fn names_in(&self, folder: &str) -> Vec<String> {
        self.entries(folder).iter().map(|entry| entry.name.clone()).collect()
    }
}

fn decode(path: &str, bytes: Vec<u8>) -> Result<String, Diagnostic> {
    String::from_utf8(bytes).map_err(|error| {
        let valid = String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
        not_utf8(Location::of_offset(path, &valid, valid.len()))
    })
}

pub fn not_utf8(location: Location) -> Diagnostic {
    Diagnostic::error(location, "This file is not UTF-8 text")
        .hint("save it with the UTF-8 encoding")
}

pub fn is_absence(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

/// Swap, lock and backup files, and what macOS leaves on other file systems.
fn is_editor_file(name: &str) -> bool {
    name.starts_with(['.', '#', '~']) || name.ends_with('~')
}

pub fn unreadable(path: &str, error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(Location::start_of(path), format!("Cannot read this file: {error}"))
}
