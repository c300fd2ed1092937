//! Source files that a build would pass over because of their names or their folders.

use std::collections::HashSet;

use epok_model::{Diagnostic, Location, Severity, closest};

use crate::files::{Entry, Reader, has_extension, join, split};
use crate::{BLUEPRINTS, PREFABS, SCENES, SCRIPTS};

const ASSETS: &str = "assets";
/// Each folder of sources, and the extensions that mark a file as one of them.
const SOURCE_FOLDERS: [(&str, &[&str]); 3] =
    [(SCRIPTS, &["lua", "hpp", "h", "cpp"]), (SCENES, &["toml"]), (PREFABS, &["toml"])];
/// What editors and browsers add to a name that they do not know.
const ADDED_EXTENSIONS: [&str; 3] = ["txt", "rtf", "text"];
/// Languages that look as if they would be compiled.
const OTHER_CODE: [&str; 4] = ["c", "c++", "s", "asm"];

/// Reports folders such as `assets/Scenes` and `assets/script`, if they hold sources.
pub fn folders(reader: &Reader) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    let mut check = |written: &str, right: &str, extensions: &[&str]| {
        let files = reader.walk(written, &mut Vec::new());
        let Some(file) = files.iter().find(|path| has_extension(path, extensions)) else { return };
        let message = format!("The folder {written} must be named {right}");
        let mut error = Diagnostic::error(Location::start_of(file), message);
        // Where letter case does not count, the game works until it is copied elsewhere.
        if written.eq_ignore_ascii_case(right) && is_same_folder(reader, right) {
            error.severity = Severity::Warning;
        }
        found.push(error.hint("rename it: sources are read from no other folder"));
    };
    let entries = reader.entries(ASSETS);
    // The root's own listing changes too often to be an input, so the likely names are tried.
    for written in ["Assets", "ASSETS", "asset"].into_iter().filter(|_| entries.is_empty()) {
        check(written, ASSETS, &["lua", "hpp", "toml"]);
    }
    for (right, extensions) in SOURCE_FOLDERS {
        let name = split(right).1;
        for entry in entries.iter().filter(|entry| entry.is_folder && entry.name != name) {
            let spelling = entry.name.trim().to_lowercase();
            let is_singular = name.strip_suffix('s') == Some(&spelling);
            // Beside the right folder, `assets/scene` may well hold a game's other files.
            let has_right = entries.iter().any(|other| other.name == name);
            if spelling == name || (is_singular && !has_right) {
                check(&join(ASSETS, &entry.name), right, extensions);
            }
        }
    }
    found.extend(stray_blueprints(reader));
    let files = entries.iter().filter(|entry| !entry.is_folder && !entry.name.starts_with('.'));
    found.extend(files.filter_map(|entry| stray_script(&join(ASSETS, &entry.name))));
    found
}

/// Warns of a folder such as `assets/Blueprints`, which may hold a game's other files too.
fn stray_blueprints(reader: &Reader) -> Vec<Diagnostic> {
    let warning = |entry: &Entry| {
        let folder = join(ASSETS, &entry.name);
        let is_near =
            BLUEPRINTS.trim_end_matches('s') == folder.to_lowercase().trim_end_matches('s');
        let files =
            (is_near && folder != BLUEPRINTS).then(|| reader.walk(&folder, &mut Vec::new()))?;
        let file = files.into_iter().find(|path| has_extension(path, &["toml"]))?;
        let message = format!("Blueprints are read from {BLUEPRINTS}, and not from {folder}");
        Some(Diagnostic::warning(Location::start_of(file), message).hint("rename the folder"))
    };
    reader.entries(ASSETS).iter().filter(|entry| entry.is_folder).filter_map(warning).collect()
}

/// Whether the system finds this folder although its parent lists no such name.
fn is_same_folder(reader: &Reader, right: &str) -> bool {
    let (parent, name) = split(right);
    reader.files().list(right).is_ok()
        && reader.files().list(parent).is_ok_and(|all| all.iter().all(|entry| entry.name != name))
}

/// Reports those of a folder's `files` that only just lack one of `extensions`.
pub fn files(files: &[String], extensions: &[&str]) -> Vec<Diagnostic> {
    let (read, unread): (Vec<_>, Vec<_>) =
        files.iter().partition(|path| has_extension(path, extensions));
    let read: HashSet<_> = read.into_iter().filter(|_| !unread.is_empty()).collect();
    let check = |path: &String| {
        let warning = |message| Diagnostic::warning(Location::start_of(path), message);
        if extensions.contains(&"cpp") && has_extension(path, &OTHER_CODE) {
            let warning = warning("This file is not compiled".into());
            return Some(warning.hint("only .cpp, .cc and .cxx files are"));
        }
        let Some((right, severity)) = intended_path(path, extensions) else {
            return stray_script(path);
        };
        let name = split(&right).1;
        if read.contains(&right) {
            return Some(warning(format!("This file is not read; {name} is")));
        }
        let error = warning("This file is not read, because of how its name ends".into());
        Some(Diagnostic { severity, ..error.hint(format!("rename it to {name}")) })
    };
    unread.into_iter().filter_map(check).collect()
}

/// What the file was probably meant to be called. It is an error unless that is only a guess.
fn intended_path(path: &str, extensions: &[&str]) -> Option<(String, Severity)> {
    let trimmed = path.trim_end_matches([' ', '.']);
    if has_extension(trimmed, extensions) {
        return Some((trimmed.to_owned(), Severity::Error));
    }
    let name = split(path).1;
    let Some((_, written)) = name.rsplit_once('.') else {
        let is_notice = !name.contains(char::is_lowercase);
        return (!is_notice).then(|| (format!("{path}.{}", extensions[0]), Severity::Warning));
    };
    let stem = &path[..path.len() - written.len() - 1];
    if has_extension(path, &ADDED_EXTENSIONS) && has_extension(stem, extensions) {
        return Some((stem.to_owned(), Severity::Error));
    }
    let right = closest(written, ["lua", "toml", "hpp", "cpp"])?;
    extensions.contains(&right.as_str()).then(|| (format!("{stem}.{right}"), Severity::Warning))
}

fn stray_script(path: &str) -> Option<Diagnostic> {
    let warning = || Diagnostic::warning(Location::start_of(path), "This script is not read");
    has_extension(path, &["lua"]).then(|| warning().hint(format!("move it to {SCRIPTS}")))
}
