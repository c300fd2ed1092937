//! One run of a game.

mod linked;
mod rewind;

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use camino::Utf8Path;
use epok_model::Description;

pub use self::rewind::Checkpoint;
use super::link::Line;
use super::mailbox::{Control, Edit, Mailbox, Message, Status, TICK_RING};
use super::state::Memory;
use super::{Crash, LogLine, Recording, Severity, State};
use crate::layout::{EDIT_CAPACITY, World, field};
use crate::{Boot, Console, Pad, Picture};

/// Video frames without a heartbeat, after which the game counts as hung.
const LONGEST_SILENCE: u32 = 300;

/// A built game and how to start it.
#[derive(Clone)]
pub struct Launch {
    /// What the console starts with.
    pub boot: Boot,
    /// The names behind the game's numbers.
    pub description: Arc<Description>,
    /// The index of the scene to start in.
    pub first_scene: u32,
    /// The input. Its card, if it has one, replaces that of `boot`.
    pub input: Recording,
}

impl Launch {
    /// Starts in the first scene with no input. `description` is the build's JSON file.
    pub fn new(boot: Boot, description: &Utf8Path) -> Result<Launch> {
        let read = || anyhow::Ok(serde_json::from_slice(&std::fs::read(description)?)?);
        let description = Arc::new(read().with_context(|| format!("cannot read {description}"))?);
        Ok(Launch { boot, description, first_scene: 0, input: Recording::default() })
    }

    /// The index of the scene with this name.
    pub fn scene_index(&self, name: &str) -> Option<u32> {
        (0..)
            .zip(&self.description.scenes)
            .find(|(_, scene)| scene.name == name)
            .map(|found| found.0)
    }
}

/// How a game spends the console's time. The simulation is the same either way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// Ticks run back to back, and only frames that are asked for are drawn.
    Hurried,
    /// As on a console: sixty ticks a second, drawn and heard.
    Real,
}

/// Called after each video frame, as a profiler needs.
type Observer = Box<dyn FnMut(&mut Console, &Status) -> Result<()>>;

/// A running game. Between calls it rests between two ticks, except after [`Session::play_frame`].
///
/// When the game crashes, the call fails with a [`Crash`], and so do later calls that run it.
pub struct Session {
    console: Console,
    description: Arc<Description>,
    mailbox: Mailbox,
    status: Status,
    on_log: Box<dyn FnMut(LogLine)>,
    observer: Option<Observer>,
    input: Recording,
    recorded: Recording,
    starting_card: Vec<u8>,
    /// The ticks begun.
    ticks: u32,
    /// The last tick whose input is in the ring, or `None` while the game reads the pads.
    fed: Option<u32>,
    /// Where running freely stops.
    last_tick: u32,
    request: u32,
    silence: u32,
    crash: Option<Crash>,
    /// The link, if it has a cable or is replayed.
    line: Option<Line>,
}

impl Session {
    /// Boots the game and runs its first scene's `begin_play`, hurried. `on_log` gets every line.
    pub fn start(launch: &Launch, on_log: impl FnMut(LogLine) + 'static) -> Result<Session> {
        let mut session = Session::power_on(launch, on_log)?;
        session.rest()?;
        Ok(session)
    }

    /// Boots the game, up to the moment before it opens its first scene.
    pub fn power_on(launch: &Launch, on_log: impl FnMut(LogLine) + 'static) -> Result<Session> {
        let card = launch.input.card.clone().or_else(|| launch.boot.card.clone());
        let mut console = Console::boot(&Boot { card, ..launch.boot.clone() })?;
        let mut session = Session {
            mailbox: Mailbox::find(&console)?,
            starting_card: console.card()?,
            console,
            description: launch.description.clone(),
            status: Status::default(),
            on_log: Box::new(on_log),
            observer: None,
            input: launch.input.clone(),
            recorded: Recording::default(),
            ticks: 0,
            fed: Some(0),
            last_tick: u32::MAX,
            request: 0,
            silence: 0,
            crash: None,
            line: None,
        };
        // A BIOS shows its logos, and a disc takes its time.
        session.await_greeting(if launch.boot.rom.is_some() { 3600 } else { 300 })?;
        session.set(Control::FirstScene, launch.first_scene)?;
        session.set(Control::TickLimit, 0)?;
        session.set(Control::Scripted, 1)?;
        session.set(Control::Attached, 1)?;
        session.set_pace(Pace::Hurried)?;
        session.replay_link()?;
        Ok(session)
    }

    /// Changes the pace of later ticks.
    pub fn set_pace(&mut self, pace: Pace) -> Result<()> {
        self.set(Control::Hurry, (pace == Pace::Hurried).into())
    }

