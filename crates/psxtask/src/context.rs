//! What every command starts from.

use std::ops::Deref;
use std::sync::Arc;

use anyhow::Result;
use camino::Utf8PathBuf;
use psxtask_graph::Step;
use psxtask_pipeline::{CustomTasks, Host, Pipeline};

use crate::cli::Options;
use crate::{Game, Ui};

/// A [`Pipeline`] that is set by the global flags, and reports to the terminal.
pub struct Context {
    /// The terminal.
    pub ui: Arc<Ui>,
    /// What the context dereferences to.
    pub pipeline: Pipeline,
}

impl Context {
    pub(crate) fn new(options: Options, custom_tasks: Vec<Arc<CustomTasks>>) -> Self {
        let ui = Arc::new(Ui::new(&options));
        let observer = Arc::clone(&ui);
        let host = Host {
            observer: Arc::new(move |event| observer.show(event)),
            jobs: options.jobs.map_or_else(|| Host::default().jobs, usize::from),
            install: options.install,
            show_commands: ui.is_verbose(),
        };
        let Options { locked, manifest_path, package, .. } = options;
        Self { ui, pipeline: Pipeline { host, locked, manifest_path, package, custom_tasks } }
    }

    /// A quiet context for the game with this `Cargo.toml`, for tests and other tools.
    pub fn for_manifest(path: impl Into<Utf8PathBuf>) -> Self {
        Self::new(
            Options { manifest_path: Some(path.into()), quiet: true, ..Options::default() },
            Vec::new(),
        )
    }

    /// Adds a game's own tasks, as [`App::tasks`](crate::App::tasks) does.
    #[must_use]
    pub fn with_tasks(
        mut self,
        declare: impl Fn(&Game) -> Result<Vec<Step<'static>>> + Send + Sync + 'static,
    ) -> Self {
        self.pipeline.custom_tasks.push(Arc::new(declare));
        self
    }
}

impl Deref for Context {
    type Target = Pipeline;

    fn deref(&self) -> &Pipeline {
        &self.pipeline
    }
}
