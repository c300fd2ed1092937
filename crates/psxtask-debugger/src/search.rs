//! The motions that go backwards.
//!
//! The game is run again from the latest checkpoint, and notes the last step that is of interest.
//! If there was none, it is run from the checkpoint before, and so on.

use anyhow::{Result, bail, ensure};
use psxtask_emu::debug::{Cause, Causes, Orders, SCRATCH_SIZE, Watch};

use crate::motion::Plan;
use crate::runner::{Audience, Outcome};
use crate::{Debugger, Moment, Motion, Reason, Stop};

pub struct Search {
    /// Where the user was, or just before a crash.
    origin: Moment,
    /// What comes after this has been searched.
    limit: Moment,
    orders: Orders,
    reason: Reason,
    change: Option<Change>,
}

/// The value whose last change is sought.
struct Change {
    watch: Watch,
    bytes: Vec<u8>,
    /// Such as `hero.score became 3`.
    statement: String,
}

impl Debugger {
    pub(crate) fn plan_search(&mut self, motion: Motion) -> Result<Plan> {
        let (now, first) = (self.moment(), self.runner.history.first());
        let frame = self.frames()?.first().copied();
        let depth = frame.map_or(1, |frame| frame.depth);
        // In a method that waits, the line before may have run many ticks ago.
        let is_in_run = frame.and_then(|it| self.symbols.place(it.site)).is_some_and(|place| {
            let mut sites = place.class.sites.iter();
            place.index > place.method.site + 1
                && sites.any(|site| site.method == place.site.method && site.waits)
        });
        let stops = Orders {
            halts: Causes::of(&[Cause::Condition]),
            notes: Causes::of(&[Cause::Breakpoint, Cause::Fault]),
            ..Orders::default()
        };
        let limit = now.before_step();
        let origin = if self.runner.crash().is_some() { limit } else { now };
        let search = Search { origin, limit, orders: stops, reason: Reason::Step, change: None };
        let step =
            |depth, within| Orders { notes: stops.notes.with(Cause::Step), depth, within, ..stops };
        Ok(Plan::Search(Box::new(match motion {
            Motion::StepBack if is_in_run => Search { orders: step(u32::MAX, frame), ..search },
            Motion::StepBack => Search { orders: step(depth, None), ..search },
            Motion::StepBackInto => Search { orders: step(u32::MAX, None), ..search },
            Motion::StepBackOut if depth > 1 => Search { orders: step(depth - 1, None), ..search },
            Motion::StepBackOut => {
                self.runner.travel(now.start_of_tick().max(first))?;
                return self.stop(Reason::Step).map(Plan::Done);
            }
            Motion::LastChange { object, path } => {
                let change = self.change_of(&object, &path)?;
                let orders = Orders { watch: Some(change.watch), ..Orders::default() };
                Search {
                    origin,
                    limit: origin,
                    orders,
                    reason: Reason::Change,
                    change: Some(change),
                }
            }
            _ if self.breakpoints.is_empty() && !self.has_met_fault => {
                Search { limit: first, ..search }
            }
            _ => Search { reason: Reason::Breakpoint, ..search },
        })))
    }

    /// Goes through the stretch from one checkpoint.
    pub(crate) fn search(&mut self, search: &mut Search) -> Result<Option<Stop>> {
        let Some(from) = self.runner.history.before(search.limit) else {
            return self.give_up(search).map(Some);
        };
        let found = self.scan(from, search.limit, &search.orders)?;
        if let Some(Change { watch, bytes, statement }) = &search.change
            && self.console().read(watch.address, bytes.len())? != *bytes
        {
            self.runner.travel(search.limit)?;
            let stop = self.stop(Reason::Change)?;
            let text = format!("{statement} in the debugger, on tick {}", search.limit.tick);
            return Ok(Some(Stop { text, ..stop }));
        }
        if self.runner.history.is_edit(search.limit) {
            self.runner.restore(search.limit)?;
        }
        let Some(found) = found else {
            search.limit = from;
            return Ok(None);
        };
        self.runner.travel(found)?;
        let mut stop = self.stop(search.reason)?;
        if let Some(Change { statement, .. }) = &search.change {
            stop.text = match found.step {
                Some(_) => format!("{statement} at {}", stop.text),
                None => format!("{statement} on tick {}, outside any script", found.tick),
            };
        }
        Ok(Some(stop))
    }

    pub(crate) fn abandon(&mut self, search: &Search) -> Result<()> {
        self.runner.travel(search.origin)
    }

    fn give_up(&mut self, search: &Search) -> Result<Stop> {
        let first = self.runner.history.first();
        let Some(Change { statement, .. }) = &search.change else {
            self.runner.travel(first)?;
            return self.stop(Reason::Start);
        };
        self.abandon(search)?;
        let text = format!("{statement} on tick {} or before, outside any script", first.tick);
        Ok(Stop { text, ..self.stop(Reason::Change)? })
    }

    /// The last step after `from`, and up to `limit`, that the orders are after.
    fn scan(&mut self, from: Moment, limit: Moment, orders: &Orders) -> Result<Option<Moment>> {
        self.runner.restore(from)?;
        let (mut met, mut goes_on) = (None, false);
        while self.moment() != limit {
            self.runner.depart(limit, orders, Audience::Nobody, goes_on)?;
            goes_on = true;
            let causes = loop {
                match self.runner.run_frame(limit, u32::MAX)? {
                    Outcome::Running => {}
                    Outcome::Stopped(causes) => break causes,
                    Outcome::Crashed => bail!("{}", self.stop(Reason::Crash)?.text),
                }
            };
            // Going forwards, a condition that fails stops the game too.
            if causes.has(Cause::Condition) && self.meets_condition().unwrap_or(true) {
                met = Some(self.moment());
            }
        }
        let noted = self.runner.link.report(self.runner.console())?.found;
        Ok(met.max(noted.map(|(tick, step)| Moment::at(tick, step))))
    }

    fn change_of(&mut self, object: &str, path: &str) -> Result<Change> {
        let state = self.shared_state()?;
        let ((ty, address), owner) = (state.place_of(object, path)?, state.object(object)?);
        let size = self.symbols.registry().size_of(&ty);
        ensure!(
            size <= SCRATCH_SIZE,
            "`{path}` has over {SCRATCH_SIZE} bytes; ask about a part of it"
        );
        let bytes = self.console().read(address, size)?;
        let statement = format!("{object}.{path} became {}", self.spell(&state, &ty, &bytes));
        let watch =
            Watch { object: owner.address(), handle: owner.handle(), address, size: size as u32 };
        Ok(Change { watch, bytes, statement })
    }
}
