//! Finds a game's scripts, C++, scenes and prefabs by their names, without reading them.

use std::collections::{BTreeMap, BTreeSet};

use camino::Utf8PathBuf;
use epok_model::{Diagnostic, Location, Settings};
use serde::{Deserialize, Serialize};

use crate::cpp::{FRAGMENTS, HEADERS, UNITS, custom_files};
use crate::files::{Reader, has_extension, split};
use crate::identity::is_blueprint_path;
use crate::manifest::locate_setting;
use crate::{BLUEPRINTS, PREFABS, SCENES, SCRIPTS, misnamed};

/// The scene that starts a game whose manifest lists none.
const MAIN: &str = "main";

/// The paths of a game's source files.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sources {
    /// The Lua files, then the Blueprints.
    pub scripts: Vec<String>,
    /// The C++ files under `assets/scripts`.
    pub cpp: Vec<String>,
    /// The `.cpp` files that the game's own tasks wrote, under `custom/`.
    pub custom_units: Vec<String>,
    /// Every scene file, by the scene's name.
    pub scenes: BTreeMap<String, String>,
    /// The scenes' names, in the order of their indices. A game with no file has one empty scene.
    pub scene_order: Vec<String>,
    /// Every prefab file, by its stem.
    pub prefabs: BTreeMap<String, String>,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

impl Sources {
    /// Lists the game's folders, and the `include_dirs` in which its own tasks write.
    pub fn find(reader: &Reader, settings: &Settings, include_dirs: &[Utf8PathBuf]) -> Sources {
        let mut diagnostics = misnamed::folders(reader);
        let mut find = |folder, extensions: &[&str]| {
            let mut files = reader.walk(folder, &mut diagnostics);
            diagnostics.extend(misnamed::files(&files, extensions));
            files.retain(|path| has_extension(path, extensions));
            files
        };
        let code = find(SCRIPTS, &[&["lua"][..], &HEADERS, &UNITS, &FRAGMENTS].concat());
        let (mut scripts, cpp): (Vec<_>, _) =
            code.into_iter().partition(|path| has_extension(path, &["lua"]));
        let blueprints = find(BLUEPRINTS, &["toml"]);
        scripts.extend(blueprints.into_iter().filter(|path| is_blueprint_path(path)));
        let (scenes, prefabs) = (find(SCENES, &["toml"]), find(PREFABS, &["toml"]));
        let scenes = by_name(scenes, |path| &path[SCENES.len() + 1..], &mut diagnostics);
        let prefabs = by_name(prefabs, |path| split(path).1, &mut diagnostics);
        let scene_order = scene_order(reader, settings, &scenes, &mut diagnostics);

        let mut custom_units = custom_files(reader, include_dirs, &mut diagnostics);
        custom_units.retain(|path| path.ends_with(".cpp"));
        Sources { scripts, cpp, custom_units, scenes, scene_order, prefabs, diagnostics }
    }

    /// The name of each scene file, and of each scene that has none.
    pub fn scene_names(&self) -> Vec<&String> {
        let names: BTreeSet<_> = self.scenes.keys().chain(&self.scene_order).collect();
        names.into_iter().collect()
    }

    /// The headers under `assets/scripts`.
    pub fn headers(&self) -> impl Iterator<Item = &String> {
        self.cpp.iter().filter(|path| has_extension(path, &HEADERS))
    }

    /// The C++ files that are compiled.
    pub fn units(&self) -> impl Iterator<Item = &String> {
        self.cpp.iter().filter(|path| has_extension(path, &UNITS)).chain(&self.custom_units)
    }
}

/// Names each TOML file by the part of its path that `part` gives, without the extension.
fn by_name(
    paths: Vec<String>,
    part: fn(&str) -> &str,
    diagnostics: &mut Vec<Diagnostic>,
) -> BTreeMap<String, String> {
    let mut named = BTreeMap::new();
    for path in paths {
        let name = part(&path[..path.len() - ".toml".len()]).to_owned();
        if let Some(other) = named.insert(name, path.clone()) {
            let message = format!("{other} has the same name");
            diagnostics.push(Diagnostic::error(Location::start_of(path), message));
        }
    }
    named
}

fn scene_order(
    reader: &Reader,
    settings: &Settings,
    files: &BTreeMap<String, String>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<String> {
    let Some(listed) = &settings.scenes else {
        let mut names: Vec<_> = files.keys().cloned().collect();
        names.sort_by_key(|name| name != MAIN);
        return if names.is_empty() { vec![MAIN.to_owned()] } else { names };
    };
    let fail = |message: String| Diagnostic::error(locate_setting(reader, &["scenes"]), message);
    if listed.is_empty() {
        diagnostics.push(fail("`scenes` is empty".into()).hint("its first scene starts the game"));
    }
    for name in listed.iter().filter(|name| !files.contains_key(*name)) {
        let error = fail(format!("Unknown scene {name}")).suggest(name, files.keys());
        diagnostics.push(error.hint(format!(
            "a scene is a file such as {SCENES}/{MAIN}.toml, named without its folder or extension"
        )));
    }
    listed.clone()
}
