//! What a name in a game's text means, where it is declared and used, and what else could be there.
//!
//! ```text
//! a file -> the checker, or `documents` -> Lookups -> `scopes` -> Symbols
//! ```
//!
//! Nothing is indexed. A question reads its own file again, or those that hold the name. Offsets
//! are in bytes, after any byte-order mark.

mod completion;
mod documents;
mod graphs;
mod headers;
mod members;
mod scopes;
mod symbol;
mod values;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

use epok_compiler::{Lookup, Options, find_word};
use epok_model::{Location, Registry};
use psxtask_build::identity::is_script_path;
use psxtask_build::{Reader, script_unit};

pub use completion::{Completions, OpenCall};
pub use symbol::{Signature, Symbol, SymbolKind};

use crate::{ASSETS, Snapshot, Spelling, paths};

/// A snapshot, perhaps with newer text for some files.
pub struct Queries<'a> {
    snapshot: &'a Snapshot,
    texts: BTreeMap<&'a str, &'a str>,
    /// With what the newer text declares.
    registry: Cow<'a, Registry>,
}

/// Some of a file's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub path: String,
    pub span: Range<usize>,
}

impl Snapshot {
    /// Answers questions about the names in the game's files.
    pub fn queries(&self) -> Queries<'_> {
        Queries::new(self, [])
    }

    /// What its scripts are compiled for.
    fn compiler_options(&self) -> Options<'_> {
        let analysis = self.analysis();
        let (profile, scenes) = (analysis.settings.lua_profile, &analysis.sources.scene_order);
        Options { profile, scenes, lacks_declarations: false }
    }
}

impl<'a> Queries<'a> {
    pub(crate) fn new(
        snapshot: &'a Snapshot,
        texts: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Queries<'a> {
        let (texts, registry): (BTreeMap<_, _>, _) =
            (texts.into_iter().collect(), &snapshot.analysis().registry);
        let scripts = texts.iter().filter(|(path, _)| is_script_path(path));
        let units: Vec<_> =
            scripts.filter_map(|(path, text)| script_unit(path, text, None)).collect();
        let registry = match units.is_empty() {
            true => Cow::Borrowed(registry),
            false => {
                Cow::Owned(epok_compiler::redeclared(units, registry, snapshot.compiler_options()))
            }
        };
        Queries { snapshot, texts, registry }
    }

    /// The text that offsets count in, also of the engine's headers. Every line ends in a line feed.
    pub fn text(&self, path: &str) -> Option<String> {
        if let Some(text) = self.texts.get(path) {
            return Queries::plain_text(text.as_bytes());
        }
        let saved = self.snapshot.files().bytes(path).ok();
        Queries::plain_text(saved.as_deref().or_else(|| psxtask_build::engine_file(path))?)
    }

    /// What [`Queries::text`] makes of a file's bytes.
    pub fn plain_text(bytes: &[u8]) -> Option<String> {
        let text = str::from_utf8(&bytes[mark_length(bytes)..]).ok()?;
        Some(epok_model::without_lone_returns(text).into_owned())
    }

    /// The name that is at `offset` or ends there, and what it means.
    pub fn symbol_at(&self, path: &str, offset: usize) -> Option<(Range<usize>, Symbol)> {
        let text = self.text(path)?;
        let mut lookups = self.lookups(path, &text);
        lookups.retain(|it| (it.span.start()..=it.span.end()).contains(&offset));
        lookups.iter().find_map(|Lookup { span, scope }| {
            Some((span.start()..span.end(), self.resolve(path, scope, span.of(&text))?))
        })
    }

    /// Where the symbol's name is declared, or else where its declaration starts.
    pub fn definition(&self, symbol: &Symbol) -> Option<Place> {
        let location = symbol.location.as_ref()?;
        let path = location.file.to_string();
        let text = self.text(&path).unwrap_or_default();
        let (start, word) = (offset_of(&text, location), symbol.word());
        if psxtask_build::engine_file(&path).is_some() {
            let span = headers::declaration(&text, &symbol.id).unwrap_or_default();
            return Some(Place { path, span });
        }
        // These have the location of what holds them.
        let is_inside =
            matches!(symbol.kind, SymbolKind::Variant | SymbolKind::Field | SymbolKind::Actor);
        let rest = &text[start..];
        let rest = if is_inside { rest } else { rest.lines().next().unwrap_or_default() };
        let name = find_word(rest, word).next().filter(|_| symbol.kind != SymbolKind::File);
        Some(Place {
            path,
            span: name.map_or(start..start, |at| start + at..start + at + word.len()),
        })
    }

    /// Every place that names the symbol, its declarations too, in the order of their paths.
    pub fn uses(&self, symbol: &Symbol) -> Vec<Place> {
        let mut places = self.references_to(symbol);
        for (path, text) in self.files_naming(symbol) {
            let names = self.names_like(symbol, &path, &text).into_iter();
            let spans = names.filter(|(_, is_it)| *is_it).map(|(span, _)| span);
            places.extend(spans.map(|span| Place { path: path.clone(), span }));
        }
        places.sort_by(|a, b| (&a.path, a.span.start).cmp(&(&b.path, b.span.start)));
        places.dedup();
        places
    }

