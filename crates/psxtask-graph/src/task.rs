//! Declaring a task.

use anyhow::Result;
use camino::Utf8PathBuf;

use crate::Job;

/// What a piece of work reads and writes. Relative paths start at the sources' root.
#[derive(Clone, Debug, Default, Hash)]
#[must_use]
pub struct Task {
    pub(crate) name: String,
    pub(crate) shared: bool,
    pub(crate) inputs: Vec<Utf8PathBuf>,
    pub(crate) input_folders: Vec<Utf8PathBuf>,
    pub(crate) values: Vec<(String, String)>,
    pub(crate) outputs: Vec<Utf8PathBuf>,
    pub(crate) output_folders: Vec<Utf8PathBuf>,
}

impl Task {
    /// Starts a declaration. The name identifies the task from one build to the next.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// The same declaration under another name, for tasks that have much in common.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// The task reads this file, which may be absent.
    pub fn input(mut self, path: impl Into<Utf8PathBuf>) -> Self {
        self.inputs.push(path.into());
        self
    }

    /// The task reads these files.
    pub fn inputs(mut self, paths: impl IntoIterator<Item = impl Into<Utf8PathBuf>>) -> Self {
        self.inputs.extend(paths.into_iter().map(Into::into));
        self
    }

    /// The task reads everything below this folder, which may be absent.
    pub fn input_folder(mut self, path: impl Into<Utf8PathBuf>) -> Self {
        self.input_folders.push(path.into());
        self
    }

    /// The result depends on this setting. Explanations show its old and new text.
    pub fn value(mut self, name: &str, value: impl ToString) -> Self {
        self.values.push((name.to_owned(), value.to_string()));
        self
    }

    /// The task writes this file. Tasks of the same wave that read it wait for this one.
    pub fn output(mut self, path: impl Into<Utf8PathBuf>) -> Self {
        self.outputs.push(path.into());
        self
    }

    /// The task owns this folder. If that is in the output folder, files there that the task did
    /// not write are removed after it runs.
    pub fn output_folder(mut self, path: impl Into<Utf8PathBuf>) -> Self {
        self.output_folders.push(path.into());
        self
    }

    /// The task is the same in every scope, and keeps its outputs while no build asks for it.
    pub fn shared(mut self) -> Self {
        self.shared = true;
        self
    }

    /// Gives the task its work.
    pub fn action<'a>(self, action: impl FnOnce(&mut Job) -> Result<()> + Send + 'a) -> Step<'a> {
        Step { task: self, action: Box::new(action) }
    }
}

pub(crate) type Action<'a> = Box<dyn FnOnce(&mut Job) -> Result<()> + Send + 'a>;

/// A task with its action, ready for [`Graph::run`](crate::Graph::run).
#[must_use]
pub struct Step<'a> {
    pub(crate) task: Task,
    pub(crate) action: Action<'a>,
}

impl Step<'_> {
    /// The declaration.
    pub fn task(&self) -> &Task {
        &self.task
    }
}
