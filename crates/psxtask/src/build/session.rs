//! A build in progress, as the modules that add tasks to it see it.

use std::fs;

use anyhow::{Context as _, Result};
use camino::{Utf8Path, Utf8PathBuf};
use epok_model::Mode;
use psxtask_graph::{Graph, Options, Roots, Step, Task};

use super::Build;
use super::observer::Observer;
use crate::{Context, Game};

/// Files that the tool carries, each with its path.
pub type Embedded = Vec<(String, &'static [u8])>;

pub struct Session<'a> {
    pub cx: &'a Context,
    pub game: &'a Game,
    pub graph: Graph<'a>,
    /// The absolute folder that Make runs in.
    pub stage: Utf8PathBuf,
    pub mode: Mode,
    pub release: bool,
    /// Values that take milliseconds to free, kept until the compiler leaves a core idle.
    pub leftovers: Vec<Box<dyn Send>>,
}

impl<'a> Session<'a> {
    pub(super) fn open(build: &Build<'a>, scope: &str) -> Result<Self> {
        let Build { cx, game, mode, release, report, .. } = *build;
        let mut observer = Observer::new(&cx.ui, report);
        let graph = Graph::open(Options {
            roots: roots(game),
            scope: scope.to_owned(),
            jobs: cx.jobs,
            program: program()?,
            observer: Box::new(move |event| observer.hear(event)),
        })?;
        Ok(Self {
            cx,
            game,
            graph,
            stage: game.folder.join(scope),
            mode,
            release,
            leftovers: Vec::new(),
        })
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

impl Context {
    /// Brings the outputs of the game's own tasks up to date, for reading its sources without a build.
    pub fn run_tasks(&self, game: &Game) -> Result<()> {
        Session::open(&Build::new(self, game), "check")?.run_custom(self.custom_steps(game)?)
    }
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

pub fn roots(game: &Game) -> Roots {
    Roots { sources: game.root.clone(), outputs: game.folder.clone() }
}

pub fn program() -> Result<Utf8PathBuf> {
    Ok(std::env::current_exe().context("cannot find the running program")?.try_into()?)
}

/// Reads what a task wrote for the waves after it.
pub fn read_json<T: serde::de::DeserializeOwned>(path: &Utf8Path) -> Result<T> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {path}"))?;
    serde_json::from_slice(&bytes).with_context(|| format!("cannot read {path}"))
}
