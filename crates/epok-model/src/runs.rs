//! The runs of async methods: where each can wait, and the properties that hold its state.

use serde::{Deserialize, Serialize};

use crate::{Field, Location, Name, Provider, Record, Type, engine};

/// An async method's body, of which each object has one run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub method: Name,
    /// The property that holds its [`Run::state_record`].
    pub state: Name,
    /// What it was called with. A method that never waits keeps none.
    pub arguments: Vec<Saved>,
    /// The state's `wait` counts these from 1.
    pub waits: Vec<Wait>,
}

/// One place at which a run can wait.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wait {
    /// The function or method that it waits for, as scripts name it.
    pub callee: Name,
    /// The call with its arguments, which tells it from others of the same callee.
    pub call: String,
    pub location: Location,
    /// The locals that are used after it.
    pub locals: Vec<Saved>,
    /// Which of those receives the call's result.
    pub result: Option<usize>,
}

/// A variable, and the property that holds it while its run waits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Saved {
    pub name: Name,
    pub property: Name,
    pub ty: Type,
}

impl Run {
    /// The wait at which to go on after an edit, for a run that was at `wait` of `old`.
    ///
    /// That is the same call or, where its arguments or its repeats were edited, the one in its
    /// place among as many calls of the same function. It must need no variable that was not kept.
    pub fn successor(&self, old: &Run, wait: u32) -> Option<u32> {
        let before = old.waits.get((wait as usize).checked_sub(1)?)?;
        let in_same_place = |is_alike: &dyn Fn(&Wait) -> bool,
                             has_room: fn(usize, usize) -> bool| {
            let [then, now] = [old, self].map(|run| {
                let numbered = (1..).zip(&run.waits);
                numbered.filter(|(_, other)| is_alike(other)).collect::<Vec<(u32, _)>>()
            });
            let place = then.iter().position(|(number, _)| *number == wait)?;
            now.get(place).copied().filter(|_| has_room(then.len(), now.len()))
        };
        let is_same = |other: &Wait| other.call == before.call;
        let is_edited = |other: &Wait| other.callee == before.callee;
        let (number, now) = in_same_place(&is_same, |then, now| then == now)
            .or_else(|| in_same_place(&is_edited, |then, now| then == now))
            .or_else(|| in_same_place(&is_same, |then, now| then < now))?;
        let result = |wait: &Wait| wait.result.map(|index| wait.locals[index].clone());
        let is_kept = now.locals.iter().all(|local| before.locals.contains(local))
            && self.arguments.iter().all(|argument| old.arguments.contains(argument))
            && result(now).is_none_or(|now| Some(now) == result(before));
        is_kept.then_some(number)
    }

    /// `epok::runs::State`. A `status` of 0 means that there is no run.
    pub fn state_record() -> Record {
        let field = |name: &str| Field {
            name: name.into(),
            ty: if name == "source" { Type::Ref(engine::OBJECT.into()) } else { Type::UInt32 },
            default: None,
            doc: String::new(),
        };
        Record {
            name: engine::RUN_STATE.into(),
            provider: Provider::Engine,
            header: "epok/script/runs.hpp".into(),
            fields: ["status", "wait", "ticks", "source", "signal", "marker"].map(field).into(),
            location: Location::default(),
            doc: String::new(),
        }
    }
}
