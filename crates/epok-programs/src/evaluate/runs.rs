//! The runs of async methods: when each waits, resumes and ends.

use std::collections::BTreeMap;
use std::future::{pending, poll_fn};
use std::rc::Rc;
use std::task::Poll;

use super::value::Value;
use super::{Frame, Task, World, poll};
use crate::constructs::Construct;
use crate::tree::Statement;

/// A restart makes a new one.
pub type RunId = usize;

#[derive(Default)]
pub struct Runs<'a> {
    started: usize,
    waits_begun: usize,
    /// Those that have neither ended nor been cancelled.
    live: BTreeMap<RunId, Run<'a>>,
}

struct Run<'a> {
    actor: usize,
    method: usize,
    is_override: bool,
    caller: Option<RunId>,
    /// What is left to do, while it waits.
    rest: Option<Task<'a, Value>>,
    state: State,
    /// How many waits had begun before its latest.
    turn: usize,
    /// What its wait is to give.
    result: Option<Value>,
}

#[derive(PartialEq)]
enum State {
    /// Or it waits for a callee.
    Running,
    /// The tick `since` does not count.
    Sleeping {
        ticks_left: i64,
        since: u32,
    },
    Waiting(Signal),
    Due,
}

#[derive(PartialEq)]
pub enum Signal {
    Event(String),
    /// Of the playback with this handle.
    Marker(usize),
    End(usize),
    Menu,
    Card,
}

pub enum Progress {
    Finished { result: Value, caller: Option<RunId> },
    Waiting(RunId),
    Cancelled,
}

impl Runs<'_> {
    fn find(&self, is_wanted: impl Fn(&Run) -> bool) -> Option<RunId> {
        self.live.iter().find(|(_, run)| is_wanted(run)).map(|(id, _)| *id)
    }

    fn in_turn(&self, state: &State) -> Vec<RunId> {
        let mut ids =
            Vec::from_iter(self.live.keys().copied().filter(|id| self.live[id].state == *state));
        ids.sort_by_key(|id| self.live[id].turn);
        ids
    }

    /// Ends a run and the call that it waits for. Its caller resumes on the tick after this one.
    fn cancel(&mut self, id: RunId, tick: u32) {
        let caller = self.live.remove(&id).and_then(|run| self.live.get_mut(&run.caller?));
        if let Some(caller) = caller {
            caller.state = State::Sleeping { ticks_left: 1, since: tick };
        }
        if let Some(callee) = self.find(|run| run.caller == Some(id)) {
            self.cancel(callee, tick);
        }
    }
}

impl<'a> World<'a> {
    /// Runs an async method up to its first wait, in place of any earlier run of it.
    pub fn start(&self, mut frame: Frame<'a>, method: usize, body: &'a [Statement]) -> Progress {
        let Frame { actor, is_override, .. } = frame;
        let mut runs = self.runs.borrow_mut();
        let key = (actor, method, is_override);
        if let Some(earlier) = runs.find(|run| (run.actor, run.method, run.is_override) == key) {
            let is_waiting = runs.live[&earlier].rest.is_some();
            self.reach(if is_waiting { Construct::Restart } else { Construct::RestartFromInside });
            runs.cancel(earlier, self.tick.get());
        }
        let id = runs.started;
        runs.started += 1;
        let (caller, rest, state, result) = (None, None, State::Running, None);
        runs.live
            .insert(id, Run { actor, method, is_override, caller, rest, state, turn: 0, result });
        drop(runs);
        frame.run = Some(id);
        self.advance(id, frame.body(body))
    }

    /// Of one method, or of all.
    pub fn cancel_runs(&self, actor: usize, method: Option<usize>) {
        let mut runs = self.runs.borrow_mut();
        let is_meant = |run: &Run| run.actor == actor && method.is_none_or(|id| id == run.method);
        while let Some(id) = runs.find(is_meant) {
            let is_waiting = runs.live[&id].rest.is_some();
            self.reach_if(method.is_some() && is_waiting, Construct::CancelOfWaitingRun);
            runs.cancel(id, self.tick.get());
        }
    }

    pub fn is_running(&self, actor: usize, method: usize) -> bool {
        self.runs.borrow().find(|run| run.actor == actor && run.method == method).is_some()
    }

    pub fn waiting_methods(&self, actor: usize) -> Vec<String> {
        let runs = self.runs.borrow();
        let own = runs.live.values().filter(|run| run.actor == actor);
        let mut names: Vec<_> = own.map(|run| self.unit.methods[run.method].name.clone()).collect();
        names.sort();
        names
    }

    /// Takes this tick off each sleep that it counts for.
    pub fn count_sleep(&self) {
        for run in self.runs.borrow_mut().live.values_mut() {
            let State::Sleeping { ticks_left, since } = &mut run.state else { continue };
            if self.is_held(run.actor) {
                let is_active = self.actors[run.actor].is_active.get();
                self.reach(if is_active { Construct::PausedRun } else { Construct::InactiveRun });
            } else if *since != self.tick.get() {
                *ticks_left -= 1;
            }
            if *ticks_left == 0 {
                run.state = State::Due;
            }
        }
    }

