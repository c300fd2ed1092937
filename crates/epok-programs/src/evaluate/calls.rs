//! Calls of methods, of `Probe` and of the engine's functions.

use std::future::pending;

use super::value::{Location, NOTHING, Value, substring};
use super::{Frame, Life};
use crate::constructs::Construct;
use crate::members::{COUNTER, FIELDS, POSITION, TRACE, Ty};
use crate::tree::{Builtin, Call, Callee, Expr, Kind, Root, Signature};

/// The times in `timeline.toml`, rounded up to whole ticks.
const TICKS_TO_MARKER: u32 = 2;
const TICKS_TO_END: u32 = 3;

impl<'a> Frame<'a> {
    /// Only an async method waits for one that it calls, and not if it merely starts it.
    pub async fn call(&mut self, call: &'a Call, may_wait: bool) -> Value {
        let native = Signature { result: Some(Ty::Int), ..Signature::default() };
        let signature = match call.callee {
            Callee::Method(id) | Callee::Parent(id) => &self.world.unit.methods[id].signature,
            _ => &native,
        };
        let receiver = self.receiver(&call.receiver).await;
        let mut arguments = Vec::new();
        for (index, argument) in call.arguments.iter().enumerate() {
            arguments.push(self.argument(argument, signature.parameters.get(index)).await);
        }
        let waits = may_wait && self.run.is_some() && signature.kind == Kind::Async;
        if waits {
            self.end_if_cancelled().await;
        }
        let result = match self.world.follow(&receiver) {
            Some(actor) => self.invoke(actor, call.callee, arguments, waits).await,
            None => None,
        };
        result.unwrap_or_else(|| signature.result.map_or(NOTHING, Value::zero))
    }

    async fn argument(&mut self, argument: &'a Expr, parameter: Option<&Ty>) -> Location {
        if let (Some(Ty::Span(_)), Expr::Read(place)) = (parameter, argument) {
            self.world.reach(Construct::ArrayByReference);
            let is_copied = match place.root {
                Root::Local(_) => false,
                Root::Result(_) => true,
                Root::Field(_, field) => FIELDS[field].is_constant(),
            };
            let missing = if is_copied { Value::zero(place.ty) } else { Value::Array(Vec::new()) };
            return self.locate(place).await.unwrap_or_else(|| Location::new(missing));
        }
        self.world.reach_if(matches!(parameter, Some(Ty::Array(..))), Construct::ArrayByValue);
        self.world.reach_if(matches!(parameter, Some(Ty::Record(_))), Construct::RecordByValue);
        Location::new(self.value(argument).await)
    }

    /// Gives nothing if the call did not run to its end.
    pub async fn invoke(
        &mut self,
        actor: usize,
        callee: Callee,
        arguments: Vec<Location>,
        waits: bool,
    ) -> Option<Value> {
        let world = self.world.clone();
        let (id, is_virtual) = match callee {
            Callee::Method(id) => (id, true),
            Callee::Parent(id) => (id, false),
            Callee::Relay => (0, true),
            _ => return Some(self.native(actor, callee, arguments.first().map(Location::get))),
        };
        let method = &world.unit.methods[id];
        let overriding = method.overriding.as_ref();
        let overriding = overriding.filter(|_| is_virtual && world.actors[actor].is_child);
        world.reach_if(overriding.is_some() && !arguments.is_empty(), Construct::OverrideParameter);
        world.reach_if(method.signature.kind == Kind::Static, Construct::FunctionWithoutSelf);

        let frame = world.frame(actor, overriding.is_some(), arguments);
        let body = overriding.unwrap_or(&method.body);
        if method.signature.kind != Kind::Async {
            return Some(frame.body(body).await);
        }
        let progress = world.start(frame, id, body);
        if world.is_stopping.get() {
            pending::<()>().await;
        }
        if waits { self.wait_for_callee(progress).await } else { None }
    }

