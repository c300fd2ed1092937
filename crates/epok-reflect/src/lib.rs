//! Reads the `EPOK_*` declarations of C++ headers through libclang.
//!
//! Each header is parsed on its own, for the console's target and with `EPOK_REFLECTING` defined,
//! which turns the macros into annotations. A second parse evaluates the properties' defaults.
//! Bodies are searched for the assets that they name and the classes that they spawn.
//! libclang is loaded on first use, so a game with no headers never needs it.

mod clang;
mod classes;
mod defaults;
pub mod engine;
mod functions;
mod options;
mod reader;
mod sources;
mod types;
mod uses;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fmt, thread};

use epok_model::{Declarations, Diagnostic, Location, Name, Provider};
use serde::{Deserialize, Serialize};

use crate::sources::Sources;
pub use crate::sources::{CXX_HEADERS, GAME_ROOT};
pub use crate::uses::{CppUse, incomplete_scan};

/// All that libclang is given.
#[derive(Default)]
pub struct Inputs<'a> {
    /// The engine's files and generated ones, each under the name that `#include` gives it.
    pub engine: Vec<(&'a str, &'a [u8])>,
    /// The game's files by their paths from its root. Those of its own tasks are under `custom/`.
    pub game: Vec<(&'a str, &'a [u8])>,
    /// The headers that are reflected on their own, and so not by those that include them.
    pub headers: Vec<&'a str>,
    /// More flags, with the game's folders under [`GAME_ROOT`].
    pub flags: &'a [String],
}

/// Reads what one of the game's headers declares and uses.
pub fn reflect_header(inputs: &Inputs, header: &str) -> Result<Reflection, Unavailable> {
    clang::load().map_err(Unavailable)?;
    Ok(reader::read(&Sources::new(Provider::Cpp, Path::new(GAME_ROOT), inputs), header))
}

/// Finds what one of the game's units uses. Whether it compiles is left to the compiler.
pub fn scan_unit(inputs: &Inputs, unit: &str) -> Result<Reflection, Unavailable> {
    clang::load().map_err(Unavailable)?;
    Ok(reader::scan(&Sources::new(Provider::Cpp, Path::new(GAME_ROOT), inputs), unit))
}

/// Reads headers from the disk. `headers` are paths from `root`, which is absolute, and `engine` is
/// as in [`Inputs`].
pub fn reflect(
    root: &Path,
    headers: &[impl AsRef<str>],
    engine: &[(&str, &[u8])],
) -> Result<Reflection, Unavailable> {
    let headers = headers.iter().map(AsRef::as_ref).collect();
    let inputs = Inputs { engine: engine.to_vec(), headers, ..Inputs::default() };
    let sources = Sources::new(Provider::Cpp, root, &inputs);
    Ok(reflect_each(&sources, &inputs.headers)?.into_iter().collect())
}

/// The libclang that reflection would use.
pub fn library_path() -> Result<PathBuf, Unavailable> {
    clang::load().map(|library| library.path().to_owned()).map_err(Unavailable)
}

/// What some C++ declares and uses.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reflection {
    pub declarations: Declarations,
    pub diagnostics: Vec<Diagnostic>,
    pub uses: Vec<CppUse>,
    /// The files that an absolute path led to, outside the game.
    pub outside_files: BTreeSet<String>,
}

/// libclang could not be loaded.
#[derive(Clone, Debug)]
pub struct Unavailable(String);

impl fmt::Display for Unavailable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "reading C++ headers needs libclang 14 or newer: {}", self.0)
    }
}

impl std::error::Error for Unavailable {}

/// One result for each header, in order.
fn reflect_each(sources: &Sources, headers: &[&str]) -> Result<Vec<Reflection>, Unavailable> {
    if headers.is_empty() {
        return Ok(Vec::new());
    }
    clang::load().map_err(Unavailable)?;
    let threads = thread::available_parallelism().map_or(1, usize::from);
    Ok(thread::scope(|scope| {
        let read = |share: &[&str]| -> Vec<_> {
            share.iter().map(|header| reader::read(sources, header)).collect()
        };
        let shares = headers.chunks(headers.len().div_ceil(threads));
        let workers: Vec<_> = shares.map(|share| scope.spawn(move || read(share))).collect();
        let results = workers.into_iter().map(|worker| worker.join());
        results.flat_map(|r| r.unwrap_or_else(|panic| std::panic::resume_unwind(panic))).collect()
    }))
}

/// Joins the results of several headers.
impl FromIterator<Reflection> for Reflection {
    fn from_iter<I: IntoIterator<Item = Reflection>>(each: I) -> Self {
        let mut all = Reflection::default();
        each.into_iter().for_each(|one| all.merge(one));
        all.remove_duplicates();
        all
    }
}

impl Reflection {
    fn merge(&mut self, other: Reflection) {
        let Declarations { classes, enums, records, functions, globals } = other.declarations;
        self.declarations.classes.extend(classes);
        self.declarations.enums.extend(enums);
        self.declarations.records.extend(records);
        self.declarations.functions.extend(functions);
        self.declarations.globals.extend(globals);
        self.diagnostics.extend(other.diagnostics);
        self.uses.extend(other.uses);
        self.outside_files.extend(other.outside_files);
    }

    /// Headers that include the same file each report what they use of it.
    fn remove_duplicates(&mut self) {
        let Declarations { classes, enums, records, functions, .. } = &mut self.declarations;
        let mut first_seen = BTreeMap::<Name, Location>::new();
        let mut is_new = |name: &Name, location: &Location| match first_seen.get(name) {
            None => first_seen.insert(name.clone(), location.clone()).is_none(),
            Some(first) if first == location => false,
            Some(first) => {
                let message = format!("{name} is already declared at {first}");
                self.diagnostics.push(Diagnostic::error(location.clone(), message));
                false
            }
        };
        classes.retain(|class| is_new(&class.name, &class.location));
        enums.retain(|declared| is_new(&declared.name, &declared.location));
        records.retain(|record| is_new(&record.name, &record.location));
        let mut ids = BTreeSet::new();
        functions.retain(|f| ids.insert((f.function.id.clone(), f.function.location.clone())));
        self.diagnostics.sort();
        self.diagnostics.dedup();
    }
}
