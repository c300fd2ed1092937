//! What the pipeline reports while it works, and who hears it.

use std::sync::Arc;
use std::time::Duration;

use camino::Utf8Path;
use epok_model::Diagnostic;
use psxtask_build::Diagnostics;

/// Something that happened during an operation.
#[derive(Debug)]
pub enum Event<'a> {
    /// A game was chosen. The paths of diagnostics start at its root.
    GameSelected { root: &'a Utf8Path },
    /// A task is out of date, has started or has ended, or the build waits for another.
    Graph(psxtask_graph::Event<'a>),
    /// No more tasks will run.
    Idle,
    /// Make has started on a file, which is number `index` of `total`.
    Compiling { file: &'a str, index: usize, total: usize },
    /// A line from Make, the compiler or the linker, and the diagnostic that it states.
    ToolOutput { line: &'a str, diagnostic: Option<Diagnostic> },
    /// Warnings about the game's files.
    Warnings(&'a Diagnostics),
    /// The compiler is not the one that the manifest's `compiler_version` names.
    CompilerMismatch { pinned: &'a str, found: &'a str },
    /// A command that installs a tool is about to run.
    Installing { command: &'a [&'a str] },
    /// An executable is up to date. It is `fresh` if there was nothing to do.
    Built { game: &'a str, configuration: &'a str, fresh: bool, elapsed: Duration },
}

/// The program that runs the pipeline. Nothing in it may change what a build produces.
#[derive(Clone)]
pub struct Host {
    /// Hears every event, possibly on several threads.
    pub observer: Arc<dyn Fn(Event) + Send + Sync>,
    /// How many tasks and compilers run at once.
    pub jobs: usize,
    /// Whether missing tools may be installed.
    pub install: bool,
    /// Whether Make's commands are reported as [`Event::ToolOutput`].
    pub show_commands: bool,
}

impl Host {
    /// Tells the observer.
    pub fn report(&self, event: Event) {
        (self.observer)(event);
    }
}

/// A host that hears nothing, installs nothing and uses every core.
impl Default for Host {
    fn default() -> Self {
        Self {
            observer: Arc::new(|_| {}),
            jobs: std::thread::available_parallelism().map_or(1, usize::from),
            install: false,
            show_commands: false,
        }
    }
}
