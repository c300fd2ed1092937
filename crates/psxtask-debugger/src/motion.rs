//! The ways to move the game, and those of them that go forwards.

use anyhow::{Result, ensure};
use psxtask_emu::Pace;
use psxtask_emu::debug::{Cause, Causes, Orders};
use serde::{Deserialize, Serialize};

use crate::replay::Replay;
use crate::runner::{Audience, Outcome};
use crate::search::Search;
use crate::{Debugger, Moment};

/// After this many video frames, a tick that is to end is stopped at its next line.
const PATIENCE: u32 = 60;
const NEVER: Moment = Moment::after(u32::MAX);

/// Where to take the game. All but the last two stop early at breakpoints and faults.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "motion", rename_all = "snake_case")]
pub enum Motion {
    Continue,
    /// To the next line that is not in a call of this one. After a wait, that is in the same run.
    StepOver,
    StepInto,
    /// To the caller's next line, or with no caller, to the end of the tick.
    StepOut,
    /// Until this many more ticks have ended.
    Ticks {
        count: u32,
    },
    ReverseContinue,
    /// The reverse of `StepOver`.
    StepBack,
    StepBackInto,
    StepBackOut,
    /// To the end of an earlier or a later tick.
    ToTick {
        tick: u32,
    },
    /// Back to the line that gave a value of [`psxtask_emu::State::get`] what it has now.
    LastChange {
        object: String,
        path: String,
    },
}

/// What [`Debugger::advance`] has done.
#[derive(Clone, Debug)]
pub enum Progress {
    /// One video frame at the real pace, which is there to be shown and heard.
    Played,
    /// Some work whose frames and sound mean nothing.
    Busy,
    Stopped(Stop),
}

/// The end of a motion.
#[derive(Clone, Debug, Serialize)]
pub struct Stop {
    pub moment: Moment,
    pub reason: Reason,
    /// For the user.
    pub text: String,
    /// Whether that says more than where the game is and than its log has.
    pub is_news: bool,
}

/// Why the game has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// It has gone back as far as it can.
    Start,
    Pause,
    /// It has come to where it was sent.
    Step,
    Breakpoint,
    /// An assertion has failed, or a loop has run away. Going on stops the script's object.
    Fault,
    /// It can only go back.
    Crash,
    /// The answer to [`Motion::LastChange`].
    Change,
    /// The end of [`Debugger::replay`].
    Replayed,
}

pub enum Plan {
    Forward(Forward),
    Search(Box<Search>),
    Replay(Box<Replay>),
    /// It ended while the game was being looked at.
    Done(Stop),
}

pub struct Forward {
    target: Moment,
    orders: Orders,
    pace: Pace,
    /// While the game is under way: the target, or an edit before it.
    goal: Moment,
}

impl Plan {
    pub fn is_endless(&self) -> bool {
        matches!(self, Plan::Forward(it) if it.target == NEVER && !it.orders.halts.has(Cause::Step))
    }

    /// Whether the game may be anywhere but where the user thinks of it as being.
    pub fn is_in_the_past(&self) -> bool {
        matches!(self, Plan::Search(_) | Plan::Replay(_))
    }
}

impl Debugger {
    /// Plans a motion, in place of any that is under way.
    pub fn resume(&mut self, motion: Motion) -> Result<()> {
        self.pause()?;
        let (now, pace) = (self.moment(), self.pace);
        let frame = self.frames()?.first().copied();
        let depth = frame.map_or(u32::MAX, |frame| frame.depth);
        let waits =
            frame.and_then(|it| self.symbols.place(it.site)).is_some_and(|it| it.site.waits);
        let halts = Causes::of(&[Cause::Breakpoint, Cause::Condition, Cause::Fault]);
        let forward =
            |target, orders| Plan::Forward(Forward { target, orders, pace, goal: target });
        let until = |target| forward(target, Orders { halts, ..Orders::default() });
        let step = |depth, within| {
            let halts = halts.with(Cause::Step);
            forward(NEVER, Orders { halts, depth, within, ..Orders::default() })
        };
        self.plan = Some(match motion {
            Motion::Continue => until(NEVER),
            Motion::StepOver if waits => step(u32::MAX, frame),
            Motion::StepOver => step(depth, None),
            Motion::StepInto => step(u32::MAX, None),
            Motion::StepOut if frame.is_some() && depth > 1 => step(depth - 1, None),
            Motion::StepOut => until(Moment::after(now.tick + u32::from(now.step.is_none()))),
            Motion::Ticks { count } => {
                until(Moment::after(now.ticks_ended().saturating_add(count).max(now.tick)))
            }
            Motion::ToTick { tick } => return self.go_to(Moment::after(tick)),
            backwards => self.plan_search(backwards)?,
        });
        Ok(())
    }

    /// Does some of the planned motion: one video frame, or a second's worth of a search.
    pub fn advance(&mut self) -> Result<Progress> {
        let Some(mut plan) = self.plan.take() else { return self.pause().map(Progress::Stopped) };
        let is_played = matches!(plan, Plan::Forward(Forward { pace: Pace::Real, .. }));
        let stop = match &mut plan {
            Plan::Forward(forward) => self.go_forward(forward, u32::MAX)?,
            Plan::Search(search) => self.search(search)?,
            Plan::Replay(replay) => self.go_on_replaying(replay)?,
            Plan::Done(stop) => Some(stop.clone()),
        };
        self.plan = stop.is_none().then_some(plan);
        Ok(stop
            .map_or(if is_played { Progress::Played } else { Progress::Busy }, Progress::Stopped))
    }

