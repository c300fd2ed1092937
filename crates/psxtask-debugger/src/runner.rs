//! Moves the console through a run: forwards under orders, and to any moment of its history.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, bail, ensure};
use psxtask_emu::debug::{Cause, Causes, Link, Orders, mark_site};
use psxtask_emu::{Console, Crash, Pace, Pad, Recording, Session};
use psxtask_pipeline::Host;
use psxtask_player::{BuildSnapshot, Event, Observer, Player, PlayerOptions};

use crate::Moment;
use crate::history::{History, Kind};

/// A tick that waits for the memory card or the disc takes many video frames, so they count too.
const FRAMES_APART: u32 = 90;
/// The bytes that the checkpoints may take.
const DEFAULT_BUDGET: usize = 320 << 20;

/// How a video frame has left the game.
pub enum Outcome {
    Running,
    /// With no cause, it rests after the last tick that it was allowed.
    Stopped(Causes),
    Crashed,
}

/// Who is to see and hear a stretch of the run.
#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    User(Pace),
    /// It is hurried and its log is dropped, as it has been played before.
    Nobody,
}

pub struct Runner {
    pub player: Player,
    pub link: Link,
    pub history: History,
    pub is_timing: bool,
    now: Moment,
    is_underway: bool,
    /// Counts the times that the game has moved.
    moves: u32,
    /// The video frames since a checkpoint was taken or restored.
    frames: u32,
    audience: Audience,
    /// A watch must not get into a checkpoint, whose user would not expect it.
    is_watching: bool,
    /// Every site that has ever had a breakpoint, since a checkpoint may still have it.
    marks: BTreeMap<u32, Option<Cause>>,
    /// The tick that the screen shows.
    shown: Option<u32>,
    is_muted: Arc<AtomicBool>,
}

impl Runner {
    pub fn start(
        host: &Host,
        build: BuildSnapshot,
        options: PlayerOptions,
        observer: Observer,
    ) -> Result<Runner> {
        let is_muted = Arc::new(AtomicBool::new(false));
        let flag = is_muted.clone();
        let unless_muted = move |event: Event| {
            if !flag.load(Ordering::Relaxed) {
                observer(event);
            }
        };
        let mut player = Player::start(host, build, options, Arc::new(unless_muted))?;
        Ok(Runner {
            link: Link::find(player.session().console())?,
            history: History::new(player.session(), Moment::START, DEFAULT_BUDGET)?,
            player,
            is_timing: false,
            now: Moment::START,
            is_underway: false,
            moves: 0,
            frames: 0,
            audience: Audience::Nobody,
            is_watching: false,
            marks: BTreeMap::new(),
            shown: None,
            is_muted,
        })
    }

    /// Gives back the build that it had, if it is given another.
    pub fn start_over(
        &mut self,
        build: Option<BuildSnapshot>,
        input: Recording,
    ) -> Result<Option<BuildSnapshot>> {
        let earlier = self.player.start_over(build, input)?;
        self.adopt_session(Moment::START).map(|()| earlier)
    }

    pub fn reload(&mut self, build: BuildSnapshot) -> Result<()> {
        if self.crash().is_none() && self.now.step.is_some() {
            self.glide(Moment::after(self.now.tick), &Orders::default())?;
        }
        let input = self.session().input().clone();
        self.unmute();
        self.player.reload(build)?;
        self.session().set_input(input);
        self.adopt_session(Moment::after(self.player.ticks()))
    }

    pub fn session(&mut self) -> &mut Session {
        self.player.session()
    }

    pub fn console(&mut self) -> &mut Console {
        self.player.session().console()
    }

    pub fn crash(&self) -> Option<&Crash> {
        self.player.session_ref().crash()
    }

    /// Where the game has stopped, or else set out from.
    pub fn now(&self) -> Moment {
        self.now
    }

    pub fn is_underway(&self) -> bool {
        self.is_underway
    }

