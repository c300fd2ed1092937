//! The C++ declarations of the engine and of a game.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result};
use epok_model::{Declarations, Diagnostic, Registry};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use crate::disk::Disk;
use crate::expressions::check_lengths;
use crate::generate::{Target, configuration_headers, engine_files};
use crate::sources::CppFile;
use crate::{Project, write_if_changed};

/// The engine's own declarations, from their checked-in extraction.
pub fn engine_registry() -> Registry {
    let parse = |json| serde_json::from_slice(json).expect("a test keeps the extraction valid");
    let headers: Vec<_> = psxtask_runtime::reflected().collect();
    let mut registry = Registry::default();
    for declarations in headers.into_par_iter().map(parse).collect::<Vec<_>>() {
        registry.extend(declarations);
    }
    registry
}

/// What libclang found, kept so that editing a script does not parse the headers again.
#[derive(Default, Serialize, Deserialize)]
pub struct Reflected {
    pub declarations: Declarations,
    pub diagnostics: Vec<Diagnostic>,
    /// A hash of the inputs that were known beforehand.
    key: String,
    /// The hash of each file that libclang read.
    files: BTreeMap<String, String>,
}

/// Reads the game's reflected headers. With none, libclang is not needed.
pub fn reflect(project: &Project, disk: &Disk, cpp: &[CppFile]) -> Result<Reflected> {
    let headers: Vec<_> =
        cpp.iter().filter(|file| file.is_reflected()).map(|file| &file.path).collect();
    if headers.is_empty() {
        return Ok(Reflected::default());
    }
    let includable = includable_files(project, disk)?;
    let own = cpp.iter().map(|file| (&file.path, &file.bytes));
    let mut key = blake3::Hasher::new();
    for (path, bytes) in own.chain(includable.iter().map(|(path, bytes)| (path, bytes))) {
        key.update(path.as_bytes()).update(blake3::hash(bytes).as_bytes());
    }
    let key = key.update(env!("CARGO_PKG_VERSION").as_bytes()).finalize().to_string();
    let hash = |path: &String| {
        disk.bytes(path, u64::MAX).map(|b| blake3::hash(&b).to_string()).unwrap_or_default()
    };

    let cache = project.cache_dir.as_ref().map(|folder| folder.join("reflection.json"));
    let cached = cache.as_ref().and_then(|path| serde_json::from_slice(&fs::read(path).ok()?).ok());
    let is_current =
        |old: &Reflected| old.key == key && old.files.iter().all(|(path, old)| hash(path) == *old);
    if let Some(current) = cached.filter(is_current) {
        return Ok(current);
    }

    let includes = cpp.iter().filter(|file| !file.is_unit());
    let diagnostics: Vec<_> = includes.filter_map(|file| check_lengths(file).err()).collect();
    if !diagnostics.is_empty() {
        return Ok(Reflected { diagnostics, ..Reflected::default() });
    }
    let engine: Vec<_> =
        includable.iter().map(|(path, bytes)| (path.as_str(), bytes.as_slice())).collect();
    let found = epok_reflect::reflect(project.root.as_std_path(), &headers, &engine)?;
    let files = found.files.into_iter().map(|path| (path.clone(), hash(&path))).collect();
    let reflected =
        Reflected { declarations: found.declarations, diagnostics: found.diagnostics, key, files };
    // A failure may be for a file that was not found, which no hash would notice appearing.
    if let Some(cache) = cache.filter(|_| reflected.diagnostics.is_empty()) {
        write_if_changed(&cache, &serde_json::to_vec(&reflected)?)?;
    }
    Ok(reflected)
}

/// What a header can include from outside the game's scripts, by the name that it would use.
fn includable_files(project: &Project, disk: &Disk) -> Result<Vec<(String, Vec<u8>)>> {
    let engine = engine_files().iter().map(|(name, file)| (name.clone(), file.bytes.to_vec()));
    // Declarations are the same in every mode, so one configuration stands for all.
    let configuration = configuration_headers(&project.settings, &Target::default());
    let mut files: Vec<_> =
        engine.chain(configuration.map(|(name, text)| (name, text.into_bytes()))).collect();
    for folder in project.include_dirs.iter().filter(|folder| folder.is_dir()) {
        for entry in WalkDir::new(folder).sort_by_file_name() {
            let entry = entry.with_context(|| format!("cannot list {folder}"))?;
            let path = entry.path().to_string_lossy();
            disk.record(&path);
            if entry.file_type().is_file() {
                let name = entry.path().strip_prefix(folder)?.to_string_lossy().replace('\\', "/");
                files.push((
                    name,
                    fs::read(entry.path()).with_context(|| format!("cannot read {path}"))?,
                ));
            }
        }
    }
    Ok(files)
}
