//! Calls of methods, the programs' own and those that they have from C++.

use std::future::pending;

use super::value::{Location, NOTHING, Value};
use super::{Frame, Life};
use crate::constructs::Construct;
use crate::members::{COUNTER, FIELDS, POSITION, TRACE, Ty};
use crate::tree::{Call, Callee, Expr, Kind, Root, Signature};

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

    fn native(&self, index: usize, callee: Callee, argument: Option<Value>) -> Value {
        let actor = &self.world.actors[index];
        let (trace, counter) = (&actor.fields[TRACE], &actor.fields[COUNTER]);
        let before = counter.get().number();
        match (callee, argument) {
            (Callee::Note(_), Some(value)) => {
                let words = match &value {
                    text if text.is_text() => text.spelled().bytes().map(i64::from).collect(),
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
            (Callee::SetActive, Some(value)) => {
                actor.is_active.set(value.holds());
                self.world.postpone_held_runs();
            }
            (Callee::SetTicksWhenPaused, Some(value)) => actor.ticks_when_paused.set(value.holds()),
            _ => {}
        }
        counter.get()
    }
}
