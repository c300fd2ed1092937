//! Paths from a game's root, as text with `/` separators. Nothing here looks at the disk.

use psxtask_build::{PREFABS, SCENES};

/// The rest of `path` if it is `folder` or lies inside it: empty, or starting with `/`.
pub fn inside<'a>(path: &'a str, folder: &str) -> Option<&'a str> {
    path.strip_prefix(folder).filter(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// Whether a path stays inside the game, in its one spelling.
pub fn is_normal(path: &str) -> bool {
    let is_name = |part| !matches!(part, "" | "." | "..");
    path.split('/').all(is_name) && !(cfg!(windows) && path.contains(['\\', ':']))
}

/// The folder that holds a path. That of a file in the root is empty.
pub fn folder(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// The path without its extension, and that extension in lower case.
pub fn split_extension(path: &str) -> (&str, String) {
    match file_name(path).rsplit_once('.') {
        Some((_, extension)) => {
            (&path[..path.len() - extension.len() - 1], extension.to_ascii_lowercase())
        }
        None => (path, String::new()),
    }
}

/// Where a relative path with either separator leads from `folder`. One that leaves the game starts
/// with `..`. An absolute path or a URL gives `None`.
pub fn follow(folder: &str, relative: &str) -> Option<String> {
    if relative.is_empty() || relative.starts_with(['/', '\\']) || relative.contains(':') {
        return None;
    }
    let mut parts = Vec::new();
    for part in folder.split('/').chain(relative.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            name => parts.push(name),
        }
    }
    Some(parts.join("/"))
}

/// The path of `name` in `folder`.
pub fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}

/// The shortest relative path from `folder` to `target`.
pub fn relative(folder: &str, target: &str) -> String {
    let from: Vec<_> = folder.split('/').filter(|part| !part.is_empty()).collect();
    let to: Vec<_> = target.split('/').collect();
    let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
    let path = [&vec![".."; from.len() - shared], &to[shared..]].concat().join("/");
    if path.is_empty() { ".".to_owned() } else { path }
}

/// The name of the scene in the file at this path, if it is one.
pub fn scene_name(path: &str) -> Option<&str> {
    let (name, extension) = split_extension(inside(path, SCENES)?.strip_prefix('/')?);
    (extension == "toml").then_some(name)
}

/// The stem of the prefab at this path, if it is one.
pub fn prefab_name(path: &str) -> Option<&str> {
    let (name, extension) = split_extension(file_name(inside(path, PREFABS)?));
    (extension == "toml").then_some(name)
}
