//! Timers, each of which calls a method once.

use std::rc::Rc;

use super::World;
use crate::constructs::Construct;

#[derive(Clone, Copy)]
pub struct Timer {
    pub actor: usize,
    pub method: usize,
    pub ticks_left: i64,
    /// The tick in which it was set, which does not count.
    pub since: u32,
}

impl World<'_> {
    /// In place of any that the actor has for that method.
    pub fn set_timer(&self, timer: Timer) {
        let mut timers = self.timers.borrow_mut();
        match timers.iter_mut().find(|it| (it.actor, it.method) == (timer.actor, timer.method)) {
            Some(earlier) => *earlier = timer,
            None => timers.push(timer),
        }
    }

    /// The methods that timers call neither set timers nor hold actors.
    pub fn fire_timers(self: &Rc<Self>) {
        let is_due = |timer: &mut Timer| {
            timer.ticks_left -=
                i64::from(!self.is_held(timer.actor) && timer.since != self.tick.get());
            timer.ticks_left == 0
        };
        let due: Vec<_> = self.timers.borrow_mut().extract_if(.., is_due).collect();
        for timer in due {
            self.reach(Construct::TimerStartsRun);
            self.call_event(timer.actor, timer.method, &[]);
        }
    }
}
