//! Building a game: the waves of tasks from its sources to a checked executable.
//!
//! Everything that Make reads is first written to a stage, `target/psx/<game>/<mode>-<profile>/`,
//! under relative names. An export is a copy of a stage.

mod commands;
mod compile;
pub mod executable;
mod generate;
pub mod link;
pub mod make;
mod observer;
mod session;
pub mod stage;

use std::fs;
use std::thread;
use std::time::Instant;

use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use epok_model::{Diagnostic, Mode};
use psxtask_build::Diagnostics;
use psxtask_graph::{Digest, Receipt, Step};
use serde::{Deserialize, Serialize};

pub use self::commands::{Args, check, clean, psx};
pub use self::generate::DESCRIPTION;
use self::make::Make;
use self::observer::Report;
pub use self::session::{Session, embedded, files_in, read_json};
pub use self::stage::{Archive, Parts, Source, Staged};
use crate::toolchain::{Identity, Toolchain, Versions};
use crate::{Context, Game, disc};

/// A request for an executable. Each mode, profile and set of flags has a folder of its own.
#[must_use]
pub struct Build<'a> {
    cx: &'a Context,
    game: &'a Game,
    mode: Mode,
    release: bool,
    disc: bool,
    flags: Vec<String>,
    report: Report,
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
    /// Whether nothing had changed since the last build.
    pub fresh: bool,
}

/// A finished build that still holds the lock.
pub(crate) struct Held<'a> {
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
struct Note {
    versions: Versions,
    warnings: Vec<Diagnostic>,
    cue: Option<Utf8PathBuf>,
}

impl<'a> Build<'a> {
    /// A development build in the game's own mode.
    pub fn new(cx: &'a Context, game: &'a Game) -> Self {
        let mode = game.settings.lua_execution.unwrap_or_default();
        Self {
            cx,
            game,
            mode,
            release: false,
            disc: false,
            flags: Vec::new(),
            report: Report::default(),
        }
    }

    /// Leaves out logging and checks.
    pub fn release(self, release: bool) -> Self {
        Self { release, ..self }
    }

