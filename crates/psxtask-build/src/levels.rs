//! What scenes ask of the game's asset files: that they exist, and where their marks are.

use std::cell::RefCell;
use std::collections::HashMap;

use camino::Utf8Path;
use epok_model::{AssetKey, Diagnostic, Location, SuggestionBudget, closest};
use epok_scene::{Assets, Data, Mark, Node};
use psxtask_assets::{Source, mesh, tilemap};

use crate::files::{Reader, has_extension};

/// A game's asset files.
pub struct AssetFiles<'a> {
    reader: &'a Reader<'a>,
    marks: RefCell<HashMap<String, Vec<Mark>>>,
    suggestions: SuggestionBudget,
}

impl<'a> AssetFiles<'a> {
    pub fn new(reader: &'a Reader<'a>) -> AssetFiles<'a> {
        AssetFiles { reader, marks: Default::default(), suggestions: Default::default() }
    }

    fn require_file(
        &self,
        path: &str,
        built_ins: &[&str],
        place: &Location,
    ) -> Result<(), Diagnostic> {
        if self.reader.is_file(path) {
            return Ok(());
        }
        let error = Diagnostic::error(place.clone(), format!("Unknown asset {path}"));
        if !self.suggestions.spend() {
            return Err(error);
        }
        let known = self.reader.walk("assets", &mut Vec::new());
        let name = Utf8Path::new(path).file_name();
        Err(match known.iter().find(|other| Utf8Path::new(other).file_name() == name) {
            Some(other) => {
                error.hint(format!("did you mean `{other}`? Paths start at the game's root"))
            }
            None => {
                // Folders and extensions make any two paths look alike.
                let stem = |path| Utf8Path::new(path).file_stem().unwrap_or(path);
                let known = known.iter().map(String::as_str).chain(built_ins.iter().copied());
                error.suggest(
                    path,
                    known.filter(|other| closest(stem(path), [stem(other)]).is_some()),
                )
            }
        })
    }
}

impl Assets for AssetFiles<'_> {
    fn require(&self, asset: &AssetKey, place: &Location) -> Result<(), Diagnostic> {
        if asset.is_built_in() {
            Ok(())
        } else {
            self.require_file(asset.file(), asset.kind.built_ins(), place)
        }
    }

    fn marks(&self, path: &str, place: &Location) -> Result<Vec<Mark>, Diagnostic> {
        if let Some(marks) = self.marks.borrow().get(path) {
            return Ok(marks.clone());
        }
        if let (file, Some(object)) = AssetKey::split(path) {
            let error = Diagnostic::error(place.clone(), "`from` takes a whole file");
            return Err(error.hint(format!("write `from = {file:?}` and `at = {object:?}`")));
        }
        self.require_file(path, &[], place)?;
        let source = Source::open(self.reader, path)?;
        let marks: Vec<_> = if has_extension(path, &["gltf", "glb", "fbx", "obj"]) {
            mesh::places(&source)?.into_iter().map(|found| from_model(found, place)).collect()
        } else {
            tilemap::objects(&source)?
                .into_iter()
                .map(|object| from_object(object, &source))
                .collect()
        };
        self.marks.borrow_mut().insert(path.to_owned(), marks.clone());
        Ok(marks)
    }
}

fn from_model(found: mesh::Place, place: &Location) -> Mark {
    let table = serde_json::to_value(&found).expect("plain data serializes");
    let class = found.name.split('.').next().unwrap_or_default().into();
    Mark { name: found.name, class: node(class, place), table: node(table, place) }
}

fn from_object(object: tilemap::Object, source: &Source) -> Mark {
    let place = &source.error_at(object.offset_in_file, "").location;
    let table = node(object.table(), place);
    Mark { name: object.name, class: node(object.class.into(), place), table }
}

/// A value as if the scene had it written at `place`.
fn node(value: serde_json::Value, place: &Location) -> Node {
    use serde_json::Value;
    let data = match value {
        Value::Null => Data::Text(String::new()),
        Value::Bool(value) => Data::Bool(value),
        Value::Number(number) => Data::Number(number.as_f64().unwrap_or(f64::NAN)),
        Value::String(text) => Data::Text(text),
        Value::Array(items) => {
            Data::List(items.into_iter().map(|item| node(item, place)).collect())
        }
        Value::Object(entries) => {
            let entry = |(key, value)| (node(Value::String(key), place), node(value, place));
            Data::Table(entries.into_iter().map(entry).collect())
        }
    };
    Node { location: place.clone(), span: 0..0, data }
}
