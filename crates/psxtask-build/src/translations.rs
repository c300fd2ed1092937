//! The game's text in each language, and which of it each scene needs.
//!
//! An entry becomes a text asset of the scenes that use it: `assets/text#<key>` in the default
//! language, and `assets/text#<key>#<language>` in another. The empty key holds a language's name.

use std::collections::{BTreeMap, BTreeSet};

use epok_ir::{Argument, Call, Callee};
use epok_model::{AssetKey, AssetKind, Diagnostic, Location, Name, SuggestionBudget};
use epok_scene::{Data, Node};
use serde::{Deserialize, Serialize};

use crate::files::{Reader, has_extension, split};
use crate::requirements::{RequirementsFinder, SceneRequirements};
use crate::scenes::Documents;
use crate::{locate_setting, misnamed};

const FOLDER: &str = "assets/text";
const USUAL_LANGUAGE: &str = "en";
/// The console keeps the chosen name in 32 bytes.
const MAX_NAME_BYTES: usize = 31;

/// One entry in one language.
#[derive(Clone, Debug)]
pub struct Translation {
    pub key: String,
    pub asset: AssetKey,
    pub text: String,
    pub location: Location,
}

/// Checks the keys that the game uses, and adds their entries to the scenes that can show them.
pub fn add(
    finder: &RequirementsFinder,
    scenes: &mut [SceneRequirements],
    diagnostics: &mut Vec<Diagnostic>,
) {
    let of_script = |class: &Name| {
        finder.uses.get(class).into_iter().flatten().flat_map(|it| it.translations.iter().cloned())
    };
    let of_values = |scene: &SceneRequirements| -> Vec<_> {
        let used = |(asset, place): (&AssetKey, &Location)| {
            Some((Use::Key(asset.translation_key()?.to_owned()), place.clone()))
        };
        scene.assets.iter().filter_map(used).collect()
    };
    let uses: BTreeSet<_> =
        finder.uses.keys().flat_map(of_script).chain(scenes.iter().flat_map(of_values)).collect();
    // A game that translates nothing may keep other files in the folder.
    let Some((_, first_use)) = uses.first() else { return };
    let Some(catalog) = Catalog::read(finder, first_use, diagnostics) else { return };
    let budget = SuggestionBudget::default();
    diagnostics.extend(uses.iter().filter_map(|(used, place)| catalog.check(used, place, &budget)));

    for scene in scenes {
        let mut keys = BTreeSet::from([String::new()]);
        for (used, _) in scene.classes.iter().flat_map(of_script).chain(of_values(scene)) {
            match used {
                Use::Key(key) => _ = keys.insert(key),
                Use::AnyKey => keys.extend(catalog.default_entries().keys().cloned()),
                Use::Language(_) => {}
            }
        }
        scene.translations = keys.iter().flat_map(|key| catalog.translations(key)).collect();
        let assets = scene.translations.iter().map(|it| (it.asset.clone(), it.location.clone()));
        scene.assets.extend(assets);
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Debug, Serialize, Deserialize)]
pub enum Use {
    Key(String),
    /// A key that a script composes.
    AnyKey,
    /// With its name, if that is constant.
    Language(Option<String>),
}

impl Use {
    pub fn of(call: &Call) -> Option<Use> {
        let Callee::Library { name, .. } = &call.callee else { return None };
        let constant = || match call.arguments.last() {
            Some(Argument::Text(text)) => Some(text.clone()),
            _ => None,
        };
        match name.as_str() {
            "epok::translate" => Some(constant().map_or(Use::AnyKey, Use::Key)),
            "epok::set_language" | "epok::language" => Some(Use::Language(constant())),
            _ => None,
        }
    }
}

/// A language's texts and their places, by key.
type Entries = BTreeMap<String, (String, Location)>;

struct Catalog {
    default: String,
    languages: BTreeMap<String, Entries>,
}

