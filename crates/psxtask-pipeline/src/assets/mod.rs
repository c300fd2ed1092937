//! Cooks the assets that the scenes use, and packs them into bundles.

mod library;
mod report;
mod sidecars;

use std::collections::BTreeSet;
use std::sync::mpsc;

use anyhow::Result;
use camino::Utf8PathBuf;
use epok_model::{AssetKey, AssetKind, Diagnostic, Settings};
use psxtask_assets::Needs;
use psxtask_assets::bundle::{self, Memory, Usage};
use psxtask_assets::usage::{self, SceneUsage};
use psxtask_build::{CookedScene, Diagnostics};
use psxtask_graph::{Digest, Step, Task};
use serde::{Deserialize, Serialize};

use self::library::Library;
pub(crate) use self::report::report;
use crate::build::{Parts, Session, Source};
use crate::{Event, disc};

/// The main RAM that is usually left for linked scenes, beside the code and the frames.
const ROOM_FOR_LINKED_SCENES: usize = 1400 << 10;
/// What the Lua interpreter and its arena usually take of that.
const ROOM_FOR_LUA: usize = 300 << 10;

/// Under the game's folder, which all modes share.
const COOKED: &str = "cooked";
const BUNDLE: &str = "data/bundle.bin";
const BUNDLE_SOURCE: &str = "data/bundle.S";
/// Each scene's [`SceneRoots`], kept for `size`.
const INVENTORY: &str = "assets.json";

/// The assets' share of a build.
pub(crate) struct Prepared {
    pub parts: Parts,
    /// What is read from a disc while the game runs.
    pub disc: disc::Contents,
    pub needs_disc: bool,
    /// The largest users of main RAM, for a game that turns out not to fit.
    pub main_ram: Usage,
    pub warnings: Vec<Diagnostic>,
}

/// The assets that a scene names, directly or through the classes that it can spawn.
#[derive(Serialize, Deserialize)]
struct SceneRoots {
    name: String,
    file: String,
    roots: Vec<AssetKey>,
    usage: SceneUsage,
}

impl SceneRoots {
    fn new(scene: &CookedScene) -> Self {
        let roots = scene.assets.iter().map(|(key, _)| key.clone()).collect();
        Self {
            name: scene.name.clone(),
            file: format!("assets/scenes/{}.toml", scene.name),
            roots,
            usage: scene.usage.clone(),
        }
    }

    fn contents<'a>(&'a self, library: &'a Library, actors: &'a [u8]) -> bundle::Scene<'a> {
        bundle::Scene {
            file: &self.file,
            actors,
            assets: library.closure(&self.roots, &self.usage),
        }
    }
}