    /// Replaces the manifest's `lua_execution`.
    pub fn mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
    }

    /// Also writes a disc image.
    pub fn disc(self, disc: bool) -> Self {
        Self { disc, ..self }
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
        match request.receipt.redeem().and_then(|note| serde_json::from_str(&note).ok()) {
            Some(note) => Ok(self.conclude(note, true, request.start)),
            None => Ok(self.fulfil(request)?.built),
        }
    }

    /// The same, keeping the lock for a command that has tasks to add.
    pub(crate) fn run_and_hold(&self) -> Result<Held<'a>> {
        self.fulfil(self.request()?)
    }

    /// Fills the stage and stops there, so it needs no cross-compiler. A `library` has no drivers.
    pub(crate) fn stage_only(&self, library: bool) -> Result<(Session<'a>, Staged)> {
        let scope = if library { format!("{}-library", self.mode) } else { self.scope() };
        let mut session = Session::open(self, &scope)?;
        let staged = stage::fill(&mut session, self.cx.custom_steps(self.game)?, !library)?;
        session.graph.verify()?;
        if library {
            session.graph.prune()?;
        }
        self.cx.ui.diagnostics(&Diagnostics::new(&self.game.root, staged.warnings.clone()));
        Ok((session, staged))
    }

    fn request(&self) -> Result<Request> {
        let start = Instant::now();
        let mut toolchain = Toolchain::find(self.cx, self.game)?;
        toolchain.cxxflags.extend_from_slice(&self.flags);
        let custom = self.cx.custom_steps(self.game)?;

        // Everything but files that decides which tasks are declared.
        let declarations: Vec<_> = custom.iter().map(Step::task).collect();
        let facts = (
            &self.game.settings,
            &toolchain,
            declarations,
            self.disc,
            self.cx.locked,
            session::program()?,
        );
        let key = Digest::of(format!("{facts:?}").as_bytes());
        Ok(Request {
            start,
            toolchain,
            custom,
            receipt: Receipt::new(&session::roots(self.game), &self.scope(), key),
        })
    }

    fn fulfil(&self, request: Request) -> Result<Held<'a>> {
        let Request { start, toolchain, custom, receipt } = request;
        let mut session = Session::open(self, &self.scope())?;
        let (staged, make) = fill_while_make_starts(&mut session, custom, &toolchain);
        let staged = staged.inspect_err(|_| withdraw_all(self.game))?;
        let note =
            make.and_then(|make| self.make(&mut session, &toolchain, &staged, make, &receipt));
        let note = note.inspect_err(|_| withdraw(self.game, &session.stage))?;
        self.cx.ui.end_progress();
        Ok(Held { built: self.conclude(note, false, start), session, staged, toolchain })
    }

    /// The waves from a full stage to a published executable.
    fn make(
        &self,
        session: &mut Session,
        toolchain: &Toolchain,
        staged: &Staged,
        make: Make,
        receipt: &Receipt,
    ) -> Result<Note> {
        let identity = self.game.folder.join("toolchain.json");
        session.graph.run(vec![toolchain.identify(&identity)])?;
        let identity: Identity = read_json(&identity)?;
        let tools = make::Tools { toolchain, identity: &identity };
        let (stage, mut linker) = (session.stage.clone(), None);
        let mut leftovers = std::mem::take(&mut session.leftovers);
        compile::compile(session, tools, staged, make, &mut |processes| {
            // After a failure the link tries again, and reports it.
            linker = link::prepare(&self.cx.ui, tools, processes, &stage).ok();
            leftovers.clear();
        })?;
        link::link(session, tools, staged, linker)?;

        session.graph.verify()?;
        let exe = link::publish(session, &identity.versions)?;
        let needs_disc = self.disc || staged.assets.needs_disc;
        let cue = needs_disc
            .then(|| disc::image(session, (toolchain, &identity), &staged.assets.disc, &exe))
            .transpose()?;
        let cue = cue.map(|cue| cue.strip_prefix(&session.stage).unwrap_or(&cue).to_owned());

        let note = Note { versions: identity.versions, warnings: staged.warnings.clone(), cue };
        session.graph.prune()?;
        session.graph.finish(receipt, &serde_json::to_string(&note)?)?;
        Ok(note)
    }

    fn conclude(&self, note: Note, fresh: bool, start: Instant) -> Built {
        let (ui, found) = (&self.cx.ui, &note.versions.compiler);
        ui.diagnostics(&Diagnostics::new(&self.game.root, note.warnings));
        // A pin of `12` or `12.2` accepts every version that starts so.
        if let Some(pinned) = &self.game.settings.compiler_version
            && !format!("{found}.").starts_with(&format!("{pinned}."))
        {
            ui.warn(format_args!(
                "the game pins compiler_version = \"{pinned}\", but this compiler is {found}"
            ));
        }
        let verb = if fresh { "Fresh" } else { "Built" };
        ui.status(
            verb,
            format_args!(
                "{} ({}) in {:.3} s",
                self.game.name,
                self.scope(),
                start.elapsed().as_secs_f64()
            ),
        );

        let stage = self.game.folder.join(self.scope());
        let [exe, elf, description] =
            ["ps-exe", "elf", "json"].map(|extension| published(self.game, &stage, extension));
        Built {
            exe,
            elf,
            description,
            cue: note.cue.map(|cue| stage.join(cue)),
            stage,
            versions: note.versions,
            fresh,
        }
    }

    fn scope(&self) -> String {
        let profile = if self.release { "release" } else { "dev" };
        match self.flags.is_empty() {
            true => format!("{}-{profile}", self.mode),
            false => format!(
                "{}-{profile}-{:.8}",
                self.mode,
                Digest::of(self.flags.join("\0").as_bytes())
            ),
        }
    }
}

fn fill_while_make_starts(
    session: &mut Session,
    custom: Vec<Step>,
    toolchain: &Toolchain,
) -> (Result<Staged>, Result<Make>) {
    let (ui, processes, folder) =
        (&session.cx.ui, session.graph.processes(), session.stage.clone());
    thread::scope(|scope| {
        let make = scope.spawn(|| Make::start(ui, toolchain, &processes, &folder));
        (stage::fill(session, custom, true), make.join().expect("starting Make does not panic"))
    })
}

fn published(game: &Game, stage: &Utf8Path, extension: &str) -> Utf8PathBuf {
    stage.join(format!("{}.{extension}", game.name))
}

/// Removes what a failed build would otherwise leave runnable.
fn withdraw(game: &Game, stage: &Utf8Path) {
    for extension in ["ps-exe", "elf", "cue", "bin"] {
        // Usually some are absent, and the failure that brought us here is the one to report.
        let _ = fs::remove_file(published(game, stage, extension));
    }
}

/// The same in every stage, for a mistake in the sources that they share.
fn withdraw_all(game: &Game) {
    for entry in game.folder.read_dir_utf8().into_iter().flatten().flatten() {
        withdraw(game, entry.path());
    }
}
