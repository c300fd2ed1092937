//! What the engine's services hold for each object, beside its properties.

use std::collections::HashMap;
use std::mem::offset_of;

use anyhow::Result;
use serde_json::{Map, Value as Json, json};

use super::names::{HashedName, Names};
use super::{Memory, Object, Wait};
use crate::Program;
use crate::layout::{self, CALLBACK_CAPACITY, field};

/// An object's part of the timers, the events and the runs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Services {
    /// In the order in which they were first set.
    pub timers: Vec<Timer>,
    /// In the order in which they began to listen.
    pub listeners: Vec<Listener>,
    /// In the order of their methods.
    pub waits: Vec<Wait>,
}

/// A method that will be called later.
#[derive(Clone, Debug, PartialEq)]
pub struct Timer {
    /// The method.
    pub method: HashedName,
    /// How many of its owner's ticks are left, the one that calls it included.
    pub ticks_left: u32,
    /// The ticks between its calls, if it repeats.
    pub every: Option<u32>,
}

/// A method that an event calls.
#[derive(Clone, Debug, PartialEq)]
pub struct Listener {
    /// The event.
    pub event: HashedName,
    /// The method.
    pub method: HashedName,
}

impl Services {
    /// The keys that a dump adds to an object. Those with nothing to show are left out.
    pub(super) fn to_json(&self) -> Map<String, Json> {
        let timer = |Timer { method, ticks_left, every }: &Timer| json!({"method": method.to_string(), "ticks_left": ticks_left, "every": every});
        let listener = |Listener { event, method }: &Listener| json!({"event": event.to_string(), "method": method.to_string()});
        let all = [
            ("timers", self.timers.iter().map(timer).collect()),
            ("listeners", self.listeners.iter().map(listener).collect()),
            ("waits", self.waits.iter().map(Wait::to_json).collect()),
        ];
        let shown = all.into_iter().filter(|(_, value)| *value != json!([]));
        shown.map(|(key, value)| (key.to_owned(), value)).collect()
    }
}

/// Fills in the objects' services. A feature that the game has not linked holds nothing.
pub(super) fn read<'a>(
    memory: &Memory,
    program: &Program,
    names: &Names,
    objects: impl Iterator<Item = &'a mut Object>,
) -> Result<()> {
    let mut objects: HashMap<u32, &mut Object> = objects.map(|it| (it.handle, it)).collect();
    let entries = |symbol, size| -> Result<Vec<u32>> {
        let Ok(table) = program.symbol(symbol) else { return Ok(Vec::new()) };
        let count = memory.word(field!(table.start, layout::TimerList, count))? as usize;
        let first = field!(table.start, layout::TimerList, entries);
        Ok((first..).step_by(size).take(count.min(CALLBACK_CAPACITY)).collect())
    };
    let owner = |callback: u32| memory.word(field!(callback, layout::Callback, owner));
    let method = |callback: u32| {
        let id = field!(callback, layout::Callback, method) + offset_of!(layout::Method, id) as u32;
        memory.word(id).map(|id| names.of(id))
    };
    for entry in entries("epok_timers", size_of::<layout::Timer>())? {
        let Some(object) = objects.get_mut(&owner(entry)?) else { continue };
        object.services.timers.push(Timer {
            method: method(entry)?,
            ticks_left: memory.word(field!(entry, layout::Timer, ticks_left))?,
            every: Some(memory.word(field!(entry, layout::Timer, period))?).filter(|&it| it != 0),
        });
    }
    for entry in entries("epok_listeners", size_of::<layout::Callback>())? {
        let Some(object) = objects.get_mut(&owner(entry)?) else { continue };
        let event = names.of(memory.word(field!(entry, layout::Callback, event))?);
        object.services.listeners.push(Listener { event, method: method(entry)? });
    }
    Ok(())
}
