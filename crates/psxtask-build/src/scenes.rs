//! Reads a game's scene and prefab files.

use std::collections::BTreeMap;

use epok_model::Diagnostic;
use epok_scene::{Context, Node, Prefabs, Scene};
use serde::{Deserialize, Serialize};

use crate::files::Reader;
use crate::levels::AssetFiles;
use crate::{Classes, Sources};

/// One scene, read against the game's classes.
#[derive(Debug, Serialize, Deserialize)]
pub struct CheckedScene {
    pub(crate) scene: Scene,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

impl CheckedScene {
    /// Reads the scene's file, those that it includes, and the prefabs. A scene that the game's
    /// order leaves out is only parsed.
    pub fn read(reader: &Reader, sources: &Sources, classes: &Classes, name: &str) -> CheckedScene {
        let mut diagnostics = Vec::new();
        let files = included_documents(reader, sources, name, &mut diagnostics);
        if !sources.scene_order.iter().any(|listed| listed == name) {
            let scene = Scene { name: name.to_owned(), ..Scene::default() };
            return CheckedScene { scene, diagnostics };
        }
        let prefab_files = Documents::read(reader, &sources.prefabs, &mut diagnostics);
        let assets = AssetFiles::new(reader);
        let context = Context::new(&classes.registry, &assets, classes.incomplete.clone());
        let prefabs = Prefabs::new(&prefab_files.nodes, &context);
        let scene = Scene::read(name, &files.nodes, &prefabs, &context);
        let is_reported =
            |found: &Diagnostic| files.is_sound(found) && prefab_files.is_sound(found);
        let found = context.into_diagnostics().into_iter().filter(is_reported);
        diagnostics.extend(found.filter(|_| !classes.lacks_declarations));
        // The same files must give the same bytes, whatever order the prefabs were read in.
        diagnostics.sort();
        CheckedScene { scene, diagnostics }
    }
}

/// Parsed TOML files, by the names of their scenes or prefabs.
#[derive(Default)]
pub(crate) struct Documents {
    pub nodes: BTreeMap<String, Node>,
    /// The paths of those that could be parsed only in part.
    broken: Vec<String>,
}

impl Documents {
    pub fn read(
        reader: &Reader,
        paths: &BTreeMap<String, String>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Documents {
        let mut documents = Documents::default();
        paths.iter().for_each(|(name, path)| documents.add(reader, name, path, diagnostics));
        documents
    }

    /// Whether the diagnostic is not just a consequence of a syntax error in its file.
    pub fn is_sound(&self, diagnostic: &Diagnostic) -> bool {
        !self.broken.iter().any(|path| *path == diagnostic.location.file)
    }

    fn add(&mut self, reader: &Reader, name: &str, path: &str, diagnostics: &mut Vec<Diagnostic>) {
        let (node, error) = match reader.text(path) {
            Ok(text) => Node::parse_recovering(path, &text),
            // The file still exists, so that what names it adds no errors.
            Err(error) => (empty_document(path), Some(error)),
        };
        self.broken.extend(error.is_some().then(|| path.to_owned()));
        diagnostics.extend(error);
        self.nodes.insert(name.to_owned(), node);
    }
}

/// The scene's file and those that it includes. The others are there by name only, and unread.
fn included_documents(
    reader: &Reader,
    sources: &Sources,
    name: &str,
    diagnostics: &mut Vec<Diagnostic>,
) -> Documents {
    let mut documents = Documents::default();
    let mut pending = vec![name.to_owned()];
    while let Some(name) = pending.pop() {
        if let Some(path) = sources.scenes.get(&name)
            && !documents.nodes.contains_key(&name)
        {
            documents.add(reader, &name, path, diagnostics);
            let included = documents.nodes[&name].each("include").iter();
            pending.extend(included.filter_map(|node| node.text("").ok()).map(str::to_owned));
        }
    }
    for (name, path) in &sources.scenes {
        documents.nodes.entry(name.clone()).or_insert_with(|| empty_document(path));
    }
    documents
}

fn empty_document(path: &str) -> Node {
    Node::parse_recovering(path, "").0
}