    pub fn moves(&self) -> u32 {
        self.moves
    }

    /// Lets the log through, for what the game prints while it is stopped.
    pub fn unmute(&mut self) {
        self.is_muted.store(false, Ordering::Relaxed);
    }

    pub fn set_marks(&mut self, marks: impl Iterator<Item = (u32, Cause)>) -> Result<()> {
        self.marks.values_mut().for_each(|cause| *cause = None);
        self.marks.extend(marks.map(|(site, cause)| (site, Some(cause))));
        self.write_marks()
    }

    pub fn hold(&mut self, pads: [Pad; 2]) {
        // A game that is under way may be reading the next tick's pads.
        let tick = self.player.ticks() + u32::from(self.is_underway);
        self.session().hold_after(tick, pads);
        self.history.forget_after(Moment::after(tick));
    }

    /// Makes the game as it is now the start of all that comes after.
    pub fn note_edit(&mut self) -> Result<()> {
        self.history.forget_after(self.now);
        self.shown = self.shown.filter(|_| self.now.step.is_some());
        self.history.add(self.player.session(), self.now, Kind::Edit)
    }

    /// Sets out for `goal`. If it `goes_on`, the game keeps what it has noted under these orders.
    pub fn depart(
        &mut self,
        goal: Moment,
        orders: &Orders,
        audience: Audience,
        goes_on: bool,
    ) -> Result<()> {
        let orders = Orders { is_timing: self.is_timing, ..*orders };
        let arrival = goal.step.map(|step| (goal.tick, step));
        self.link.order(self.player.session().console(), &orders, arrival, goes_on)?;
        let pace = if let Audience::User(pace) = audience { pace } else { Pace::Hurried };
        self.session().set_pace(pace)?;
        self.is_muted.store(audience == Audience::Nobody, Ordering::Relaxed);
        (self.audience, self.is_watching) = (audience, orders.watch.is_some());
        (self.is_underway, self.moves) = (true, self.moves.wrapping_add(1));
        Ok(())
    }

    /// Runs one video frame towards `goal`, but no further than the end of `last_tick`.
    pub fn run_frame(&mut self, goal: Moment, last_tick: u32) -> Result<Outcome> {
        let (outcome, now) = self.listen(goal.tick.min(last_tick))?;
        if self.audience == Audience::User(Pace::Real) {
            self.shown = Some(now.ticks_ended());
        }
        let checkpoint = match outcome {
            Outcome::Running => {
                self.history.extend_to(now.start_of_tick());
                // The next tick may be about to begin, whatever the game is told then.
                Some((Moment::after(now.tick + 1), Kind::Underway))
            }
            Outcome::Stopped(_) => {
                self.history.extend_to(now);
                Some((now, Kind::Exact))
            }
            Outcome::Crashed => {
                self.history.extend_to(now.before_step());
                None
            }
        };
        let next_edit = self.history.next_edit(self.now);
        self.frames += 1;
        if !matches!(outcome, Outcome::Running) {
            (self.now, self.is_underway) = (now, false);
        }
        if let Some((moment, kind)) = checkpoint
            && !self.is_watching
            && (self.history.is_due(moment) || self.frames > FRAMES_APART)
            && next_edit.is_none_or(|edit| edit > moment)
            && !self.history.is_edit(moment)
        {
            self.history.add(self.player.session(), moment, kind)?;
            self.frames = 0;
        }
        ensure!(
            now <= goal || !matches!(outcome, Outcome::Stopped(_)),
            "tick {} did not run as it had before: a script depends on something outside the \
             simulation, such as a clock that the game's C++ reads",
            goal.tick
        );
        Ok(outcome)
    }

    /// Runs unseen to `goal`, which no edit may precede, or else to a crash.
    pub fn glide(&mut self, goal: Moment, orders: &Orders) -> Result<()> {
        while self.now != goal && self.crash().is_none() {
            self.depart(goal, orders, Audience::Nobody, false)?;
            while let Outcome::Running = self.run_frame(goal, u32::MAX)? {}
        }
        Ok(())
    }