    fn native(&self, actor: usize, callee: Callee, argument: Option<Value>) -> Value {
        let actor = &self.world.actors[actor];
        let (trace, counter) = (&actor.fields[TRACE], &actor.fields[COUNTER]);
        let before = counter.get().number();
        match (callee, argument) {
            (Callee::Note(_), Some(value)) => {
                let words = match &value {
                    Value::Text(text) => text.bytes().map(i64::from).collect(),
                    Value::Vector(axes) => axes.iter().map(Value::number).collect(),
                    scalar => vec![scalar.number()],
                };
                let mixed = words.into_iter().fold(trace.get().number() as u32, |trace, word| {
                    (trace ^ word as u32).wrapping_mul(16_777_619).wrapping_add(before as u32)
                });
                trace.set(Value::Scalar(Ty::UInt, mixed.into()));
            }
            (Callee::Bump, Some(value)) => {
                let x = actor.fields[POSITION].part(0).expect("a vector has components");
                x.set(Value::Scalar(Ty::Fixed, before));
                counter.set(Value::int(before ^ value.number()));
            }
            (Callee::Destroy, _) => actor.life.set(Life::Doomed),
            _ => {}
        }
        counter.get()
    }

    pub async fn builtin(&mut self, builtin: Builtin, exprs: &'a [Expr]) -> Value {
        let world = self.world.clone();
        let eager = if matches!(builtin, Builtin::Assert) { &exprs[..1] } else { exprs };
        let arguments = self.values(eager).await;
        let (text, number) = (|| arguments[0].spelled(), |at: usize| arguments[at].number());
        match builtin {
            Builtin::IsValid => return Value::bool(world.follow(&arguments[0]).is_some()),
            Builtin::Name => {
                let name = |actor| crate::actor_name(world.unit, actor);
                return Value::Text(world.follow(&arguments[0]).map(name).unwrap_or_default());
            }
            Builtin::Sub => {
                let part =
                    substring(&text(), number(1), arguments.get(2).map_or(-1, Value::number));
                return if part == text() { Value::Text(part) } else { self.composed(part) };
            }
            Builtin::Assert if arguments[0].holds() => {}
            Builtin::Assert => {
                self.values(&exprs[1..]).await;
                world.reach(Construct::FailedAssert);
                world.is_stopping.set(true);
                pending::<()>().await;
            }
            Builtin::StoreSet => _ = world.store.borrow_mut().insert(text(), arguments[1].clone()),
            Builtin::StoreGet => return self.stored(&text(), &arguments[1]),
            Builtin::Listen(method) => {
                world.listeners.borrow_mut().push((text(), self.actor, method))
            }
            Builtin::Send => world.send(&text(), number(1)),
            Builtin::EventValue => return Value::int(world.event_value.get()),
            Builtin::Wait => self.sleep((number(0) * 60 + 2048) / 4096).await,
            Builtin::WaitTicks => self.sleep(number(0)).await,
            Builtin::WaitUntil => {
                let mut holds = arguments[0].holds();
                while !holds {
                    self.sleep(1).await;
                    holds = self.value(&exprs[0]).await.holds();
                }
                self.end_if_cancelled().await;
            }
            Builtin::WaitEvent => return self.wait_for_event(text()).await,
            Builtin::Play => world.stop_playback(self.actor),
            Builtin::WaitEnd => return self.wait_for_playback(TICKS_TO_END).await,
            Builtin::WaitMarker => return self.wait_for_playback(TICKS_TO_MARKER).await,
            Builtin::Cancel(method) => world.cancel_runs(self.actor, Some(method)),
            Builtin::IsRunning(method) => return Value::bool(world.is_running(self.actor, method)),
        }
        NOTHING
    }

    fn stored(&self, name: &str, fallback: &Value) -> Value {
        let store = self.world.store.borrow();
        let Some(stored) = store.get(name) else { return fallback.clone() };
        let value = stored.read_as(fallback);
        self.world.reach_if(value != *stored && value != *fallback, Construct::StoredInPart);
        value
    }
}
