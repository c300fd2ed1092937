//! The command line.

use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;
use camino::Utf8PathBuf;
use clap::{ArgAction, ColorChoice, Parser, ValueEnum};
use psxtask_graph::Step;
use psxtask_pipeline::CustomTasks;

use crate::commands::{build, doctor, edit, export, graph, new, size};
use crate::ui::Message;
use crate::{Context, Game, author, play};

/// Builds, plays and exports PlayStation 1 games.
#[derive(Parser)]
#[command(name = "psxtask", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

// A doc comment here would become the help of the command that flattens it.
#[derive(clap::Args, Default)]
#[command(next_help_heading = "Options of every command")]
pub struct Options {
    /// The game, in a workspace that has several
    #[arg(short, long, global = true, value_name = "GAME")]
    pub(crate) package: Option<String>,
    /// The Cargo.toml of a game or of its workspace
    #[arg(long, global = true, value_name = "PATH")]
    pub(crate) manifest_path: Option<Utf8PathBuf>,
    /// How many tasks and compilers run at once [default: one for each core]
    #[arg(short, long, global = true, value_name = "N")]
    pub(crate) jobs: Option<NonZeroUsize>,
    /// Show each task and each command
    #[arg(short, long, global = true, action = ArgAction::Count, conflicts_with = "quiet")]
    pub(crate) verbose: u8,
    /// Show only results and diagnostics
    #[arg(short, long, global = true)]
    pub(crate) quiet: bool,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub(crate) color: ColorChoice,
    /// With json, stdout has one object a line
    #[arg(long, global = true, value_name = "FORMAT", default_value = "human")]
    pub(crate) message_format: MessageFormat,
    /// Write nothing outside the target folder
    #[arg(long, global = true)]
    pub(crate) locked: bool,
    /// Install the system packages that the command lacks
    #[arg(long, global = true)]
    pub(crate) install: bool,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub(crate) enum MessageFormat {
    #[default]
    Human,
    Json,
}

// The commands, for an xtask that flattens them among its own.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Build the game, and print the path of its executable
    Psx(build::Args),
    /// Report every diagnostic and write the editor definitions, with no cross-compiler
    Check(build::CheckArgs),
    #[command(flatten)]
    Play(play::Command),
    /// Open the graphical editor in a browser
    Edit(edit::Args),
    /// Serve the Model Context Protocol on stdin and stdout
    Mcp,
    /// Write a project that needs only Make and a MIPS compiler, a disc image, a web page, or a library
    Export(export::Args),
    /// Start a game in a workspace of its own
    New(new::Args),
    #[command(flatten)]
    Author(author::Command),
    /// Show the build's tasks and the files between them
    Graph(graph::Args),
    /// Show what the game uses of the console's memories
    Size(size::Args),
    /// Write run configurations for VS Code and JetBrains, and compile_commands.json
    Ide,
    /// Serve the Language Server Protocol on stdin and stdout
    Lsp,
    /// List the tools that are found and missing
    Doctor,
    /// Remove the game's outputs
    Clean,
}

impl Command {
    /// Carries the command out.
    pub fn run(self, cx: &Context) -> Result<()> {
        match self {
            Self::Psx(args) => build::psx(cx, args),
            Self::Check(args) => build::check(cx, args),
            Self::Play(command) => play::run(cx, command),
            Self::Author(command) => author::run(cx, command),
            Self::Edit(args) => edit::run(cx, args),
            Self::Mcp => edit::mcp(cx),
            Self::Export(args) => export::run(cx, args),
            Self::New(args) => new::run(cx, args),
            Self::Graph(args) => graph::run(cx, args),
            Self::Size(args) => size::run(cx, args),
            Self::Ide => build::ide(cx),
            Self::Lsp => crate::commands::lsp::run(cx),
            Self::Doctor => doctor::run(cx),
            Self::Clean => build::clean(cx),
        }
    }
}

/// The tool, with a game's additions.
#[derive(Default)]
#[must_use]
pub struct App {
    custom_tasks: Vec<Arc<CustomTasks>>,
}

impl App {
    /// The tool as it comes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds tasks that run before the game's sources are read, when they are out of date.
    /// `declare` is called on every build. What an action depends on belongs in its declaration,
    /// or is read through its [`Job`](crate::Job).
    pub fn tasks(
        mut self,
        declare: impl Fn(&Game) -> Result<Vec<Step<'static>>> + Send + Sync + 'static,
    ) -> Self {
        self.custom_tasks.push(Arc::new(declare));
        self
    }

    /// Runs the process's command line. The status is 0, 1 for a failure or 2 for wrong usage.
    pub fn run(self) -> ExitCode {
        let Cli { options, command } = Cli::parse();
        self.run_with(options, |cx| command.run(cx))
    }

    /// Runs a command that the caller has parsed, and reports its failure.
    pub fn run_with(
        self,
        options: Options,
        command: impl FnOnce(&Context) -> Result<()>,
    ) -> ExitCode {
        let cx = Context::new(options, self.custom_tasks);
        let result = command(&cx).inspect_err(|error| cx.ui.report(error));
        cx.ui.json(&Message::Finished { success: result.is_ok() });
        if result.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}
