//! Building a game: the waves of tasks from its sources to a checked executable.
//!
//! Everything that Make reads is first written to a stage, `target/psx/<game>/<mode>-<profile>/`,
//! under relative names. An export is a copy of a stage.

mod analysis;
mod check;
mod clean;
mod compile;
pub mod executable;
mod generate;
pub mod link;
pub mod make;
mod session;
mod slot;
pub mod stage;

use std::fs;
use std::time::Instant;

use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use epok_model::{Diagnostic, Mode};
use psxtask_build::Diagnostics;
use psxtask_graph::{Digest, Receipt, Step, UpToDate};
use serde::{Deserialize, Serialize};

pub use self::analysis::{CLASSES, read_registry};
use self::session::Configuration;
pub use self::session::{Session, embedded, files_in, read_json};
pub use self::stage::{Archive, Parts, Source, Staged};
use crate::toolchain::{Identity, Toolchain, Versions};
use crate::{Event, Game, Pipeline, disc};

/// A request for an executable. Each mode, profile and set of flags has a folder of its own.
#[must_use]
pub struct Build<'a> {
    pipeline: &'a Pipeline,
    configuration: Configuration<'a>,
    flags: Vec<String>,
}

/// An executable that matches today's inputs.
#[derive(Clone, Debug)]
pub struct Built {
    /// The `.ps-exe`.
    pub exe: Utf8PathBuf,
    /// The same program with its symbols and line numbers.
    pub elf: Utf8PathBuf,
    /// The [`epok_model::Description`], as JSON.
    pub description: Utf8PathBuf,
    /// The folder of those three, and of all that they were made from.
    pub stage: Utf8PathBuf,
    /// The disc image, if one was asked for or the game needs one.
    pub cue: Option<Utf8PathBuf>,
    /// The tools that made it.
    pub versions: Versions,
    /// The files that the build read or looked for, and the folders that it listed, apart from its
    /// own outputs. Some may not exist. The paths are absolute.
    pub inputs: Vec<Utf8PathBuf>,
    /// Whether nothing had changed since the last build.
    pub fresh: bool,
}

/// A finished build that still holds the lock.
pub(crate) struct LockedBuild<'a> {
    pub built: Built,
    pub session: Session<'a>,
    pub staged: Staged,
    pub toolchain: Toolchain,
}

/// What is known before any file of the game is read.
struct Request {
    start: Instant,
    toolchain: Toolchain,
    custom: Vec<Step<'static>>,
    receipt: Receipt,
}

/// What a receipt remembers, so that a build with nothing to do says the same.
#[derive(Serialize, Deserialize)]
struct Summary {
    versions: Versions,
    warnings: Vec<Diagnostic>,
    cue: Option<Utf8PathBuf>,
}

impl<'a> Build<'a> {
    /// A development build in the game's own mode.
    pub fn new(pipeline: &'a Pipeline, game: &'a Game) -> Self {
        let (mode, locked) = (game.settings.lua_execution.unwrap_or_default(), pipeline.locked);
        let configuration = Configuration { game, mode, release: false, disc: false, locked };
        Self { pipeline, configuration, flags: Vec::new() }
    }

    /// Leaves out logging and checks.
    pub fn release(mut self, release: bool) -> Self {
        self.configuration.release = release;
        self
    }

    /// Replaces the manifest's `lua_execution`.
    pub fn mode(mut self, mode: Mode) -> Self {
        self.configuration.mode = mode;
        self
    }

    /// Also writes a disc image.
    pub fn disc(mut self, disc: bool) -> Self {
        self.configuration.disc = disc;
        self
    }

    /// Defines a macro, `NAME` or `NAME=value`, in every C++ compile.
    pub fn define(self, definition: &str) -> Self {
        self.flag(&format!("-D{definition}"))
    }

    /// Adds a flag to every C++ compile.
    pub fn flag(mut self, flag: &str) -> Self {
        self.flags.push(flag.to_owned());
        self
    }

    /// Brings the executable up to date. A failure leaves none behind.
    pub fn run(&self) -> Result<Built> {
        let request = self.request()?;
        if let Some(UpToDate { note, inputs }) = request.receipt.check()
            && let Ok(summary) = serde_json::from_str(&note)
        {
            return Ok(self.finish(summary, inputs, true, request.start));
        }
        Ok(self.run_graph(request)?.built)
    }

