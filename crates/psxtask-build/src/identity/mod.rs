//! The identity map: the UUID of each Lua class and Blueprint, by the path of its file.

mod moves;
mod rewrite;

use std::collections::{BTreeMap, HashMap, HashSet};

use epok_model::{Diagnostic, Id, Location};
use serde::Deserialize;

use crate::{BLUEPRINTS, SCRIPTS, has_extension};

/// The map's file, from the game's root.
pub const FILE: &str = "ProjectSettings/LuaClasses.epoksettings";

/// The contents of [`FILE`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct IdentityMap {
    pub classes: BTreeMap<String, Id>,
}

impl IdentityMap {
    /// Validates the text of a map. A game with no such file has an empty one.
    pub fn parse(text: &str) -> Result<IdentityMap, Diagnostic> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Document {
            classes: Option<BTreeMap<String, String>>,
        }

        if let Some(conflict) = epok_scene::conflict_marker(FILE, text) {
            let advice = format!("Git keeps both sides if .gitattributes has `{FILE} merge=union`");
            return Err(conflict.hint(advice));
        }
        if let Some(map) = IdentityMap::printed_as(text) {
            return Ok(map);
        }
        let document: Option<Document> = crate::manifest::parse_yaml(FILE, text)?;
        let error_at = |written: &str, message: String| {
            let location = Location::of_offset(FILE, text, text.rfind(written).unwrap_or(0));
            Diagnostic::error(location, message).width(written.chars().count() as u32)
        };
        let mut map = IdentityMap::default();
        let mut owners = HashMap::new();
        for (path, written) in document.and_then(|document| document.classes).unwrap_or_default() {
            if !is_script_path(&path) {
                return Err(error_at(&path, format!("{path} is not a .lua file under {SCRIPTS}"))
                    .hint("write the script's path from the game's root, with `/`"));
            }
            let id = Id::uuid(&written).ok_or_else(|| {
                error_at(&written, format!("The id of {path} must be a canonical UUID"))
                    .hint("it is in lower case, has its four hyphens, and is not all zero")
            })?;
            if let Some(other) = owners.insert(id.clone(), path.clone()) {
                return Err(error_at(&written, format!("{other} and {path} have the same UUID"))
                    .hint("delete the line of the newer script, and it gets a UUID of its own"));
            }
            map.classes.insert(path, id);
        }
        Ok(map)
    }

    /// The valid map that prints as exactly this text, if there is one. Every build reads the
    /// file, and a YAML parser takes as long over it as the Lua compiler does over the scripts.
    fn printed_as(text: &str) -> Option<IdentityMap> {
        let entry = |line: &str| {
            let (path, id) = line.trim_start().split_once(": ")?;
            is_script_path(path).then_some((path.to_owned(), Id::uuid(id)?))
        };
        let map = IdentityMap { classes: text.lines().skip(1).map(entry).collect::<Option<_>>()? };
        let ids: HashSet<_> = map.classes.values().collect();
        (ids.len() == map.classes.len() && map.to_string() == text).then_some(map)
    }

    /// Whether each of these scripts has an entry.
    pub fn lists(&self, scripts: &[String]) -> bool {
        scripts.iter().all(|script| self.classes.contains_key(script))
    }

    /// Gives each script that has no entry a new UUID.
    pub fn adopt(&mut self, scripts: &[String]) {
        let new = || Id::uuid(&uuid::Uuid::new_v4().to_string()).expect("a new UUID is canonical");
        for script in scripts.iter().filter(|script| epok_compiler::class_name(script).is_some()) {
            self.classes.entry(script.clone()).or_insert_with(new);
        }
    }
}

impl std::fmt::Display for IdentityMap {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        writeln!(f, "classes:")?;
        self.classes.iter().try_for_each(|(path, id)| writeln!(f, "  {}: {id}", yaml_key(path)))
    }
}

fn yaml_key(path: &str) -> String {
    let is_plain = path.chars().all(|c| c.is_alphanumeric() || "/._- ()".contains(c));
    // JSON's strings are YAML's too.
    if is_plain { path.to_owned() } else { serde_json::Value::from(path).to_string() }
}

/// Whether a path from the game's root is one that a Lua class or a Blueprint can have.
pub fn is_script_path(path: &str) -> bool {
    has_extension(path, &["lua"]) && is_under(path, SCRIPTS) || is_blueprint_path(path)
}

/// Whether it is one that a Blueprint can have. `plan.png.toml` holds an asset's settings.
pub fn is_blueprint_path(path: &str) -> bool {
    is_under(path, BLUEPRINTS)
        && has_extension(path, &["toml"])
        && !epok_compiler::file_stem(path).contains('.')
}

fn is_under(path: &str, folder: &str) -> bool {
    let inside = path.strip_prefix(folder).and_then(|rest| rest.strip_prefix('/'));
    inside.is_some_and(|rest| rest.split('/').all(|part| !matches!(part, "" | "." | "..")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_map_reads_the_same_with_and_without_the_yaml_parser() {
        let read = |text: &str| IdentityMap::parse(text).map_err(|error| error.message);
        let id = |number| format!("{number}0000000-0000-4000-8000-000000000000");
        for (first, second, second_id) in [
            ("A", "My (é) - 2/B", 2),
            ("A", "a: b/B", 2),
            ("A", "a #b/B", 2),
            ("A", "../B", 2),
            ("A", "A", 2),
            ("A", "B", 1),
            ("B", "A", 2),
        ] {
            let line = |name, number| format!("  {SCRIPTS}/{name}.lua: {}\n", id(number));
            let text = format!("classes:\n{}{}", line(first, 1), line(second, second_id));
            assert_eq!(read(&text), read(&format!("{text}# A comment needs the parser.\n")));
        }
        let text = format!("classes:\n  {SCRIPTS}/A.lua: {}\n", id(1));
        let classes = [(format!("{SCRIPTS}/A.lua"), Id::uuid(&id(1)).unwrap())].into();
        assert_eq!(IdentityMap::printed_as(&text), Some(IdentityMap { classes }));
    }
}
