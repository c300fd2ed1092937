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
    tick: i64,
    started: usize,
    /// Those that have neither ended nor been cancelled.
    live: BTreeMap<RunId, Run<'a>>,
    /// With the ticks and the events that they wait for, in the order in which they began to.
    sleeping: Vec<(i64, RunId)>,
    listening: Vec<(String, RunId)>,
    /// For each actor, the run that waits on its timeline, and for how many more ticks.
    watching: BTreeMap<usize, (RunId, u32)>,
    /// Those to resume when a tick next ends or begins, with whether what they waited for came.
    signalled: Vec<(RunId, bool)>,
    /// The result of the wait of the run that is being resumed.
    result: Option<Value>,
}

struct Run<'a> {
    actor: usize,
    method: usize,
    is_override: bool,
    caller: Option<RunId>,
    /// What is left to do, while it waits.
    rest: Option<Task<'a, Value>>,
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

    fn sleep(&mut self, id: RunId, ticks: i64) {
        self.sleeping.push((self.tick + ticks.max(1), id));
    }

    /// Ends a run and the call that it waits for. Its caller resumes on the next tick.
    fn cancel(&mut self, id: RunId) {
        if let Some(caller) = self.live.remove(&id).and_then(|run| run.caller) {
            self.sleep(caller, 1);
        }
        if let Some(callee) = self.find(|run| run.caller == Some(id)) {
            self.cancel(callee);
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
            runs.cancel(earlier);
        }
        let id = runs.started;
        runs.started += 1;
        runs.live.insert(id, Run { actor, method, is_override, caller: None, rest: None });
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
            runs.cancel(id);
        }
    }

    pub fn is_running(&self, actor: usize, method: usize) -> bool {
        self.runs.borrow().find(|run| run.actor == actor && run.method == method).is_some()
    }

    /// Begins a tick.
    pub fn wake_sleepers(&self) {
        let mut runs = self.runs.borrow_mut();
        runs.tick += 1;
        let tick = runs.tick;
        let due: Vec<_> = runs.sleeping.extract_if(.., |(due, _)| *due == tick).collect();
        let stopped = std::mem::take(&mut runs.signalled);
        drop(runs);
        due.into_iter().for_each(|(_, id)| self.resume(id, None));
        self.resume_signalled(stopped);
    }

    pub fn stop_playback(&self, actor: usize) {
        let mut runs = self.runs.borrow_mut();
        let Some((id, _)) = runs.watching.remove(&actor) else { return };
        self.reach_if(runs.live.contains_key(&id), Construct::StoppedPlayback);
        runs.signalled.push((id, false));
    }

    /// Ends a tick.
    pub fn advance_timelines(&self) {
        let mut runs = self.runs.borrow_mut();
        let mut due = std::mem::take(&mut runs.signalled);
        runs.watching.retain(|_, (id, ticks)| {
            *ticks -= 1;
            due.extend((*ticks == 0).then_some((*id, true)));
            *ticks != 0
        });
        drop(runs);
        self.resume_signalled(due);
    }

    fn resume_signalled(&self, due: Vec<(RunId, bool)>) {
        due.into_iter().for_each(|(id, has_come)| self.resume(id, Some(Value::bool(has_come))));
    }

    pub fn send(self: &Rc<Self>, event: &str, value: i64) {
        let waiting: Vec<_> =
            self.runs.borrow_mut().listening.extract_if(.., |(name, _)| name == event).collect();
        let listeners = self.listeners.borrow().clone();
        for (_, actor, method) in listeners.into_iter().filter(|(name, ..)| name == event) {
            self.event_value.set(value);
            self.call_event(actor, method, &[]);
        }
        waiting.into_iter().for_each(|(_, id)| self.resume(id, Some(Value::int(value))));
    }

    fn resume(&self, id: RunId, result: Option<Value>) {
        let Some(actor) = self.runs.borrow().live.get(&id).map(|run| run.actor) else { return };
        let progress = self.deliver(actor, || {
            let mut runs = self.runs.borrow_mut();
            runs.result = result;
            let rest = runs.live.get_mut(&id).and_then(|run| run.rest.take());
            drop(runs);
            self.advance(id, rest.expect("only a run that waits is resumed"))
        });
        if let Some(Progress::Finished { result, caller: Some(caller) }) = progress {
            self.resume(caller, Some(result));
        }
    }

    fn advance(&self, id: RunId, mut rest: Task<'a, Value>) -> Progress {
        let polled = poll(&mut rest);
        let mut runs = self.runs.borrow_mut();
        if self.is_stopping.get() {
            runs.cancel(id);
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
        let id = self.end_if_cancelled().await;
        self.world.runs.borrow_mut().sleep(id, ticks);
        self.suspend().await;
    }

    pub async fn wait_for_event(&mut self, event: String) -> Value {
        let id = self.end_if_cancelled().await;
        self.world.runs.borrow_mut().listening.push((event, id));
        self.suspend().await.expect("an event has a value")
    }

    pub async fn wait_for_playback(&mut self, ticks: u32) -> Value {
        let id = self.end_if_cancelled().await;
        self.world.runs.borrow_mut().watching.insert(self.actor, (id, ticks));
        self.suspend().await.expect("a playback ends or is stopped")
    }

    /// Gives nothing if the callee is cancelled.
    pub async fn wait_for_callee(&mut self, callee: Progress) -> Option<Value> {
        let id = self.run.expect("only an async method waits");
        if let Progress::Waiting(callee) = callee {
            let mut runs = self.world.runs.borrow_mut();
            if runs.live.contains_key(&id) {
                runs.live.entry(callee).and_modify(|run| run.caller = Some(id));
            } else {
                runs.cancel(callee);
            }
        }
        self.end_if_cancelled().await;
        match callee {
            Progress::Finished { result, .. } => return Some(result),
            Progress::Cancelled => self.world.runs.borrow_mut().sleep(id, 1),
            Progress::Waiting(_) => {}
        }
        let result = self.suspend().await;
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

    async fn suspend(&mut self) -> Option<Value> {
        let mut has_waited = false;
        poll_fn(|_| match std::mem::replace(&mut has_waited, true) {
            true => Poll::Ready(()),
            false => Poll::Pending,
        })
        .await;
        self.waits += 1;
        self.world.runs.borrow_mut().result.take()
    }
}