    /// The places that spell the symbol's name and that mean nothing known, such as comments and
    /// code after a mistake.
    pub(crate) fn unresolved(&self, symbol: &Symbol) -> Vec<Location> {
        let mut locations = Vec::new();
        for (path, text) in self.files_naming(symbol) {
            let names = self.names_like(symbol, &path, &text);
            let known: BTreeSet<_> = names.iter().map(|(span, _)| span.start).collect();
            let others = find_word(&text, symbol.word()).filter(|at| !known.contains(at));
            locations.extend(others.map(|at| Location::of_offset(path.as_str(), &text, at)));
        }
        locations
    }

    /// The paths and texts of the scripts and the TOML files in which it could be named.
    fn files_naming(&self, symbol: &Symbol) -> Vec<(String, String)> {
        let mut paths = match (symbol.kind, &symbol.location) {
            (SymbolKind::File | SymbolKind::Keyword, _) => Vec::new(),
            (SymbolKind::Variable, Some(location)) => vec![location.file.to_string()],
            _ => Reader::new(self.snapshot.files()).walk(ASSETS, &mut Vec::new()),
        };
        paths.retain(|path| is_script_path(path) || paths::split_extension(path).1 == "toml");
        let texts = paths.into_iter().filter_map(|path| self.text(&path).map(|text| (path, text)));
        texts.filter(|(_, text)| find_word(text, symbol.word()).next().is_some()).collect()
    }

    /// Each name in a file that is spelt as the symbol's and means something, with whether that is
    /// the symbol.
    fn names_like(&self, symbol: &Symbol, path: &str, text: &str) -> Vec<(Range<usize>, bool)> {
        let (word, lookups) = (symbol.word(), self.lookups(path, text));
        let (mut meanings, mut names) = (HashMap::new(), BTreeMap::new());
        for Lookup { span, scope } in &lookups {
            let written = span.of(text);
            if written
                .strip_suffix(word)
                .is_some_and(|rest| rest.is_empty() || rest.ends_with(['.', ':']))
            {
                let resolve = || self.resolve(path, scope, written).map(|found| found.is(symbol));
                if let Some(is_it) = *meanings.entry((scope, written)).or_insert_with(resolve) {
                    names.entry(span.end()).or_insert(is_it);
                }
            }
        }
        names.into_iter().map(|(end, is_it)| (end - word.len()..end, is_it)).collect()
    }

    /// The uses of a file or a class that moving it would follow, also in maps and the manifest.
    fn references_to(&self, symbol: &Symbol) -> Vec<Place> {
        let (SymbolKind::File | SymbolKind::Class, Some(location)) =
            (symbol.kind, &symbol.location)
        else {
            return Vec::new();
        };
        let references =
            self.snapshot.uses_of(&location.file).filter(|found| match &found.spelling {
                _ if self.texts.contains_key(&*found.location.file) => false,
                Spelling::Class(class) => *class == symbol.id,
                _ => symbol.kind == SymbolKind::File && !found.span.is_empty(),
            });
        let place = |found: &crate::Reference| {
            let path = found.location.file.to_string();
            let mark = mark_length(&self.snapshot.files().bytes(&path).ok()?);
            Some(Place { path, span: found.span.start - mark..found.span.end - mark })
        };
        references.filter_map(place).collect()
    }

    fn lookups(&self, path: &str, text: &str) -> Vec<Lookup> {
        let unit = is_script_path(path).then(|| script_unit(path, text, None)).flatten();
        let is_toml = paths::split_extension(path).1 == "toml";
        let Some(unit) = unit else {
            return if is_toml { documents::lookups(self, path, text) } else { Vec::new() };
        };
        let mut lookups =
            epok_compiler::lookups(unit, &self.registry, self.snapshot.compiler_options());
        lookups.extend(is_toml.then(|| graphs::lookups(self, path, text)).into_iter().flatten());
        lookups
    }
}

/// The bytes of the byte-order mark that a file starts with, if it has one.
pub(crate) fn mark_length(bytes: &[u8]) -> usize {
    bytes.strip_prefix("\u{feff}".as_bytes()).map_or(0, |rest| bytes.len() - rest.len())
}

/// The offset of a line and a column in what [`Queries::text`] gives, or of the nearest place.
pub fn offset_of(text: &str, location: &Location) -> usize {
    let above = text.split_inclusive('\n').take(location.line.saturating_sub(1) as usize);
    let start = above.map(str::len).sum();
    let line = text[start..].lines().next().unwrap_or_default();
    let column = line.char_indices().nth(location.column.saturating_sub(1) as usize);
    start + column.map_or(line.len(), |(at, _)| at)
}
