//! A game's settings, from its manifest and its `.epokproject`.

use camino::Utf8Path;
use epok_model::{Diagnostic, Location, Mode, Settings};
use epok_scene::Node;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_saphyr::UserMessageFormatter;

use crate::Diagnostics;
use crate::files::{Disk, Reader, has_extension};

const MANIFEST: &str = "Cargo.toml";

/// Reads `[package.metadata.psx]`. The result always has a `lua_execution`.
pub fn read_settings(root: &Utf8Path) -> Result<Settings, Diagnostics> {
    settings(&Reader::new(&Disk::new(root))).map_err(|error| Diagnostics::new(root, vec![error]))
}

/// Where the manifest sets this key, such as `["pools", "Bullet"]`, or as much of it as it has.
pub fn locate_setting(reader: &Reader, key: &[&str]) -> Location {
    let manifest = reader.text(MANIFEST).and_then(|text| Node::parse(MANIFEST, &text));
    let Ok(manifest) = &manifest else { return Location::start_of(MANIFEST) };
    let mut found = (manifest, manifest);
    for name in ["package", "metadata", "psx"].iter().chain(key) {
        match found.1.entries().into_iter().flatten().find(|(written, ..)| written == name) {
            Some((_, key, value)) => found = (key, value),
            None => break,
        }
    }
    found.0.location.clone()
}

pub(crate) fn settings(reader: &Reader) -> Result<Settings, Diagnostic> {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Manifest {
        package: Package,
    }
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Package {
        metadata: Metadata,
    }
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Metadata {
        psx: Settings,
    }

    let text = reader.text(MANIFEST)?;
    let manifest: Manifest = toml::from_str(&text).map_err(|error| toml_error(&text, &error))?;
    let mut settings = manifest.package.metadata.psx;
    let (in_manifest, descriptors) = (settings.lua_execution.is_some(), descriptor_modes(reader)?);
    for (file, mode) in &descriptors {
        let chosen = *settings.lua_execution.get_or_insert(*mode);
        if chosen != *mode {
            let message = format!("lua_execution is {chosen} here, but {mode} in {file}");
            let location = match in_manifest {
                true => locate_setting(reader, &["lua_execution"]),
                false => Location::start_of(&*descriptors[0].0),
            };
            return Err(Diagnostic::error(location, message).hint("set it in only one place"));
        }
    }
    settings.lua_execution.get_or_insert_default();
    Ok(settings)
}

/// Serde lists what it expected in backticks, after the name that it did not know.
fn toml_error(text: &str, error: &toml::de::Error) -> Diagnostic {
    let span = error.span().unwrap_or_default();
    let location = Location::of_offset(MANIFEST, text, span.start);
    let width = text.get(span).map_or(1, |written| written.chars().count() as u32);
    let mut quoted = error.message().split('`').skip(1).step_by(2);
    let diagnostic = match error.message().split_once(", expected ") {
        Some((unknown, _)) if unknown.starts_with("unknown ") => {
            let message =
                format!("{} in [package.metadata.psx]", unknown.replace(" field ", " key "));
            Diagnostic::error(location, message).suggest(quoted.next().unwrap_or(""), quoted)
        }
        _ => Diagnostic::error(location, error.message()),
    };
    diagnostic.width(width)
}

/// The `lua_execution` of each project descriptor beside the manifest.
fn descriptor_modes(reader: &Reader) -> Result<Vec<(String, Mode)>, Diagnostic> {
    #[derive(Deserialize)]
    struct Descriptor {
        lua_execution: Option<Mode>,
    }

    // The root's listing changes too often to be an input.
    let entries = reader.files().list("").unwrap_or_default().into_iter();
    let mut files: Vec<_> = entries.map(|entry| entry.name).collect();
    files.retain(|name| has_extension(name, &["epokproject"]) && !name.starts_with('.'));
    let mut modes = Vec::new();
    for file in files {
        let descriptor: Option<Descriptor> = parse_yaml(&file, &reader.text(&file)?)?;
        modes.extend(descriptor.and_then(|read| read.lua_execution).map(|mode| (file, mode)));
    }
    Ok(modes)
}

pub(crate) fn parse_yaml<T: DeserializeOwned>(file: &str, text: &str) -> Result<T, Diagnostic> {
    if let Some(conflict) = epok_scene::conflict_marker(file, text) {
        return Err(conflict);
    }
    serde_saphyr::from_str(text).map_err(|error| {
        let at = error.location().map_or((1, 1), |at| (at.line() as u32, at.column() as u32));
        let message = error.without_snippet().render_with_formatter(&UserMessageFormatter);
        let message = message.split(" at line ").next().unwrap_or(&message).to_owned();
        Diagnostic::error(Location::new(file, at.0, at.1), message)
    })
}
