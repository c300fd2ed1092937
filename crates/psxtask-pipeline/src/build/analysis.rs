//! The stages of a game's analysis, each as a task with its own inputs.
//!
//! A mistake in the game fails none of them. It is part of the task's result, so that the task
//! which joins the results reports every mistake at once.

use std::cell::Cell;
use std::env;

use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use epok_model::Registry;
use epok_reflect::Unavailable;
use psxtask_build::{
    BuildVariant, CheckedGame, CheckedScene, Classes, CppParser, Declared, Disk, EDITOR_FILES,
    Methods, ParsedCpp, Reader, ScriptIds, Sources, Stages, Stored, identity,
};
use psxtask_graph::{Digest, Job, Step, Task};

use super::session::Session;
use super::slot::Slot;
use crate::{Game, Host};

/// Where the results wait in the stage.
const FOLDER: &str = "obj/analysis";
/// The game's classes. Neither a scene nor a method's body changes this file.
pub const CLASSES: &str = "obj/analysis/classes";

/// The variables that choose libclang, or add to the folders that it searches.
const LIBCLANG_VARIABLES: [&str; 3] = ["LIBCLANG_PATH", "CPATH", "CPLUS_INCLUDE_PATH"];

/// The registry in a [`CLASSES`] file.
pub fn read_registry(file: &Utf8Path) -> Result<Registry> {
    Ok(Slot::<Classes>::new(file.to_owned()).into_value()?.registry)
}

/// The build that the generator is to see.
pub fn variant(session: &Session, drivers: bool) -> BuildVariant {
    let has_flag = |wanted| session.cxxflags.iter().any(|flag| flag == wanted);
    BuildVariant {
        mode: session.mode,
        development: !session.release,
        drivers,
        debugger: has_flag(epok_model::DEBUGGER_FLAG),
        profiler: has_flag(epok_model::PROFILER_FLAG),
    }
}

/// The results of every stage, up to date.
pub struct Results<'a> {
    game: &'a Game,
    sources: Slot<Sources>,
    cpp: Vec<Slot<ParsedCpp>>,
    classes: Slot<Classes>,
    methods: Slot<Methods>,
    scenes: Vec<Slot<CheckedScene>>,
}

/// Runs the stages that are out of date.
pub fn run<'a>(session: &mut Session<'a>) -> Result<Results<'a>> {
    let (host, game, locked) = (session.host, session.game, session.locked);
    let variant = variant(session, true);
    let parser = CppParser::new(&game.settings, &variant, &session.cxxflags, &[game.custom_dir()]);
    let folder = session.stage.join(FOLDER);
    let tasks = Tasks { host, game, locked, parser, sources: Slot::new(folder.join("sources")) };
    session.graph.run(vec![tasks.find_sources()])?;
    let sources = tasks.sources.get()?;

    let headers = slots(&folder, "header", sources.headers());
    let (ids, declared) = (Slot::new(folder.join("ids")), Slot::new(folder.join("declared")));
    let mut steps: Vec<_> = headers.iter().map(|(path, slot)| tasks.reflect(path, slot)).collect();
    steps.push(tasks.identify_scripts(sources, &ids));
    steps.push(tasks.declare_classes(sources, &headers, &declared));
    session.graph.run(steps)?;

    let classes = Slot::new(session.stage.join(CLASSES));
    let methods = Slot::new(folder.join("methods"));
    session.graph.run(vec![tasks.check_scripts(sources, &ids, declared, &classes, &methods)])?;

    let units = slots(&folder, "unit", sources.units());
    let scenes = slots(&folder, "scene", sources.scene_names());
    let has_headers = !headers.is_empty();
    let scans = units.iter().map(|(path, slot)| tasks.scan(path, has_headers, &classes, slot));
    let reads = scenes.iter().map(|(name, slot)| tasks.read_scene(name, sources, &classes, slot));
    let editor_files = (!locked).then(|| tasks.write_editor_files(&classes));
    session.graph.run(scans.chain(reads).chain(editor_files).collect())?;

    let cpp = headers.into_iter().chain(units).map(|(_, slot)| slot).collect();
    let scenes = scenes.into_iter().map(|(_, slot)| slot).collect();
    Ok(Results { game, sources: tasks.sources, cpp, classes, methods, scenes })
}