    /// Runs exactly `count` ticks.
    pub fn step(&mut self, count: u32) -> Result<()> {
        let target = self.ticks.saturating_add(count);
        while self.allow(target)? < target {
            self.run_frame()?;
        }
        self.request(false, &[])
    }

    /// Lets the game run freely for one video frame: on the input while it lasts, then on the pads
    /// that [`Console::set_pad`] sets.
    pub fn play_frame(&mut self) -> Result<()> {
        let end = self.input.last_tick();
        if self.fed.is_some() && self.ticks >= end {
            self.hand_over_to_pads()?;
        }
        self.allow(if self.fed.is_some() { end } else { u32::MAX }.min(self.last_tick))?;
        self.run_frame()
    }

    /// Keeps [`Session::play_frame`] from going past this tick.
    pub fn stop_at(&mut self, tick: u32) {
        self.last_tick = tick;
    }

    /// Lets the tick that is under way end, and no other begin.
    pub fn rest(&mut self) -> Result<()> {
        self.step(0)
    }

    /// From the next tick on, the pad in `port` reports `pad`, until the input changes it.
    pub fn hold(&mut self, port: usize, pad: Pad) {
        self.input.set(self.ticks + 1, port, pad);
        self.fed = self.fed.map(|fed| fed.min(self.ticks));
    }

    /// What the pad in `port` will report on the next tick.
    pub fn held(&self, port: usize) -> Pad {
        self.input.pad(self.ticks + 1, port)
    }

    /// The picture of the present state, or the crash screen.
    pub fn picture(&mut self) -> Result<Picture> {
        self.present()?;
        self.console.picture()
    }

    /// Makes that picture the console's latest video frame.
    pub fn present(&mut self) -> Result<()> {
        if self.crash.is_none() {
            self.allow(self.ticks)?;
            self.request(true, &[])?;
        }
        // The video frame in which the picture went up had already begun.
        self.console.run(2)
    }

    /// Reads the world from the console's memory.
    pub fn state(&mut self) -> Result<State> {
        self.state_as(&self.description.clone())
    }

    /// Like [`Session::state`], with the names that `description` gives.
    pub(super) fn state_as(&mut self, description: &Arc<Description>) -> Result<State> {
        State::read(&self.memory()?, self.console.program(), description)
    }

    pub(super) fn memory(&mut self) -> Result<Memory> {
        Memory::read(&mut self.console, &self.status)
    }

    /// The ticks run so far.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// The frames that the game has shown at the real pace.
    pub fn pictures(&self) -> u32 {
        self.status.frames
    }

    /// The frames that were due at the real pace and not ready. Loading a scene does not count.
    pub fn dropped_frames(&self) -> u32 {
        self.status.dropped_frames
    }

    /// The run so far, as input that repeats it.
    pub fn recording(&self) -> Recording {
        let mut recording = self.recorded.clone();
        if self.ticks > 0 {
            // This line marks the end.
            recording.set(self.ticks, 0, recording.pad(self.ticks, 0));
        }
        recording.card = (!recording.card_results.is_empty()).then(|| self.starting_card.clone());
        recording
    }

    /// The machine that the game runs on.
    pub fn console(&mut self) -> &mut Console {
        &mut self.console
    }

    /// The names behind the game's numbers.
    pub fn description(&self) -> &Arc<Description> {
        &self.description
    }

    /// What stopped the game, if anything has.
    pub fn crash(&self) -> Option<&Crash> {
        self.crash.as_ref()
    }

    pub(super) fn observe(&mut self, observer: Observer) {
        self.observer = Some(observer);
    }

    /// Takes up the clock and the input of an earlier run, before the first scene opens.
    pub(super) fn succeed(&mut self, earlier: &Session) -> Result<()> {
        self.ticks = earlier.ticks;
        self.fed = Some(self.ticks);
        self.recorded = earlier.recorded.clone();
        self.starting_card = earlier.starting_card.clone();
        self.line.iter_mut().for_each(|line| line.skip_to(self.ticks));
        self.console.write(field!(self.status.world, World, ticks), &self.ticks.to_le_bytes())
    }

    /// Has the resting game carry out changes that writing to memory cannot make.
    pub(super) fn edit(&mut self, edits: &[Edit]) -> Result<()> {
        edits.chunks(EDIT_CAPACITY).try_for_each(|batch| self.request(false, batch))
    }

    pub(super) fn warn(&mut self, text: String) {
        (self.on_log)(LogLine { severity: Severity::Warning, text });
    }

