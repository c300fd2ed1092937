//! References in Tiled's maps, tilesets, templates, worlds and projects. Each path starts from the
//! folder of the file that holds it.

use psxtask_build::Files;

use super::Spelling;
use super::scanner::{Malformed, Scanner};
use super::trees::{self, Element, Members, Text};
use crate::paths;

const PROJECT: &str = "tiled-project";

pub fn xml(scanner: &mut Scanner) -> Result<(), Malformed> {
    trees::each_element(scanner, &["map", "tileset", "template"], element)
}

fn element(scanner: &mut Scanner, element: &Element) {
    let get = |name| element.attribute(name);
    match element.name() {
        "map" => project(scanner),
        "tileset" | "image" => file(scanner, get("source")),
        "object" | "tile" => {
            file(scanner, get("template"));
            class(scanner, get("type").or(get("class")));
        }
        "property" => property(scanner, get("name"), get("type"), get("value")),
        _ => {}
    }
}

pub fn json(scanner: &mut Scanner) -> Result<(), Malformed> {
    let (text, start) = scanner.text()?;
    // A `.json` may be any data of the game's.
    let mut is_tiled = paths::split_extension(scanner.path).1 != "json";
    trees::each_object(text, start, &mut |members| {
        if members.key.is_empty() {
            is_tiled |= members.has("tilewidth") || members.has("object");
        }
        if is_tiled {
            object(scanner, members);
        }
    })
}

fn object(scanner: &mut Scanner, members: &Members) {
    let get = |name| members.text(name);
    match members.key {
        "" if members.has("layers") => project(scanner),
        "properties" | "members" => property(scanner, get("name"), get("type"), get("value")),
        // A class's value gives no types, so what leads to a file is taken for one.
        "value" => {
            for (_, text) in members.texts() {
                scanner.existing(text.span, &text.value, super::Base::Holder, text.syntax);
            }
        }
        "propertyTypes" if members.has("members") => class(scanner, get("name")),
        "objects" | "object" | "tiles" => class(scanner, get("type").or(get("class"))),
        _ => {}
    }
    if members.key != "value" {
        ["source", "image", "template", "fileName"]
            .into_iter()
            .for_each(|key| file(scanner, get(key)));
    }
}

fn property(scanner: &mut Scanner, name: Option<Text>, kind: Option<Text>, value: Option<Text>) {
    match (kind.as_ref().map_or("string", |kind| &kind.value), name, value) {
        ("file", _, value) => file(scanner, value),
        ("string", Some(name), Some(value)) => scanner.custom_property(&name.value, &value),
        _ => {}
    }
}

/// A map takes its classes' defaults from the project in its folder, or the nearest above.
fn project(scanner: &mut Scanner) {
    let mut folder = scanner.path;
    while !folder.is_empty() {
        folder = paths::folder(folder);
        let mut entries = scanner.files.list(folder).into_iter().flatten();
        if let Some(found) = entries.find(|entry| paths::split_extension(&entry.name).1 == PROJECT)
        {
            return scanner.add(0..0, paths::join(folder, &found.name), Spelling::Implied);
        }
    }
}

fn file(scanner: &mut Scanner, path: Option<Text>) {
    if let Some(path) = path {
        scanner.relative(path.span, &path.value, path.syntax);
    }
}

fn class(scanner: &mut Scanner, name: Option<Text>) {
    if let Some(name) = name.filter(|name| !name.value.is_empty()) {
        scanner.class(name.span, &name.value);
    }
}