impl Results<'_> {
    /// Starts the declaration of a task that calls [`Results::into_game`].
    pub fn reading_task(&self, name: &str) -> Result<Task> {
        let task = Task::new(name)
            .inputs([self.sources.path(), self.classes.path(), self.methods.path()])
            .inputs(self.cpp.iter().map(Slot::path))
            .inputs(self.scenes.iter().map(Slot::path));
        let settings = serde_json::to_value(&self.game.settings)?;
        let settings = settings.as_object().into_iter().flatten();
        Ok(settings.fold(task, |task, (key, value)| task.value(key, value)))
    }

    /// Joins the results. It fails with the diagnostics of every stage.
    pub fn into_game(self, job: &mut Job) -> Result<CheckedGame> {
        let stages = Stages {
            settings: self.game.settings.clone(),
            sources: self.sources.into_value()?,
            cpp: self.cpp.into_iter().map(Slot::into_value).collect::<Result<_>>()?,
            classes: self.classes.into_value()?,
            methods: self.methods.into_value()?,
            scenes: self.scenes.into_iter().map(Slot::into_value).collect::<Result<_>>()?,
        };
        Ok(reading(self.game, job, |reader| stages.into_game(reader))?)
    }
}

/// What the tasks have in common.
struct Tasks<'a> {
    host: &'a Host,
    game: &'a Game,
    locked: bool,
    parser: CppParser,
    sources: Slot<Sources>,
}