impl Catalog {
    fn read(
        finder: &RequirementsFinder,
        first_use: &Location,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Catalog> {
        let paths = language_files(finder.reader, diagnostics);
        let default = match &finder.settings.language {
            Some(chosen) => chosen,
            None if paths.len() == 1 => paths.keys().next()?,
            None => USUAL_LANGUAGE,
        };
        if !paths.contains_key(default) {
            let message = format!("The default language has no file {FOLDER}/{default}.toml");
            diagnostics.push(match finder.settings.language {
                Some(_) => Diagnostic::error(locate_setting(finder.reader, &["language"]), message)
                    .suggest(default, paths.keys()),
                None => Diagnostic::error(first_use.clone(), message)
                    .hint("write it, or name another with `language` in the manifest"),
            });
            return None;
        }

        let errors_before = diagnostics.len();
        let mut languages = BTreeMap::new();
        for (name, document) in Documents::read(finder.reader, &paths, diagnostics).nodes {
            let mut entries = Entries::new();
            flatten(&document, "", &mut entries, diagnostics);
            languages.insert(name, entries);
        }
        // Entries that are missing from a broken file are only a consequence.
        (diagnostics.len() == errors_before).then(|| {
            let catalog = Catalog { default: default.to_owned(), languages };
            catalog.compare(&paths, diagnostics);
            catalog
        })
    }

    fn default_entries(&self) -> &Entries {
        &self.languages[&self.default]
    }

    /// Warns of the entries that a language lacks, and of those that only it has.
    fn compare(&self, paths: &BTreeMap<String, String>, diagnostics: &mut Vec<Diagnostic>) {
        let (default, default_path) = (self.default_entries(), &paths[&self.default]);
        let budget = SuggestionBudget::default();
        for (name, entries) in &self.languages {
            for (key, (text, place)) in default {
                if !text.is_empty() && entries.get(key).is_none_or(|(text, _)| text.is_empty()) {
                    let message = format!("{} lacks `{key}`, so this text is shown", paths[name]);
                    diagnostics.push(Diagnostic::warning(place.clone(), message));
                }
            }
            for (key, (_, place)) in entries.iter().filter(|(key, _)| !default.contains_key(*key)) {
                let message = format!("{default_path} has no `{key}`, so this is never shown");
                let known = default.keys().take(if budget.spend() { usize::MAX } else { 0 });
                diagnostics.push(Diagnostic::warning(place.clone(), message).suggest(key, known));
            }
        }
    }

    fn check(&self, used: &Use, place: &Location, budget: &SuggestionBudget) -> Option<Diagnostic> {
        let error = |message| Diagnostic::error(place.clone(), message);
        let entries = self.default_entries();
        match used {
            Use::Key(key) if !entries.contains_key(key) => {
                let known = entries.keys().take(if budget.spend() { usize::MAX } else { 0 });
                let message = format!("{FOLDER}/{}.toml has no key `{key}`", self.default);
                Some(error(message).suggest(key, known))
            }
            Use::Language(Some(name)) if !self.languages.contains_key(name) => {
                Some(error(format!("Unknown language {name}")).suggest(name, self.languages.keys()))
            }
            _ => None,
        }
    }

    /// The entry in the default language and in each other that has it.
    fn translations(&self, key: &str) -> Vec<Translation> {
        let entry = |language: &String| match key {
            "" => Some((language.clone(), Location::start_of(format!("{FOLDER}/{language}.toml")))),
            _ => self.languages[language].get(key).cloned(),
        };
        let usual = AssetKey::translation(key);
        let others = self.languages.keys().filter(|name| key.is_empty() || **name != self.default);
        let others = others.filter_map(|name| {
            let asset = AssetKey::new(AssetKind::Text, format!("{}#{name}", usual.path));
            Some((asset, entry(name).filter(|(text, _)| !text.is_empty())?))
        });
        let all =
            entry(&self.default).map(|entry| (usual.clone(), entry)).into_iter().chain(others);
        all.map(|(asset, (text, location))| Translation { key: key.into(), asset, text, location })
            .collect()
    }
}

/// The path of each language's file, by its name.
fn language_files(reader: &Reader, diagnostics: &mut Vec<Diagnostic>) -> BTreeMap<String, String> {
    let files = reader.walk(FOLDER, diagnostics);
    diagnostics.extend(misnamed::files(&files, &["toml"]));
    let mut paths = BTreeMap::new();
    for path in files.iter().filter(|path| has_extension(path, &["toml"])) {
        let (folder, file) = split(path);
        let name = &file[..file.len() - ".toml".len()];
        // Such as `font.ttf.toml`, which holds an asset's settings.
        if name.contains('.') {
            continue;
        }
        if folder == FOLDER && name.len() <= MAX_NAME_BYTES && !name.contains('#') {
            paths.insert(name.to_owned(), path.clone());
        } else {
            let message = format!(
                "A language is one file right in {FOLDER}, with a name of at most \
                 {MAX_NAME_BYTES} bytes and no `#`"
            );
            diagnostics.push(Diagnostic::error(Location::start_of(path.as_str()), message));
        }
    }
    paths
}

/// Names the texts in tables and lists like `menu.start` and `hints.1`.
fn flatten(node: &Node, key: &str, entries: &mut Entries, diagnostics: &mut Vec<Diagnostic>) {
    let below = |name: &str| if key.is_empty() { name.to_owned() } else { format!("{key}.{name}") };
    match &node.data {
        Data::Table(_) => {
            for (name, written, value) in node.entries().into_iter().flatten() {
                if name.is_empty() || name.contains('#') {
                    diagnostics.push(written.error("A key is not empty, and has no `#`"));
                } else {
                    flatten(value, &below(name), entries, diagnostics);
                }
            }
        }
        Data::List(items) => {
            for (number, item) in (1..).zip(items) {
                flatten(item, &below(&format!("{number}")), entries, diagnostics);
            }
        }
        Data::Text(text) if text.contains('\0') => {
            diagnostics.push(node.error("Text cannot hold a zero byte"));
        }
        Data::Text(text) => {
            if entries.insert(key.to_owned(), (text.clone(), node.location.clone())).is_some() {
                diagnostics.push(node.error(format!("The key `{key}` is given twice")));
            }
        }
        _ => diagnostics.push(node.expected("text in quotes")),
    }
}