/// Cooks what `scenes` use, and writes one bundle to link or, if they stream, one for each scene.
pub(crate) fn prepare(session: &mut Session, scenes: &[CookedScene]) -> Result<Prepared> {
    let stage = session.stage.clone();
    let listed: Vec<_> = scenes.iter().map(SceneRoots::new).collect();
    let roots: Vec<_> = listed.iter().flat_map(|scene| scene.roots.clone()).collect();
    let mut library = cook(session, &roots, &listed)?;
    listed.iter().for_each(|scene| library.translate(&scene.usage));
    let contents =
        listed.iter().zip(scenes).map(|(list, scene)| list.contents(&library, &scene.actors));
    let contents: Vec<_> = contents.collect();

    let mut warnings: BTreeSet<_> = sidecars::check(session, &library)?.into_iter().collect();
    warnings.extend(library.assets().values().flat_map(|asset| asset.warnings.clone()));
    // A scene may load only the parts of a sheet, but it is the whole that knows its flipbooks.
    let mut known: Vec<_> = listed.iter().map(|list| library.reached(&list.roots)).collect();
    known.iter_mut().zip(&contents).for_each(|(known, scene)| known.extend(&scene.assets));
    let shown = listed.iter().zip(&known).map(|(list, assets)| (&list.usage, assets));
    warnings.extend(usage::check(&shown.collect::<Vec<_>>()));
    let warnings = Vec::from_iter(warnings);
    if warnings.iter().any(Diagnostic::is_error) {
        return Err(Diagnostics::new(&session.game.root, warnings).into());
    }

    let mut main_ram = Usage::of(&contents, Memory::Main);
    let mut disc = disc::Contents::default();
    let streamed = library.assets().iter().filter(|(_, asset)| asset.needs == Needs::Disc);
    disc.tracks = streamed.map(|(key, _)| (key.id(), library.data_file(key))).collect();

    let mut parts = Parts::default();
    let mut steps = Vec::new();
    if streams(&session.game.settings, session.mode.is_vm(), scenes.len(), main_ram.total()) {
        for (index, (list, scene)) in listed.iter().zip(contents.chunks(1)).enumerate() {
            let file = stage.join(format!("data/scene{index}.bin"));
            let task =
                Task::new(format!("bundle {}", list.name)).inputs(library.files(&list.roots));
            steps.push(bundle_step(task, scene, file.clone()));
            disc.scenes.push(file);
        }
        let usages = contents.iter().map(|scene| scene.usage(Memory::Main));
        main_ram = usages.max_by_key(Usage::total).unwrap_or(main_ram);
        parts.headers.push("epok/drivers/storage/disc_bundles.hpp".into());
    } else {
        let task = Task::new("bundle").inputs(library.files(&roots));
        steps.push(bundle_step(task, &contents, stage.join(BUNDLE)));
        steps.push(write_step(stage.join(BUNDLE_SOURCE), include_str!("bundle.S").into()));
        parts.headers.push("epok/drivers/storage/linked_bundle.hpp".into());
        if Usage::of(&contents, Memory::Vram).total() > 0 {
            parts.headers.push("epok/drivers/textures.hpp".into());
        }
        parts.sources.push(Source { path: BUNDLE_SOURCE.into(), embeds: vec![BUNDLE.into()] });
    }
    steps.push(write_step(stage.join(INVENTORY), serde_json::to_string(&listed)?));
    session.graph.run(steps)?;

    let needs_disc = !disc.scenes.is_empty() || !disc.tracks.is_empty();
    Ok(Prepared { parts, disc, needs_disc, main_ram, warnings })
}

/// Brings `roots` and what they use up to date, and shows the notes of those that had to be cooked.
fn cook(session: &mut Session, roots: &[AssetKey], scenes: &[SceneRoots]) -> Result<Library> {
    let (root, stage) = (session.game.root.clone(), session.stage.clone());
    let usages = usage::Usage::of(roots, &scenes.iter().map(|it| &it.usage).collect::<Vec<_>>());
    Library::load(&session.game.folder.join(COOKED), roots.to_vec(), |library, keys| {
        let (sender, notes) = mpsc::channel();
        let task = |&key| {
            let usage = usages.get(key).cloned().unwrap_or_default();
            library.task(&root, &stage, key, usage, sender.clone())
        };
        let outcome = session.graph.run(keys.iter().map(task).collect());
        let notes = Vec::from_iter(notes.try_iter().collect::<BTreeSet<_>>());
        if !notes.is_empty() {
            session.host.report(Event::Warnings(&Diagnostics::new(&root, notes)));
        }
        outcome
    })
}

/// Whether each scene is read from a disc when it opens.
fn streams(settings: &Settings, has_lua: bool, scenes: usize, bytes: usize) -> bool {
    let room = ROOM_FOR_LINKED_SCENES - if has_lua { ROOM_FOR_LUA } else { 0 };
    settings.stream_scenes.unwrap_or(scenes > 1 && bytes > room)
}

fn bundle_step<'a>(mut task: Task, scenes: &'a [bundle::Scene], file: Utf8PathBuf) -> Step<'a> {
    for (index, scene) in scenes.iter().enumerate() {
        // Built-in assets have no files, so their keys stand for them, with what each text says.
        let mut keys = format!("{:?}", scene.assets.keys()).into_bytes();
        let texts = scene.assets.iter().filter(|(key, _)| key.kind == AssetKind::Text);
        keys.extend(texts.flat_map(|(_, text)| &text.data));
        task = task
            .value(&format!("actors of scene {index}"), Digest::of(scene.actors))
            .value(&format!("assets of scene {index}"), Digest::of(&keys));
    }
    task.output(&file).action(move |job| job.write(file, bundle::pack(scenes)?))
}

fn write_step(file: Utf8PathBuf, text: String) -> Step<'static> {
    let task = Task::new(format!("write {}", file.file_name().unwrap_or_default()));
    task.value("text", Digest::of(text.as_bytes()))
        .output(&file)
        .action(move |job| job.write(file, text))
}
