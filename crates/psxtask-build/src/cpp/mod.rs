//! A game's C++, as the compiler will see it.
//!
//! libclang is given the files that a build copies to its stage, the same generated headers and the
//! flags that change what code means. It reads nothing else of the game, so unsaved edits count.

mod cache;
mod expressions;
mod file;
mod flags;
mod includes;

use std::collections::BTreeMap;

use camino::Utf8PathBuf;
use epok_codegen::cpp;
use epok_model::{Diagnostic, Enum, Location, Registry, Settings};
use epok_reflect::{Inputs, Reflection, Unavailable};
use serde::{Deserialize, Serialize};

pub use cache::CppCache;
pub(crate) use file::{CppFile, FRAGMENTS, HEADERS, UNITS};

use crate::files::Reader;
use crate::generate::{configuration_headers, engine_files};
use crate::{BuildVariant, SCRIPTS};
use flags::Flags;
use includes::IncludeTree;

/// Where the files of the game's own tasks are, in a stage and in diagnostics.
pub(crate) const CUSTOM: &str = "custom/";

/// Parses the C++ of one build.
pub struct CppParser {
    /// The generated headers through which settings reach the engine.
    settings_headers: BTreeMap<String, String>,
    flags: Flags,
    include_dirs: Vec<Utf8PathBuf>,
    cache: CppCache,
}

/// What one header or unit declares and uses.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ParsedCpp {
    pub(crate) reflection: Reflection,
    /// Itself, and the files of the game and of its tasks that it may include.
    pub(crate) files: Vec<String>,
    /// The directives that lead to those.
    pub(crate) includes: Vec<(Location, String)>,
    /// Whether the result depends on the installed libclang.
    pub used_libclang: bool,
}

impl CppParser {
    /// For a build whose compiler gets `cxxflags`, and whose own tasks write in `include_dirs`.
    pub fn new(
        settings: &Settings,
        variant: &BuildVariant,
        cxxflags: &[String],
        include_dirs: &[Utf8PathBuf],
    ) -> CppParser {
        CppParser {
            settings_headers: configuration_headers(settings, variant).collect(),
            flags: Flags::new(cxxflags),
            include_dirs: include_dirs.to_vec(),
            cache: CppCache::default(),
        }
    }

    pub(crate) fn with_cache(self, cache: CppCache) -> CppParser {
        CppParser { cache, ..self }
    }

    /// The macros and flags that libclang is given, as text.
    pub fn describe(&self) -> String {
        let lines = self.settings_headers.values().flat_map(|text| text.lines());
        let macros = lines.filter_map(|line| line.strip_prefix("#define "));
        let macros = macros.map(|definition| format!("-D{}", definition.replace(' ', "=")));
        macros.chain(self.flags.arguments.iter().cloned()).collect::<Vec<_>>().join(" ")
    }

    /// Reads a header's declarations and bodies. One with no marks does not need libclang.
    pub fn reflect(&self, reader: &Reader, header: &str) -> Result<ParsedCpp, Unavailable> {
        let mut tree = IncludeTree::new(reader, self, header, &|_| None);
        let is_reflected = tree.files.get(header).is_some_and(CppFile::is_reflected);
        if is_reflected {
            tree.diagnostics.extend(tree.files.values().filter_map(expressions::check_lengths));
        }
        self.parse(reader, header, tree, is_reflected, epok_reflect::reflect_header)
    }

    /// Finds what a unit spawns and which assets it names. `registry` is called only if the unit
    /// includes a script's header, and libclang only if the unit's text may hold something to find.
    pub fn scan<'r>(
        &self,
        reader: &Reader,
        unit: &str,
        game_has_headers: bool,
        registry: &dyn Fn() -> &'r Registry,
    ) -> Result<ParsedCpp, Unavailable> {
        let mut tree = IncludeTree::new(reader, self, unit, &|name| class_header(name, registry));
        // With no header, no script or scene can reach the unit's code.
        let may_use = |file: &CppFile| {
            file.text().contains("spawn") || (game_has_headers && file.has_string_literal())
        };
        let mut is_scanned = tree.files.values().any(may_use);
        if let Some(error) = tree.files.values().find_map(expressions::check_lengths)
            && std::mem::take(&mut is_scanned)
        {
            let cause = "an expression is too long";
            tree.diagnostics.push(epok_reflect::incomplete_scan(error.location, cause));
        }
        self.parse(reader, unit, tree, is_scanned, epok_reflect::scan_unit)
    }

    fn parse(
        &self,
        reader: &Reader,
        path: &str,
        tree: IncludeTree,
        needs_libclang: bool,
        parse: fn(&Inputs, &str) -> Result<Reflection, Unavailable>,
    ) -> Result<ParsedCpp, Unavailable> {
        let used_libclang = needs_libclang && !tree.diagnostics.iter().any(Diagnostic::is_error);
        let mut reflection = Reflection::default();
        if used_libclang {
            let generated = self
                .settings_headers
                .iter()
                .chain(&tree.generated)
                .map(|(n, t)| (&**n, t.as_bytes()));
            let engine = engine_files().iter().map(|(name, file)| (name.as_str(), file.bytes));
            let texts = tree.texts_for_libclang();
            let has_own_parse =
                |file: &&CppFile| file.path.starts_with(SCRIPTS) && file.is_reflected();
            let inputs = Inputs {
                engine: engine.chain(generated).collect(),
                game: texts.iter().map(|(path, bytes)| (*path, bytes.as_slice())).collect(),
                headers: tree.files.values().filter(has_own_parse).map(|f| &*f.path).collect(),
                flags: &self.flags.arguments,
            };
            reflection = self.cache.get_or_parse(path, &inputs, parse)?;
            reflection.outside_files.iter().for_each(|path| reader.record(path));
        }
        reflection.diagnostics.extend(tree.diagnostics);
        let files = tree.files.into_keys().collect();
        Ok(ParsedCpp { reflection, files, includes: tree.includes, used_libclang })
    }
}

impl ParsedCpp {
    /// The enums outside the engine that a header's reflection saw.
    pub(crate) fn enums(&self) -> Vec<Enum> {
        let enums = self.reflection.declarations.enums.iter();
        enums.filter(|found| !engine_files().contains_key(&*found.location.file)).cloned().collect()
    }
}

/// The files that the game's own tasks wrote in `folders`, by their paths in a stage.
pub(crate) fn custom_files(
    reader: &Reader,
    folders: &[Utf8PathBuf],
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<String> {
    let mut files = Vec::new();
    for folder in folders.iter().map(|folder| folder.as_str().trim_end_matches('/')) {
        let paths = reader.walk(folder, diagnostics).into_iter();
        files.extend(paths.map(|path| format!("{CUSTOM}{}", &path[folder.len() + 1..])));
    }
    files
}

/// The text of one of the headers that are generated for scripts and prefabs.
fn class_header<'r>(name: &str, registry: &dyn Fn() -> &'r Registry) -> Option<String> {
    let class = name.strip_prefix("classes/")?.split(['.', '-', '/']).next()?;
    let registry = registry();
    let headers = cpp::headers(registry, registry.class(class)?);
    headers.into_iter().find(|(path, _)| path == name).map(|(_, text)| text)
}
