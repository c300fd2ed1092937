//! A build in progress, as the modules that add tasks to it see it.

use std::fs;
use std::ops::Deref;

use anyhow::{Context as _, Result};
use camino::{Utf8Path, Utf8PathBuf};
use epok_model::Mode;
use psxtask_graph::{Graph, Options, Roots, Step, Task};

use super::Build;
use crate::{Event, Game, Host, Pipeline, toolchain};

/// Files that the tool carries, each with its path.
pub type Embedded = Vec<(String, &'static [u8])>;

/// What a build is of. Tasks are declared from this, the toolchain and files, and can reach nothing
/// else, so the graph's receipt covers whatever is added here.
#[derive(Clone, Copy, Debug)]
pub struct Configuration<'a> {
    pub game: &'a Game,
    pub mode: Mode,
    pub release: bool,
    /// Whether a disc image is wanted even if the game does not need one.
    pub disc: bool,
    /// Whether nothing outside `target/` may be written.
    pub locked: bool,
}

pub struct Session<'a> {
    pub host: &'a Host,
    pub configuration: Configuration<'a>,
    /// The toolchain's flags, which are known even where there is no compiler.
    pub cxxflags: Vec<String>,
    pub graph: Graph<'a>,
    /// The absolute folder that Make runs in.
    pub stage: Utf8PathBuf,
}

/// Lets `session.game` stand for `session.configuration.game`.
impl<'a> Deref for Session<'a> {
    type Target = Configuration<'a>;

    fn deref(&self) -> &Self::Target {
        &self.configuration
    }
}

impl<'a> Session<'a> {
    /// Takes the game's lock. `scope` names the stage, and the graph's records of it.
    pub(super) fn open(build: &Build<'a>, scope: &str) -> Result<Self> {
        let configuration = build.configuration;
        let (host, game) = (&build.pipeline.host, configuration.game);
        let cxxflags = toolchain::cxxflags(game, &build.flags)?;
        let graph = Graph::open(graph_options(host, game, scope)?)?;
        Ok(Self { host, configuration, cxxflags, graph, stage: game.folder.join(scope) })
    }

    /// Writes files that the tool carries into a folder of the stage.
    pub fn unpack(&mut self, folder: &str, files: Embedded) -> Result<()> {
        self.graph.run(vec![self.unpack_step(folder, files)])
    }

    pub(super) fn unpack_step(&self, folder: &str, files: Embedded) -> Step<'static> {
        let destination = self.stage.join(folder);
        Task::new(format!("unpack {folder}")).output_folder(&destination).action(move |job| {
            files.into_iter().try_for_each(|(path, bytes)| job.write(destination.join(path), bytes))
        })
    }

    /// Runs the game's own tasks, which every stage shares, and removes what dropped ones left.
    pub(super) fn run_custom(&mut self, steps: Vec<Step>) -> Result<()> {
        self.graph.run_in_scope("custom", steps)
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        self.host.report(Event::Idle);
    }
}

impl Pipeline {
    /// Brings the outputs of the game's own tasks up to date, for reading its sources without a build.
    pub fn run_tasks(&self, game: &Game) -> Result<()> {
        self.open_for_checking(game).map(drop)
    }

    /// A session of the development build, in which the game's own tasks have run.
    pub(super) fn open_for_checking<'a>(&'a self, game: &'a Game) -> Result<Session<'a>> {
        let build = Build::new(self, game);
        let mut session = Session::open(&build, &build.scope())?;
        session.run_custom(self.custom_steps(game)?)?;
        Ok(session)
    }
}

pub(super) fn graph_options<'a>(host: &'a Host, game: &Game, scope: &str) -> Result<Options<'a>> {
    let program = std::env::current_exe().context("cannot find the running program")?;
    Ok(Options {
        roots: Roots { sources: game.root.clone(), outputs: game.folder.clone() },
        scope: scope.to_owned(),
        jobs: host.jobs,
        program: program.try_into()?,
        observer: Box::new(|event| host.report(Event::Graph(event))),
    })
}

/// The files of an embedded folder, without those of the crate that carries them.
pub fn embedded(folder: &'static include_dir::Dir) -> Embedded {
    let belongs_to_crate = |path: &Utf8Path| {
        let name = path.file_name().unwrap_or_default();
        ["tests", "examples", "target"].iter().any(|folder| path.starts_with(folder))
            || name.ends_with(".rs")
            || name.starts_with("Cargo.")
            || name.starts_with('.')
    };
    let mut files = files_in(folder);
    files.retain(|(path, _)| !belongs_to_crate(Utf8Path::new(path)));
    files
}

/// Every file below an embedded folder, by name.
pub fn files_in(folder: &'static include_dir::Dir) -> Embedded {
    let mut files = Vec::new();
    let mut folders = vec![folder];
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        for file in folder.files() {
            files.push((file.path().to_string_lossy().replace('\\', "/"), file.contents()));
        }
    }
    files.sort();
    files
}

/// Reads what a task wrote for the waves after it.
pub fn read_json<T: serde::de::DeserializeOwned>(path: &Utf8Path) -> Result<T> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {path}"))?;
    serde_json::from_slice(&bytes).with_context(|| format!("cannot read {path}"))
}
