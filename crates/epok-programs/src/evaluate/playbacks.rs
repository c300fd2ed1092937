//! What a run can wait for the end of: timelines, clips, effects, sounds, tweens and fades.

use super::runs::Signal;
use super::value::{Location, Value};
use super::{Frame, Life, World};
use crate::constructs::Construct;
use crate::game::SAMPLES;
use crate::members::Ty;
use crate::tree::Playback;

/// The times in the assets, rounded up to whole ticks.
const TICKS_TO_MARKER: i64 = 2;
const TICKS_TO_END: i64 = 3;
const PARTICLE_TICKS: i64 = 3;

#[derive(Default)]
pub struct Playbacks {
    /// A handle is an index here.
    started: Vec<Playing>,
    fade_amount: i64,
}

struct Playing {
    kind: Playback,
    actor: usize,
    elapsed: i64,
    duration: i64,
    /// Whether it reached its end, once it is over.
    result: Option<bool>,
    /// The numbers that it tweens, each with its first and last value.
    moves: Vec<(Location, i64, i64)>,
    /// The amount that it fades to.
    amount: i64,
    ticks_when_paused: bool,
}

/// Times are rounded to whole ticks.
pub fn ticks_of(seconds: &Value) -> i64 {
    (seconds.number() * 60 + 2048).div_euclid(4096)
}

impl Playback {
    fn limit(self) -> usize {
        match self {
            Playback::Sound => 24,
            Playback::Effect | Playback::Tween(..) => 64,
            _ => usize::MAX,
        }
    }

    fn shares_limit(self, other: Playback) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }

    fn replaces(self, earlier: Playback, is_same_actor: bool) -> bool {
        match (self, earlier) {
            (Playback::Effect, _) => false,
            (Playback::Fade, Playback::Fade) => true,
            (Playback::Tween(a, first), Playback::Tween(b, second)) => {
                is_same_actor && a == b && (first.is_none() || second.is_none() || first == second)
            }
            _ => is_same_actor && self == earlier,
        }
    }
}