    /// Plans a motion and carries it out.
    pub fn run(&mut self, motion: Motion) -> Result<Stop> {
        self.resume(motion)?;
        self.finish()
    }

    /// Carries out the rest of what is planned.
    pub fn finish(&mut self) -> Result<Stop> {
        loop {
            if let Progress::Stopped(stop) = self.advance()? {
                return Ok(stop);
            }
        }
    }

    /// Ends the motion, when the tick under way has ended. A search goes back to where it began.
    pub fn pause(&mut self) -> Result<Stop> {
        if !self.plan.as_ref().is_some_and(Plan::is_in_the_past) {
            self.come_to_rest()?;
        }
        match self.plan.take() {
            Some(Plan::Done(stop)) => return Ok(stop),
            Some(Plan::Search(search)) => self.abandon(&search)?,
            _ => {}
        }
        self.stop(Reason::Pause)
    }

    /// Whether there is a motion for [`Debugger::advance`] to go on with.
    pub fn is_running(&self) -> bool {
        self.plan.is_some()
    }

    /// Brings a game that is running forwards to a moment, from which its motion can go on.
    pub(crate) fn come_to_rest(&mut self) -> Result<()> {
        let is_lost = self.plan.as_ref().is_some_and(Plan::is_in_the_past);
        ensure!(!is_lost, "the debugger is going through the run; wait for it, or pause it");
        let (last_tick, mut frames) = (self.runner.player.ticks() + 1, 0);
        while self.runner.is_underway()
            && let Some(Plan::Forward(mut forward)) = self.plan.take()
        {
            frames += 1;
            if frames == PATIENCE {
                let halts = forward.orders.halts.with(Cause::Step);
                let orders = Orders { halts, depth: u32::MAX, ..Orders::default() };
                self.runner.depart(forward.goal, &orders, Audience::User(forward.pace), false)?;
            }
            let stop = self.go_forward(&mut forward, last_tick)?;
            self.plan = Some(stop.map_or(Plan::Forward(forward), Plan::Done));
        }
        Ok(())
    }

    /// The stop at the present moment. A crash or a fault there takes the place of `reason`.
    pub(crate) fn stop(&mut self, reason: Reason) -> Result<Stop> {
        let moment = self.moment();
        if let Some(crash) = self.runner.crash() {
            return Ok(Stop {
                moment,
                reason: Reason::Crash,
                text: crash.to_string(),
                is_news: true,
            });
        }
        let frame = self.frames()?.first().copied();
        let fault = self.runner.link.fault(self.runner.console())?;
        let place = frame.and_then(|frame| self.symbols.place(frame.site));
        let (reason, text) = match (fault, place) {
            (Some(fault), Some(place)) => (Reason::Fault, format!("{place}: {fault}")),
            (Some(fault), None) => (Reason::Fault, fault),
            (None, Some(place)) => (reason, format!("{place} {moment}")),
            (None, None) => (reason, moment.to_string()),
        };
        self.has_met_fault |= reason == Reason::Fault;
        let is_news = matches!(reason, Reason::Change | Reason::Replayed);
        Ok(Stop { moment, reason, text, is_news })
    }

    fn go_to(&mut self, target: Moment) -> Result<()> {
        let history = &self.runner.history;
        let first = history.first();
        ensure!(target >= first, "the run is known from tick {}, when it was reloaded", first.tick);
        self.runner.travel(target.min(history.end()))?;
        self.plan = Some(if self.moment() == target {
            Plan::Done(self.stop(Reason::Step)?)
        } else {
            let (orders, pace) = (Orders::default(), Pace::Hurried);
            Plan::Forward(Forward { target, orders, pace, goal: target })
        });
        Ok(())
    }

    /// Runs one video frame, but no further than the end of `last_tick`.
    fn go_forward(&mut self, plan: &mut Forward, last_tick: u32) -> Result<Option<Stop>> {
        let runner = &mut self.runner;
        if !runner.is_underway() && runner.crash().is_none() {
            let edit = runner.history.next_edit(runner.now());
            plan.goal = edit.map_or(plan.target, |edit| edit.min(plan.target));
            runner.depart(plan.goal, &plan.orders, Audience::User(plan.pace), false)?;
        }
        let causes = match runner.run_frame(plan.goal, last_tick)? {
            Outcome::Running => return Ok(None),
            Outcome::Crashed => return self.stop(Reason::Crash).map(Some),
            Outcome::Stopped(causes) => causes,
        };
        let now = runner.now();
        if runner.history.is_edit(now) {
            runner.restore(now)?;
        }
        let is_met = match causes.has(Cause::Condition).then(|| self.meets_condition()) {
            Some(Err(error)) => {
                let text = format!("the breakpoint's condition failed: {error:#}");
                return Ok(Some(Stop { text, is_news: true, ..self.stop(Reason::Breakpoint)? }));
            }
            is_met => matches!(is_met, Some(Ok(true))),
        };
        let is_step = causes.has(Cause::Step) && plan.orders.halts.has(Cause::Step);
        if is_met || causes.has(Cause::Breakpoint) {
            self.stop(Reason::Breakpoint).map(Some)
        } else if is_step || causes.has(Cause::Fault) || now == plan.target {
            self.stop(Reason::Step).map(Some)
        } else {
            Ok(None)
        }
    }
}
