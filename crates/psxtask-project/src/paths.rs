//! Paths from a game's root, as text with `/` separators. Nothing here looks at the disk.

/// The rest of `path` if it is `folder` or lies inside it: empty, or starting with `/`.
pub fn inside<'a>(path: &'a str, folder: &str) -> Option<&'a str> {
    path.strip_prefix(folder).filter(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// Whether a path stays inside the game, in its one spelling.
pub fn is_normal(path: &str) -> bool {
    let is_name = |part| !matches!(part, "" | "." | "..");
    path.split('/').all(is_name) && !(cfg!(windows) && path.contains(['\\', ':']))
}