impl World<'_> {
    /// Gives a handle, which is negative if nothing plays.
    pub fn play(&self, kind: Playback, caller: usize, arguments: &[Value]) -> i64 {
        let actor = match kind {
            Playback::Tween(..) => self.follow(&arguments[0]),
            _ => Some(caller),
        };
        let Some(actor) = actor else { return -1 };
        let playing = self.prepare(kind, caller, actor, arguments);
        for handle in self.unfinished(|it| kind.replaces(it.kind, it.actor == actor)) {
            self.end(handle, false);
        }
        if self.unfinished(|it| kind.shares_limit(it.kind)).len() == kind.limit() {
            playing.moves.iter().for_each(|(place, _, last)| place.set_number(*last));
            return -1;
        }
        let mut playbacks = self.playbacks.borrow_mut();
        let (handle, is_instant) = (playbacks.started.len(), playing.duration <= 0);
        if is_instant {
            playbacks.fade_amount = playing.amount;
        }
        playbacks.started.push(Playing { result: is_instant.then_some(true), ..playing });
        handle as i64
    }

    pub fn fade_amount(&self) -> Value {
        Value::Scalar(Ty::Fixed, self.playbacks.borrow().fade_amount)
    }

    /// A fade advances before a tick's scripts, and everything else after them.
    pub fn advance_playbacks(&self, is_before_scripts: bool) {
        for handle in self.unfinished(|it| (it.kind == Playback::Fade) == is_before_scripts) {
            let mut playbacks = self.playbacks.borrow_mut();
            let Playbacks { started, fade_amount } = &mut *playbacks;
            let playing = &mut started[handle];
            let is_gone = self.actors[playing.actor].life.get() == Life::Gone;
            if is_gone && matches!(playing.kind, Playback::Tween(..)) {
                drop(playbacks);
                self.end(handle, false);
                continue;
            }
            if self.is_playback_held(playing) {
                self.reach(Construct::HeldPlayback);
                continue;
            }
            if playing.kind == Playback::Fade {
                *fade_amount +=
                    (playing.amount - *fade_amount) / (playing.duration - playing.elapsed);
            }
            playing.elapsed += 1;
            let done = playing.elapsed * 4096 / playing.duration;
            for (place, first, last) in &playing.moves {
                place.set_number(first + (last - first) * done / 4096);
            }
            let (elapsed, duration) = (playing.elapsed, playing.duration);
            drop(playbacks);
            if elapsed == TICKS_TO_MARKER {
                self.signal(Signal::Marker(handle), Value::bool(true));
            }
            if elapsed == duration {
                self.end(handle, true);
            }
        }
    }

    /// Of an actor that has been destroyed. Its sounds and effects play on, and its tweens stop when they next advance.
    pub fn abandon_playbacks(&self, actor: usize) {
        let needs_actor = |kind| matches!(kind, Playback::Timeline | Playback::Clip);
        for handle in self.unfinished(|it| it.actor == actor && needs_actor(it.kind)) {
            self.end(handle, false);
        }
    }

    fn prepare(&self, kind: Playback, caller: usize, actor: usize, arguments: &[Value]) -> Playing {
        let (duration, moves) = match (kind, arguments) {
            (Playback::Tween(field, axis), [_, _, to, seconds]) => {
                let whole = self.actors[actor].fields[field].clone();
                let parts = match (axis, to.parts()) {
                    (None, []) => vec![(Some(whole), to)],
                    (None, parts) => (0..).map(|axis| whole.part(axis)).zip(parts).collect(),
                    (Some(axis), _) => vec![(whole.part(axis as i64), to)],
                };
                let moves = parts.into_iter().filter_map(|(place, to)| {
                    place.map(|place| (place.clone(), place.get().number(), to.number()))
                });
                (ticks_of(seconds).max(1), moves.collect())
            }
            (Playback::Fade, [_, seconds]) => (ticks_of(seconds), Vec::new()),
            (Playback::Sound, _) => (i64::from(SAMPLES.div_ceil(44_100 / 60)) + 1, Vec::new()),
            (Playback::Effect, _) => (1 + PARTICLE_TICKS, Vec::new()),
            _ => (TICKS_TO_END, Vec::new()),
        };
        let ticks_when_paused =
            matches!(kind, Playback::Tween(..)) && self.actors[caller].ticks_when_paused.get();
        let amount = if kind == Playback::Fade { arguments[0].number().clamp(0, 4096) } else { 0 };
        Playing {
            kind,
            actor,
            elapsed: 0,
            duration,
            result: None,
            moves,
            amount,
            ticks_when_paused,
        }
    }

    fn is_playback_held(&self, playing: &Playing) -> bool {
        match playing.kind {
            Playback::Sound | Playback::Fade => false,
            Playback::Effect => self.is_paused.get(),
            _ if playing.ticks_when_paused => !self.actors[playing.actor].is_active.get(),
            _ => self.is_held(playing.actor),
        }
    }

    fn unfinished(&self, is_wanted: impl Fn(&Playing) -> bool) -> Vec<usize> {
        let started = &self.playbacks.borrow().started;
        (0..started.len())
            .filter(|&at| started[at].result.is_none() && is_wanted(&started[at]))
            .collect()
    }

    fn end(&self, handle: usize, has_finished: bool) {
        self.playbacks.borrow_mut().started[handle].result = Some(has_finished);
        self.signal(Signal::Marker(handle), Value::bool(false));
        self.signal(Signal::End(handle), Value::bool(has_finished));
    }
}

impl Frame<'_> {
    pub async fn wait_for_playback(&mut self, handle: i64, signal: fn(usize) -> Signal) -> Value {
        self.end_if_cancelled().await;
        let Ok(handle) = usize::try_from(handle) else { return Value::bool(false) };
        let (kind, result) = {
            let playing = &self.world.playbacks.borrow().started[handle];
            (playing.kind, playing.result)
        };
        if let Some(has_finished) = result {
            self.world.reach(Construct::EndedPlayback);
            return Value::bool(has_finished);
        }
        let result = self.wait_for(signal(handle)).await;
        self.world.reach(match kind {
            _ if !result.holds() => Construct::StoppedPlayback,
            Playback::Timeline => Construct::Timeline,
            Playback::Clip => Construct::Clip,
            Playback::Effect => Construct::Effect,
            Playback::Sound => Construct::Sound,
            Playback::Tween(..) => Construct::Tween,
            Playback::Fade => Construct::Fade,
        });
        result
    }
}
