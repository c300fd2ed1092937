//! Goes through a whole game for its references.

use std::collections::BTreeSet;

use epok_model::{Diagnostic, Location, Provider, Registry};
use psxtask_build::{Analysis, Files, Reader};

use super::scanner::{Malformed, Scanner, files_of_class, words};
use super::{Reference, Spelling, code, documents, fonts, models, tiled, wavefront};
use crate::{ASSETS, GameFiles, MANIFEST, paths};

/// A game's references, and the files that may hold more.
#[derive(Default)]
pub(crate) struct Index {
    pub references: Vec<Reference>,
    /// Every file that was looked at.
    pub paths: BTreeSet<String>,
    /// Text that was not wholly understood, where a file's name may be a use of it.
    doubtful: BTreeSet<String>,
    /// Files and folders that could use anything, each with what is wrong with it.
    unreadable: Vec<Diagnostic>,
}

type Scan = fn(&mut Scanner) -> Result<(), Malformed>;

impl Index {
    pub fn new(files: &GameFiles, analysis: &Analysis) -> Index {
        let mut index = Index::default();
        let mut pending = Reader::new(files).walk(ASSETS, &mut index.unreadable);
        pending.push(MANIFEST.to_owned());
        while let Some(path) = pending.pop() {
            if index.paths.insert(path.clone()) {
                let found = index.scan(&path, files, analysis);
                // Scenes and assets may name files anywhere in the game.
                let targets = found.iter().map(|reference| reference.target.clone());
                pending.extend(targets.filter(|to| paths::is_normal(to) && files.is_file(to)));
                index.references.extend(found);
            }
        }
        index.add_links(files);
        index.add_implied(files, analysis);
        index.references.sort_by(|a, b| a.location.cmp(&b.location));
        index
    }

    fn scan(&mut self, path: &str, files: &GameFiles, analysis: &Analysis) -> Vec<Reference> {
        let Some(scan) = scan_for(path, analysis) else { return Vec::new() };
        let mut give_up = |reason: String| {
            self.unreadable.push(Diagnostic::error(Location::start_of(path), reason));
            Vec::new()
        };
        let bytes = match files.bytes(path) {
            Ok(bytes) => bytes,
            Err(error) => return give_up(format!("Cannot read this file: {error}")),
        };
        let mut scanner = Scanner::new(files, analysis, path, &bytes);
        let is_malformed = scan(&mut scanner).is_err();
        if is_malformed && bytes.contains(&0) {
            return give_up("This file is damaged, or in an encoding that is not read".into());
        }
        // After an error, the checker passes in silence over whatever depends on it.
        let is_checked = matches!(&*paths::split_extension(path).1, "lua" | "toml");
        if is_malformed || is_checked && analysis.diagnostics.has_errors() {
            self.doubtful.insert(path.to_owned());
        }
        scanner.finish()
    }

    fn add_links(&mut self, files: &GameFiles) {
        let ancestors = |path| {
            std::iter::successors(Some(path), |path: &&str| {
                Some(paths::folder(path)).filter(|folder| !folder.is_empty())
            })
        };
        let places: BTreeSet<_> = self.paths.iter().flat_map(|path| ancestors(path)).collect();
        for path in places {
            let Some(written) = files.link_target(path) else { continue };
            let target = match paths::inside(&written, files.root().as_str()) {
                Some(from_root) => paths::follow("", from_root.trim_start_matches('/')),
                None => paths::follow(paths::folder(path), &written),
            };
            let link = |target| unspelt(Location::start_of(path), target, Spelling::Link);
            self.references.extend(target.map(link));
        }
    }

    fn add_implied(&mut self, files: &GameFiles, analysis: &Analysis) {
        let mut implied = BTreeSet::new();
        for path in &self.paths {
            let settings = format!("{path}.toml");
            if files.is_file(&settings) {
                implied.insert((Location::start_of(path), settings));
            }
        }
        let sources = &analysis.sources;
        let first = sources.scene_order.first().and_then(|name| sources.scenes.get(name));
        if let Some(first) = first.filter(|_| analysis.settings.scenes.is_none()) {
            implied.insert((Location::start_of(MANIFEST), first.clone()));
        }
        // A model's empties give classes, and so do the members of C++ classes.
        for object in analysis.scenes.iter().flat_map(|scene| scene.objects()) {
            let place = &object.location;
            if self.paths.contains(place.file.as_str()) {
                let files = files_of_class(analysis, &object.class, &place.file);
                implied.extend(files.into_iter().map(|file| (place.clone(), file)));
            }
        }
        let reference = |(place, target)| unspelt(place, target, Spelling::Implied);
        self.references.extend(implied.into_iter().map(reference));
    }

    /// See [`crate::Snapshot::possible_uses_of`].
    pub fn possible_uses_of(
        &self,
        path: &str,
        files: &GameFiles,
        registry: &Registry,
    ) -> Vec<Diagnostic> {
        let declared = registry.classes().filter(|class| class.provider != Provider::Engine);
        let classes = declared.filter(|class| class.location.file == path);
        let mut names = BTreeSet::from([paths::file_name(path)]);
        names.extend(classes.filter_map(|class| class.name.rsplit("::").next()));
        names.extend(paths::scene_name(path).or(paths::prefab_name(path)));

        let mut places = self.unreadable.clone();
        for holder in &self.doubtful {
            let bytes = files.bytes(holder).unwrap_or_default();
            let is_known = |at: &usize| {
                let first =
                    self.references.partition_point(|r| r.location.file.as_str() < holder.as_str());
                let own = self.references[first..].iter().take_while(|r| r.location.file == holder);
                own.into_iter().any(|known| known.span.contains(at))
            };
            for name in &names {
                let Some(at) = words(&bytes, name).find(|at| !is_known(at)) else { continue };
                let before = String::from_utf8_lossy(&bytes[..at]);
                let location = Location::of_offset(holder.as_str(), &before, before.len());
                let message =
                    format!("This may name {path}, but errors keep it from being checked");
                places.push(Diagnostic::error(location, message).width(name.len() as u32));
            }
        }
        places
    }
}

/// How to read the file at this path, if it can name others.
fn scan_for(path: &str, analysis: &Analysis) -> Option<Scan> {
    Some(match paths::split_extension(path).1.as_str() {
        "toml" if !is_blueprint(path, &analysis.registry) => documents::scan,
        "lua" | "toml" => code::script,
        "tmx" | "tsx" | "tx" => tiled::xml,
        "tmj" | "tsj" | "tj" | "json" | "world" | "tiled-project" => tiled::json,
        "xml" => |scanner| tiled::xml(scanner).and(fonts::xml(scanner)),
        "fnt" => fonts::scan,
        "gltf" | "glb" => models::gltf,
        "obj" | "mtl" => wavefront::scan,
        "fbx" => models::fbx,
        _ if analysis.sources.cpp.iter().any(|file| file == path) => code::cpp,
        _ => return None,
    })
}

fn is_blueprint(path: &str, registry: &Registry) -> bool {
    let class = psxtask_build::class_name(path).and_then(|name| registry.class(name));
    class.is_some_and(|class| class.provider == Provider::Blueprint && class.location.file == path)
}

fn unspelt(location: Location, target: String, spelling: Spelling) -> Reference {
    Reference { location, span: 0..0, target, spelling }
}