    /// The same, keeping the lock for an operation that has tasks to add.
    pub(crate) fn run_locked(&self) -> Result<LockedBuild<'a>> {
        self.run_graph(self.request()?)
    }

    /// Fills the stage and stops there, so it needs no cross-compiler. A `library` has no drivers.
    pub(crate) fn stage_only(&self, library: bool) -> Result<(Session<'a>, Staged)> {
        let Configuration { game, mode, .. } = self.configuration;
        let scope = if library { format!("{mode}-library") } else { self.scope() };
        let mut session = Session::open(self, &scope)?;
        let staged = stage::fill(&mut session, self.pipeline.custom_steps(game)?, !library)?;
        session.graph.verify()?;
        if library {
            session.graph.prune()?;
        }
        self.report_warnings(staged.warnings.clone());
        Ok((session, staged))
    }

    fn request(&self) -> Result<Request> {
        let (start, host, game) = (Instant::now(), &self.pipeline.host, self.configuration.game);
        let toolchain = Toolchain::find(host, game, &self.flags)?;
        let custom = self.pipeline.custom_steps(game)?;
        let options = session::graph_options(host, game, &self.scope())?;
        let receipt = options.receipt(&(self.configuration, &toolchain), &custom);
        Ok(Request { start, toolchain, custom, receipt })
    }

    fn run_graph(&self, request: Request) -> Result<LockedBuild<'a>> {
        let Request { start, toolchain, custom, receipt } = request;
        let game = self.configuration.game;
        let mut session = Session::open(self, &self.scope())?;
        let staged = stage::fill(&mut session, custom, true);
        let staged = staged.inspect_err(|_| remove_all_executables(game))?;
        let summary = make_executable(&mut session, &toolchain, &staged, &receipt);
        let summary = summary.inspect_err(|_| remove_executable(game, &session.stage))?;
        let built = self.finish(summary, session.graph.inputs(), false, start);
        Ok(LockedBuild { built, session, staged, toolchain })
    }

    fn finish(
        &self,
        summary: Summary,
        inputs: Vec<Utf8PathBuf>,
        fresh: bool,
        start: Instant,
    ) -> Built {
        let (host, game, scope) = (&self.pipeline.host, self.configuration.game, self.scope());
        let Summary { versions, warnings, cue } = summary;
        self.report_warnings(warnings);
        // A pin of `12` or `12.2` accepts every version that starts so.
        if let Some(pinned) = &game.settings.compiler_version
            && !format!("{}.", versions.compiler).starts_with(&format!("{pinned}."))
        {
            host.report(Event::CompilerMismatch { pinned, found: &versions.compiler });
        }
        let elapsed = start.elapsed();
        host.report(Event::Built { game: &game.name, configuration: &scope, fresh, elapsed });

        let stage = game.folder.join(scope);
        let [exe, elf, description] =
            ["ps-exe", "elf", "json"].map(|extension| published(game, &stage, extension));
        let cue = cue.map(|cue| stage.join(cue));
        Built { exe, elf, description, cue, stage, versions, inputs, fresh }
    }

    fn report_warnings(&self, warnings: Vec<Diagnostic>) {
        let warnings = Diagnostics::new(&self.configuration.game.root, warnings);
        self.pipeline.host.report(Event::Warnings(&warnings));
    }

    fn scope(&self) -> String {
        let Configuration { mode, release, .. } = self.configuration;
        let profile = if release { "release" } else { "dev" };
        match self.flags.is_empty() {
            true => format!("{mode}-{profile}"),
            false => {
                format!("{mode}-{profile}-{:.8}", Digest::of(self.flags.join("\0").as_bytes()))
            }
        }
    }
}

impl Pipeline {
    /// The selected game, for a build. Wrong settings fail it, so they too leave no executable.
    pub fn game_to_build(&self) -> Result<Game> {
        self.game()
            .inspect_err(|_| self.game_without_settings().iter().for_each(remove_all_executables))
    }
}

/// The waves from a full stage to a published executable.
fn make_executable(
    session: &mut Session,
    toolchain: &Toolchain,
    staged: &Staged,
    receipt: &Receipt,
) -> Result<Summary> {
    let identity = session.game.folder.join("toolchain.json");
    session.graph.run(vec![toolchain.identify(&identity)])?;
    let identity: Identity = read_json(&identity)?;
    let tools = make::Tools { toolchain, identity: &identity };
    compile::compile(session, tools, staged)?;
    link::link(session, tools, staged)?;

    session.graph.verify()?;
    let exe = link::publish(session, &identity.versions)?;
    let needs_disc = session.disc || staged.assets.needs_disc;
    let cue = needs_disc
        .then(|| disc::image(session, (toolchain, &identity), &staged.assets.disc, &exe))
        .transpose()?;
    let cue = cue.map(|cue| cue.strip_prefix(&session.stage).unwrap_or(&cue).to_owned());

    let summary = Summary { versions: identity.versions, warnings: staged.warnings.clone(), cue };
    session.graph.prune()?;
    session.graph.finish(receipt, &serde_json::to_string(&summary)?)?;
    Ok(summary)
}

fn published(game: &Game, stage: &Utf8Path, extension: &str) -> Utf8PathBuf {
    stage.join(format!("{}.{extension}", game.name))
}

/// Removes what a failed build would otherwise leave runnable.
fn remove_executable(game: &Game, stage: &Utf8Path) {
    for extension in ["ps-exe", "elf", "cue", "bin"] {
        // Usually some are absent, and the failure that brought us here is the one to report.
        let _ = fs::remove_file(published(game, stage, extension));
    }
}

/// The same in every stage, for a mistake in the sources that they share.
fn remove_all_executables(game: &Game) {
    for entry in game.folder.read_dir_utf8().into_iter().flatten().flatten() {
        remove_executable(game, entry.path());
    }
}