    fn set(&mut self, control: Control, value: u32) -> Result<()> {
        self.mailbox.set(&mut self.console, control, value)
    }

    fn await_greeting(&mut self, frames: u32) -> Result<()> {
        for _ in 0..frames {
            self.console.run(1)?;
            self.status = self.mailbox.status(&mut self.console)?;
            if self.status.greets {
                return Ok(());
            }
        }
        if self.status.fault.is_some() {
            bail!(Crash::read(&mut self.console, &self.status, 0, &self.description)?);
        }
        bail!("the game did not start within {frames} video frames")
    }

    /// Lets the game go towards `target` as far as the ring has input, and says how far that is.
    fn allow(&mut self, target: u32) -> Result<u32> {
        let mut limit = target;
        if let Some(fed) = self.fed {
            let lead = self.line.as_ref().map_or(0, Line::lead);
            limit = target.min(self.ticks.saturating_add(TICK_RING - 1 - lead));
            let last = limit.saturating_add(lead);
            if fed < last {
                let input = |tick| self.input.input(tick);
                self.mailbox.write_ticks(&mut self.console, fed + 1..=last, input)?;
                self.fed = Some(last);
            }
        }
        self.set(Control::TickLimit, limit)?;
        Ok(limit)
    }

    fn hand_over_to_pads(&mut self) -> Result<()> {
        self.fed = None;
        self.set(Control::Scripted, 0)
    }

    /// Runs until the game has reached its limit and done what is asked.
    fn request(&mut self, wants_frame: bool, edits: &[Edit]) -> Result<()> {
        self.request += 1;
        self.mailbox.write_edits(&mut self.console, edits)?;
        self.set(Control::WantsFrame, wants_frame.into())?;
        self.set(Control::Request, self.request)?;
        while self.status.served != self.request {
            self.run_frame()?;
        }
        Ok(())
    }

    fn run_frame(&mut self) -> Result<()> {
        if self.crash.is_none() {
            self.console.run(1)?;
            self.crash = self.listen()?;
        }
        self.crash.clone().map_or(Ok(()), |crash| Err(crash.into()))
    }

    /// Takes in what the game did during a video frame.
    fn listen(&mut self) -> Result<Option<Crash>> {
        let mut status = self.mailbox.status(&mut self.console)?;
        if status.fault.is_some() {
            // The game finishes its report and draws the crash screen.
            self.console.run(4)?;
            status = self.mailbox.status(&mut self.console)?;
        }
        if !status.greets {
            let reason = "it has overwritten the engine's memory".into();
            return Ok(Some(Crash { reason, ..Crash::unresponsive(self.ticks) }));
        }
        let before = std::mem::replace(&mut self.status, status);
        self.receive_messages()?;
        let ticks_before = self.ticks;
        self.record_link()?;
        self.record_pads()?;
        self.serve_link(ticks_before == self.ticks)?;
        if let Some(observer) = &mut self.observer {
            observer(&mut self.console, &status)?;
        }
        // At the first, and each time the count doubles.
        if status.dropped_primitives.checked_ilog2() > before.dropped_primitives.checked_ilog2() {
            let count = status.dropped_primitives;
            let text = format!("a frame had too many primitives; left out so far: {count}");
            self.warn(text);
        }
        if status.fault.is_some() {
            return Crash::read(&mut self.console, &status, self.ticks, &self.description)
                .map(Some);
        }
        self.silence = if status.heartbeat == before.heartbeat { self.silence + 1 } else { 0 };
        Ok((self.silence > LONGEST_SILENCE).then(|| Crash::unresponsive(self.ticks)))
    }

    fn receive_messages(&mut self) -> Result<()> {
        for message in self.mailbox.receive(&mut self.console, &self.status)? {
            match message {
                Message::Log(line) => {
                    (self.on_log)(LogLine { text: self.description.name_node(&line.text), ..line });
                }
                Message::CardResult { tick, status } => {
                    self.recorded.card_results.insert(tick, status);
                }
            }
        }
        Ok(())
    }

    fn record_pads(&mut self) -> Result<()> {
        let ticks = self.console.word_at(field!(self.status.world, World, ticks))?;
        let new = self.ticks + 1..=ticks.min(self.ticks + TICK_RING);
        self.ticks = ticks;
        if new.is_empty() {
            return Ok(());
        }
        for (tick, pads) in self.mailbox.read_pads(&mut self.console, new)? {
            for (port, pad) in pads.into_iter().enumerate() {
                if pad != self.recorded.pad(tick, port) {
                    self.recorded.set(tick, port, pad);
                }
            }
        }
        Ok(())
    }
}