    /// A run that is due while it is held resumes at the start of its owner's next tick.
    pub fn postpone_held_runs(&self) {
        for run in self.runs.borrow_mut().live.values_mut() {
            if run.state == State::Due && self.is_held(run.actor) {
                run.state = State::Sleeping { ticks_left: 1, since: self.tick.get() };
            }
        }
    }

    /// Makes the runs that wait for it due, and gives them.
    pub fn signal(&self, signal: Signal, result: Value) -> Vec<RunId> {
        let waiting = self.runs.borrow().in_turn(&State::Waiting(signal));
        waiting.iter().for_each(|&id| self.wake(id, result.clone()));
        waiting
    }

    /// Those that become due meanwhile are left for the next time.
    pub fn resume_due(&self) {
        let due = self.runs.borrow().in_turn(&State::Due);
        due.into_iter().for_each(|id| self.resume(id));
    }

    pub fn send(self: &Rc<Self>, event: &str, value: i64) {
        let waiting = self.signal(Signal::Event(event.to_owned()), Value::int(value));
        let listeners = self.listeners.borrow().clone();
        for (_, actor, method) in listeners.into_iter().filter(|(name, ..)| name == event) {
            self.event_value.set(value);
            self.call_event(actor, method, &[]);
        }
        waiting.into_iter().for_each(|id| self.resume(id));
    }

    fn wake(&self, id: RunId, result: Value) {
        if let Some(run) = self.runs.borrow_mut().live.get_mut(&id) {
            (run.state, run.result) = (State::Due, Some(result));
        }
        self.postpone_held_runs();
    }

    /// Unless it has been cancelled or held since it became due.
    fn resume(&self, id: RunId) {
        let mut runs = self.runs.borrow_mut();
        let Some(run) = runs.live.get_mut(&id).filter(|run| run.state == State::Due) else {
            return;
        };
        run.state = State::Running;
        let (actor, rest) = (run.actor, run.rest.take().expect("a run that is due has waited"));
        drop(runs);
        let progress = self.deliver(actor, || self.advance(id, rest));
        if let Some(Progress::Finished { result, caller: Some(caller) }) = progress {
            self.wake(caller, result);
            self.resume(caller);
        }
    }

    fn advance(&self, id: RunId, mut rest: Task<'a, Value>) -> Progress {
        let polled = poll(&mut rest);
        let mut runs = self.runs.borrow_mut();
        if self.is_stopping.get() {
            runs.cancel(id, self.tick.get());
        }
        match (runs.live.get_mut(&id), polled) {
            (None, _) => Progress::Cancelled,
            (Some(run), Poll::Pending) => {
                run.rest = Some(rest);
                Progress::Waiting(id)
            }
            (Some(_), Poll::Ready(result)) => Progress::Finished {
                result,
                caller: runs.live.remove(&id).and_then(|run| run.caller),
            },
        }
    }
}

impl Frame<'_> {
    pub async fn sleep(&mut self, ticks: i64) {
        self.suspend(State::Sleeping { ticks_left: ticks.max(1), since: self.world.tick.get() })
            .await;
    }

    pub async fn wait_for(&mut self, signal: Signal) -> Value {
        self.suspend(State::Waiting(signal)).await.expect("a signal has a result")
    }

    /// Gives nothing if the callee is cancelled.
    pub async fn wait_for_callee(&mut self, callee: Progress) -> Option<Value> {
        let id = self.run.expect("only an async method waits");
        if let Progress::Waiting(callee) = callee {
            let mut runs = self.world.runs.borrow_mut();
            if runs.live.contains_key(&id) {
                runs.live.entry(callee).and_modify(|run| run.caller = Some(id));
            } else {
                runs.cancel(callee, self.world.tick.get());
            }
        }
        self.end_if_cancelled().await;
        let state = match callee {
            Progress::Finished { result, .. } => return Some(result),
            Progress::Cancelled => State::Sleeping { ticks_left: 1, since: self.world.tick.get() },
            Progress::Waiting(_) => State::Running,
        };
        let result = self.suspend(state).await;
        let is_cancelled = result.is_none();
        self.world.reach(if is_cancelled {
            Construct::CancelledCallee
        } else {
            Construct::AsyncCall
        });
        result
    }

    /// A run that was cancelled or restarted from inside gets no further than this.
    pub async fn end_if_cancelled(&self) -> RunId {
        let id = self.run.expect("only an async method waits");
        if !self.world.runs.borrow().live.contains_key(&id) {
            pending::<()>().await;
        }
        id
    }

    async fn suspend(&mut self, state: State) -> Option<Value> {
        let id = self.end_if_cancelled().await;
        {
            let runs = &mut *self.world.runs.borrow_mut();
            runs.waits_begun += 1;
            let run = runs.live.get_mut(&id).expect("it has not been cancelled");
            (run.state, run.turn) = (state, runs.waits_begun);
        }
        let mut has_waited = false;
        poll_fn(|_| match std::mem::replace(&mut has_waited, true) {
            true => Poll::Ready(()),
            false => Poll::Pending,
        })
        .await;
        self.waits += 1;
        self.world.runs.borrow_mut().live.get_mut(&id)?.result.take()
    }
}
