//! Places in a run.

use std::cmp::Ordering;
use std::fmt;

use serde::Serialize;

/// A place at which a game can stop. Earlier ones are less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Moment {
    /// The first scene's `begin_play` is tick 0.
    pub tick: u32,
    /// The number of a line among those that the tick runs, from 1, or `None` once it has ended.
    pub step: Option<u32>,
}

impl Moment {
    /// Before the first scene opens.
    pub const START: Moment = Moment::at(0, 0);

    /// The end of a tick.
    pub const fn after(tick: u32) -> Moment {
        Moment { tick, step: None }
    }

    /// As the console numbers it.
    pub(crate) const fn at(tick: u32, step: u32) -> Moment {
        Moment { tick, step: if step == u32::MAX { None } else { Some(step) } }
    }

    /// The latest moment by which every earlier step has been taken, but not this one.
    pub(crate) fn before_step(self) -> Moment {
        match self.step {
            None => self,
            Some(step @ 2..) => Moment::at(self.tick, step - 1),
            Some(_) => self.start_of_tick(),
        }
    }

    /// The end of the tick before.
    pub(crate) fn start_of_tick(self) -> Moment {
        self.tick.checked_sub(1).map_or(Moment::START, Moment::after)
    }

    /// The last tick that has ended, or else 0.
    pub(crate) fn ticks_ended(self) -> u32 {
        self.tick.saturating_sub(self.step.is_some().into())
    }
}

impl Ord for Moment {
    fn cmp(&self, other: &Moment) -> Ordering {
        let key = |moment: &Moment| (moment.tick, moment.step.unwrap_or(u32::MAX));
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Moment {
    fn partial_cmp(&self, other: &Moment) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.step {
            _ if *self == Moment::START => formatter.write_str("before the first scene"),
            Some(_) => write!(formatter, "on tick {}", self.tick),
            None => write!(formatter, "after tick {}", self.tick),
        }
    }
}
