//! Debugs a game's Lua lines and Blueprint nodes, forwards and backwards, for any front door.
//!
//! A build with [`Debugger::FLAGS`] numbers the lines that each tick runs. The simulation is
//! deterministic, so the game can be brought to any earlier [`Moment`] by running it again from a
//! checkpoint. A change that is made in the debugger is not repeated: the game after it is a
//! checkpoint too, which every later run passes through.
//!
//! [`Debugger::resume`] plans a [`Motion`], and [`Debugger::advance`] does a little of it, so that a
//! door can read its messages in between. [`dap`] is one such door.

mod breakpoints;
mod console;
pub mod dap;
mod history;
mod moment;
mod motion;
mod playtest;
mod replay;
mod runner;
mod search;
mod stack;
mod symbols;
mod variables;

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

use anyhow::Result;
use psxtask_emu::{Console, Pace, Pad, Picture, Recording, State};
use psxtask_pipeline::Host;
use psxtask_player::{BuildSnapshot, Observer, Player, PlayerOptions};

use breakpoints::Breakpoints;
pub use breakpoints::{Breakpoint, Placement};
pub use console::{COMMANDS, Reply};
pub use moment::Moment;
use motion::Plan;
pub use motion::{Motion, Progress, Reason, Stop};
use runner::Runner;
pub use stack::{LineActivity, StackFrame};
use symbols::Symbols;
use variables::View;
pub use variables::{Handle, Variable};

/// A game under the debugger.
///
/// What looks at the game also works while it runs forwards: the tick under way ends first.
pub struct Debugger {
    runner: Runner,
    symbols: Rc<Symbols>,
    breakpoints: Breakpoints,
    plan: Option<Plan>,
    pace: Pace,
    /// What a restart plays.
    first_input: Recording,
    /// Whether the input alone would not repeat the run.
    is_edited: bool,
    has_met_fault: bool,
    view: View,
    /// The texts that the console's expressions have made, which the game may not have.
    texts: HashMap<u32, String>,
}

impl Debugger {
    /// For [`psxtask_player::BuildOptions::flags`].
    pub const FLAGS: [&str; 1] = [epok_model::DEBUGGER_FLAG];

    /// Boots the game, and stops it before its first scene.
    pub fn start(
        host: &Host,
        build: BuildSnapshot,
        options: PlayerOptions,
        observer: Observer,
    ) -> Result<Debugger> {
        let mut runner = Runner::start(host, build, options, observer)?;
        Ok(Debugger {
            symbols: Rc::new(Symbols::read(runner.session())?),
            first_input: runner.player.launch().input.clone(),
            runner,
            breakpoints: Breakpoints::default(),
            plan: None,
            pace: Pace::Hurried,
            is_edited: false,
            has_met_fault: false,
            view: View::default(),
            texts: HashMap::new(),
        })
    }

    /// Boots the game again, in another build if one is given, and stops it before its first scene.
    pub fn restart(&mut self, build: Option<BuildSnapshot>) -> Result<()> {
        self.start_over(build, self.first_input.clone()).map(drop)
    }

    /// Ends the tick under way, and goes on from there in another build. That is then the earliest
    /// moment. A game that was running freely still is.
    pub fn reload(&mut self, build: BuildSnapshot) -> Result<()> {
        let was_continuing = self.plan.as_ref().is_some_and(Plan::is_endless);
        self.pause()?;
        self.runner.reload(build)?;
        self.adopt_run(true)?;
        if was_continuing { self.resume(Motion::Continue) } else { Ok(()) }
    }

    /// Where the game has stopped, or else where it last did.
    pub fn moment(&self) -> Moment {
        self.runner.now()
    }

    /// The ticks whose ends the game has been at, and so can go to.
    pub fn ticks(&self) -> RangeInclusive<u32> {
        self.runner.history.ticks()
    }

    /// Sets the pace of the motions to come that go forwards. It starts as hurried.
    pub fn set_pace(&mut self, pace: Pace) {
        self.pace = pace;
    }

    /// Limits the memory of the checkpoints, which starts as 320 MiB. With less, going back is slower.
    pub fn set_memory_budget(&mut self, bytes: usize) {
        self.runner.history.budget = bytes;
    }

    /// Holds these pads from now on. In the past, that replaces what came next.
    pub fn hold(&mut self, pads: [Pad; 2]) -> Result<()> {
        if !self.plan.as_ref().is_some_and(Plan::is_in_the_past) {
            self.runner.hold(pads);
        }
        Ok(())
    }

    /// The world, with the actors whose spawns are queued.
    pub fn state(&mut self) -> Result<State> {
        Ok(State::clone(&*self.shared_state()?))
    }

    /// Makes the console's latest video frame show the game as the last tick to end left it.
    pub fn present(&mut self) -> Result<()> {
        self.come_to_rest()?;
        self.runner.present()
    }

    /// That frame.
    pub fn picture(&mut self) -> Result<Picture> {
        self.present()?;
        self.console().picture()
    }

    /// The machine, for its frames and its sound. Only the debugger may run it.
    pub fn console(&mut self) -> &mut Console {
        self.runner.console()
    }

    /// The player underneath.
    pub fn player(&self) -> &Player {
        &self.runner.player
    }

    /// Writes the memory card, as it is at this moment, to its file if it has one.
    pub fn save_card(&mut self) -> Result<()> {
        self.runner.player.save_card()
    }

    /// The input that leads to the end of the present tick.
    pub fn recording(&self) -> Recording {
        let session = self.player().session_ref();
        let mut recording = session.recording();
        recording.truncate(session.ticks());
        recording
    }

    fn start_over(
        &mut self,
        build: Option<BuildSnapshot>,
        input: Recording,
    ) -> Result<Option<BuildSnapshot>> {
        let earlier = self.runner.start_over(build, input)?;
        self.adopt_run(false).map(|()| earlier)
    }

    fn adopt_run(&mut self, is_edited: bool) -> Result<()> {
        self.symbols = Rc::new(Symbols::read(self.runner.session())?);
        (self.plan, self.is_edited, self.has_met_fault) = (None, is_edited, false);
        self.mark_breakpoints()
    }
}