impl Tasks<'_> {
    fn find_sources(&self) -> Step<'_> {
        let Self { game, sources, .. } = self;
        let task = Task::new("find sources").value("scenes", format!("{:?}", game.settings.scenes));
        let task = task.value("stand-ins", format!("{:?}", game.stand_ins));
        task.output(sources.path()).action(move |job| {
            let find =
                |reader: &Reader| Sources::find(reader, &game.settings, &[game.custom_dir()]);
            let mut found = reading(game, job, find);
            for (name, file) in &game.stand_ins {
                found.scenes.insert(name.clone(), file.to_string());
                found.scene_order.extend((!found.scene_order.contains(name)).then(|| name.clone()));
            }
            sources.put(job, found)
        })
    }

    /// Gives new scripts their identities in the game's map, unless the build is locked.
    fn identify_scripts<'s>(&'s self, sources: &'s Sources, ids: &'s Slot<ScriptIds>) -> Step<'s> {
        let task = Task::new("identify scripts").value("--locked", self.locked);
        task.input(self.sources.path()).output(ids.path()).action(move |job| {
            let root = &self.game.root;
            if !self.locked {
                psxtask_project::record_identities(root, &sources.scripts)?;
            }
            job.maintains(identity::FILE);
            let mut map = psxtask_build::read_identities(&Reader::new(&Disk::new(root)));
            map.iter_mut().for_each(|map| map.follow_moves(root, &sources.scripts));
            ids.put(job, map.map(|map| map.classes))
        })
    }

    fn reflect<'s>(&'s self, header: &'s str, output: &'s Slot<ParsedCpp>) -> Step<'s> {
        self.cpp_task(format!("reflect {header}"), output).action(move |job| {
            self.parse_cpp(job, output, |reader| self.parser.reflect(reader, header))
        })
    }

    fn declare_classes<'s>(
        &'s self,
        sources: &'s Sources,
        headers: &'s [(&String, Slot<ParsedCpp>)],
        declared: &'s Slot<Declared>,
    ) -> Step<'s> {
        let task = Task::new("declare classes").input(self.sources.path());
        let task = task.inputs(headers.iter().map(|(_, slot)| slot.path()));
        task.output(declared.path()).action(move |job| {
            let headers: Vec<_> =
                headers.iter().map(|(_, slot)| slot.get()).collect::<Result<_>>()?;
            let found = reading(self.game, job, |reader| Declared::new(reader, sources, &headers));
            declared.put(job, found)
        })
    }

    fn check_scripts<'s>(
        &'s self,
        sources: &'s Sources,
        ids: &'s Slot<ScriptIds>,
        declared: Slot<Declared>,
        classes: &'s Slot<Classes>,
        methods: &'s Slot<Methods>,
    ) -> Step<'s> {
        let profile = self.game.settings.lua_profile;
        let task = Task::new("check scripts")
            .value("lua_profile", u8::from(profile))
            .inputs([self.sources.path(), ids.path(), declared.path()])
            .inputs(&sources.scripts);
        task.output(classes.path()).output(methods.path()).action(move |job| {
            let disk = Disk::new(&self.game.root);
            let declared = declared.into_value()?;
            let checked = declared.check_scripts(&Reader::new(&disk), sources, ids.get()?, profile);
            classes.put(job, checked.0)?;
            methods.put(job, checked.1)
        })
    }

    fn scan<'s>(
        &'s self,
        unit: &'s str,
        has_headers: bool,
        classes: &'s Slot<Classes>,
        output: &'s Slot<ParsedCpp>,
    ) -> Step<'s> {
        let task = self.cpp_task(format!("scan {unit}"), output);
        task.value("the game has headers", has_headers).action(move |job| {
            let (registry, is_used) = (&classes.get()?.registry, Cell::new(false));
            let registry = || {
                is_used.set(true);
                registry
            };
            self.parse_cpp(job, output, |files| {
                self.parser.scan(files, unit, has_headers, &registry)
            })?;
            if is_used.get() {
                job.used(classes.path());
            }
            Ok(())
        })
    }

    fn read_scene<'s>(
        &'s self,
        name: &'s str,
        sources: &'s Sources,
        classes: &'s Slot<Classes>,
        output: &'s Slot<CheckedScene>,
    ) -> Step<'s> {
        let task = Task::new(format!("read scene {name}"));
        task.inputs([self.sources.path(), classes.path()]).output(output.path()).action(
            move |job| {
                let classes = classes.get()?;
                let read = |reader: &Reader| CheckedScene::read(reader, sources, classes, name);
                let scene = reading(self.game, job, read);
                output.put(job, scene)
            },
        )
    }

    fn write_editor_files<'s>(&'s self, classes: &'s Slot<Classes>) -> Step<'s> {
        let (root, profile) = (&self.game.root, self.game.settings.lua_profile);
        let task = Task::new("write editor files").value("lua_profile", u8::from(profile));
        task.input(classes.path()).action(move |job| {
            EDITOR_FILES.into_iter().for_each(|path| job.maintains(path));
            psxtask_build::write_editor_files(root, &classes.get()?.registry, profile)
        })
    }

    fn cpp_task(&self, name: String, output: &Slot<ParsedCpp>) -> Task {
        let task = Task::new(name).value("flags", self.parser.describe()).output(output.path());
        let value = |task: Task, name| task.value(name, env::var(name).unwrap_or_default());
        LIBCLANG_VARIABLES.into_iter().fold(task, value)
    }

    fn parse_cpp(
        &self,
        job: &mut Job,
        output: &Slot<ParsedCpp>,
        parse: impl Fn(&Reader) -> Result<ParsedCpp, Unavailable>,
    ) -> Result<()> {
        let parsed = reading(self.game, job, |reader| self.host.with_libclang(|| parse(reader)))?;
        if parsed.used_libclang {
            job.used(Utf8PathBuf::try_from(epok_reflect::library_path()?)?);
        }
        output.put(job, parsed)
    }
}

/// A file for each of some names, which may hold any character.
fn slots<'n, T: Stored>(
    folder: &Utf8Path,
    kind: &str,
    names: impl IntoIterator<Item = &'n String>,
) -> Vec<(&'n String, Slot<T>)> {
    let file = |name: &str| folder.join(format!("{kind}-{:.16}", Digest::of(name.as_bytes())));
    names.into_iter().map(|name| (name, Slot::new(file(name)))).collect()
}

/// Makes an input of everything that `read` looks at.
fn reading<T>(game: &Game, job: &mut Job, read: impl FnOnce(&Reader) -> T) -> T {
    let disk = Disk::new(&game.root);
    let reader = Reader::new(&disk);
    let result = read(&reader);
    reader.inputs().iter().for_each(|path| job.used(path));
    result
}