    /// Goes to a moment of the history.
    pub fn travel(&mut self, target: Moment) -> Result<()> {
        let from = self.history.latest(target).moment;
        let is_on_the_way = (from..=target).contains(&self.now);
        if !is_on_the_way || self.is_underway || self.is_watching || self.crash().is_some() {
            self.restore(from)?;
        }
        // The next step back, and the picture, will start from the same place.
        let start = target.start_of_tick();
        if target.step.is_some() && self.now < start {
            self.glide(start, &Orders::default())?;
            self.ensure_at(start)?;
            self.history.add(self.player.session(), start, Kind::Exact)?;
        }
        self.glide(target, &Orders::default())?;
        self.ensure_at(target)
    }

    /// Goes to the moment of one of the history's entries.
    pub fn restore(&mut self, moment: Moment) -> Result<()> {
        let entry = self.history.latest(moment);
        let kind = entry.kind;
        self.player.session().restore(&entry.checkpoint)?;
        self.write_marks()?;
        self.frames = 0;
        (self.now, self.shown, self.moves) = (moment, None, self.moves.wrapping_add(1));
        (self.is_underway, self.is_watching) = (false, false);
        // It may halt once more, on the orders that it had.
        let mut has_arrived = kind != Kind::Underway;
        while !has_arrived && self.crash().is_none() {
            self.depart(moment, &Orders::default(), Audience::Nobody, false)?;
            while let Outcome::Running = self.run_frame(moment, u32::MAX)? {}
            has_arrived = self.now == moment;
        }
        self.ensure_at(moment)
    }

    /// A tick cannot be drawn half done, so in the middle of one this shows the tick before.
    pub fn present(&mut self) -> Result<()> {
        let now = self.now;
        if self.crash().is_some() || now.step.is_none() {
            self.session().present()?;
        } else if now.tick > 0 && self.shown != Some(now.ticks_ended()) {
            self.travel(now.start_of_tick())?;
            self.session().present()?;
            self.travel(now)?;
        }
        self.shown = Some(now.ticks_ended());
        Ok(())
    }

    /// Runs one video frame. While the game runs on, its moment is only that of the tick.
    fn listen(&mut self, last_tick: u32) -> Result<(Outcome, Moment)> {
        let rests = match self.session().run_toward(last_tick) {
            Err(error) if !error.is::<Crash>() => return Err(error),
            result => result.ok(),
        };
        let (report, tick) =
            (self.link.report(self.player.session().console())?, self.player.ticks());
        Ok(match (rests, report.halt) {
            (None, _) => (Outcome::Crashed, Moment::at(tick, report.step.saturating_add(1))),
            (_, Some(causes)) => (Outcome::Stopped(causes), Moment::at(tick, report.step)),
            (Some(true), None) => (Outcome::Stopped(Causes::default()), Moment::after(tick)),
            (Some(false), None) => (Outcome::Running, Moment::at(tick, 0)),
        })
    }

    fn ensure_at(&self, moment: Moment) -> Result<()> {
        match self.crash() {
            Some(crash) => bail!("on the way back to tick {}, {crash}", moment.tick),
            None => Ok(()),
        }
    }

    fn write_marks(&mut self) -> Result<()> {
        let console = self.player.session().console();
        self.marks.iter().try_for_each(|(&site, &cause)| mark_site(console, site, cause))
    }

    fn adopt_session(&mut self, now: Moment) -> Result<()> {
        self.link = Link::find(self.console())?;
        self.history = History::new(self.player.session(), now, self.history.budget)?;
        self.marks.clear();
        (self.now, self.shown, self.moves) = (now, None, self.moves.wrapping_add(1));
        (self.is_underway, self.is_watching) = (false, false);
        Ok(())
    }
}
