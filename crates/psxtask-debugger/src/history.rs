//! The checkpoints of a run, within a budget of memory.

use std::ops::RangeInclusive;

use anyhow::Result;
use psxtask_emu::{Checkpoint, Session};

use crate::Moment;

/// Going to a tick runs at most this many, for as long as the budget lasts.
const TICKS_APART: u32 = 60;

/// How a checkpoint stands to its moment.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Exact,
    /// It was taken without stopping the game, and must be run on to the moment.
    Underway,
    /// It holds a change that was made in the debugger, so no run may go past it.
    Edit,
}

pub struct Entry {
    pub moment: Moment,
    pub kind: Kind,
    pub checkpoint: Checkpoint,
    /// The bytes that it does not share with the entry before.
    size: usize,
}

pub struct History {
    /// In order. The first is never dropped.
    entries: Vec<Entry>,
    /// The furthest that the game has come.
    end: Moment,
    /// In bytes. Past it, the entries move further apart.
    pub budget: usize,
}

impl History {
    /// The game must be stopped at `moment`.
    pub fn new(session: &mut Session, moment: Moment, budget: usize) -> Result<History> {
        let mut history = History { entries: Vec::new(), end: moment, budget };
        history.add(session, moment, Kind::Exact).map(|()| history)
    }

    pub fn first(&self) -> Moment {
        self.entries[0].moment
    }

    pub fn end(&self) -> Moment {
        self.end
    }

    pub fn ticks(&self) -> RangeInclusive<u32> {
        self.first().tick..=self.end.ticks_ended()
    }

    pub fn extend_to(&mut self, moment: Moment) {
        self.end = self.end.max(moment);
    }

    /// The entry from which to come to `moment`.
    pub fn latest(&self, moment: Moment) -> &Entry {
        &self.entries[self.count_up_to(moment).saturating_sub(1)]
    }

    /// The moment of the latest entry before this one.
    pub fn before(&self, moment: Moment) -> Option<Moment> {
        self.entries.iter().rev().map(|entry| entry.moment).find(|&earlier| earlier < moment)
    }

    pub fn next_edit(&self, after: Moment) -> Option<Moment> {
        let mut later = self.entries[self.count_up_to(after)..].iter();
        later.find(|entry| entry.kind == Kind::Edit).map(|entry| entry.moment)
    }

    pub fn is_edit(&self, moment: Moment) -> bool {
        let entry = self.latest(moment);
        entry.moment == moment && entry.kind == Kind::Edit
    }

    /// Whether the game has gone far enough without a checkpoint.
    pub fn is_due(&self, moment: Moment) -> bool {
        moment.tick >= self.latest(moment).moment.tick + TICKS_APART
    }

    /// Saves the game, in place of any entry of the same moment.
    pub fn add(&mut self, session: &mut Session, moment: Moment, kind: Kind) -> Result<()> {
        let earlier = self.entries[..self.count_up_to(moment)].last();
        let checkpoint = session.checkpoint(earlier.map(|entry| &entry.checkpoint))?;
        self.entries.retain(|entry| entry.moment != moment);
        let index = self.count_up_to(moment);
        self.entries.insert(index, Entry { moment, kind, checkpoint, size: 0 });
        self.measure(index);
        self.measure(index + 1);
        while self.entries.iter().map(|entry| entry.size).sum::<usize>() > self.budget
            && let Some(index) = self.least_needed()
        {
            self.entries.remove(index);
            self.measure(index);
        }
        Ok(())
    }

    pub fn forget_after(&mut self, moment: Moment) {
        self.entries.truncate(self.count_up_to(moment).max(1));
        self.end = self.end.min(moment);
    }

    fn count_up_to(&self, moment: Moment) -> usize {
        self.entries.partition_point(|entry| entry.moment <= moment)
    }

    fn measure(&mut self, index: usize) {
        let (earlier, rest) = self.entries.split_at_mut(index);
        if let Some(entry) = rest.first_mut() {
            entry.size = entry.checkpoint.size_beside(earlier.last().map(|it| &it.checkpoint));
        }
    }

    /// The earliest of the entries whose loss would leave the shortest gap.
    fn least_needed(&self) -> Option<usize> {
        let spare = (1..self.entries.len() - 1).filter(|&at| self.entries[at].kind != Kind::Edit);
        spare.min_by_key(|&at| self.entries[at + 1].moment.tick - self.entries[at - 1].moment.tick)
    }
}
