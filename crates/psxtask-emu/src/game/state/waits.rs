//! The runs of async methods, read from the properties that the compiler adds for them.

use epok_model::{Class, Location, Name, Run, Saved};
use serde_json::{Map, Value as Json, json};

use super::names::{HashedName, Names};
use super::{Object, Property, State};
use crate::layout::RunStatus;

/// A run of an async method, at the place where it waits.
#[derive(Clone, Debug, PartialEq)]
pub struct Wait {
    /// The method.
    pub method: Name,
    /// The function or method that it waits for.
    pub callee: Name,
    /// Where that call is.
    pub location: Location,
    /// How many of its owner's ticks are left, if it waits for time to pass.
    pub ticks_left: Option<u32>,
    /// The event that it waits for.
    pub event: Option<HashedName>,
    /// The object whose method or playback it waits for.
    pub object: Option<String>,
    /// Its arguments, and the variables that it uses after the wait, as `--dump-state` shows them.
    pub locals: Map<String, Json>,
}

impl Wait {
    pub(super) fn to_json(&self) -> Json {
        let Location { file, line, .. } = &self.location;
        let mut json = json!({
            "method": self.method,
            "for": self.callee,
            "at": format!("{file}:{line}"),
            "ticks_left": self.ticks_left,
            "event": self.event.as_ref().map(HashedName::to_string),
            "object": self.object,
            "locals": self.locals,
        });
        json.as_object_mut().into_iter().for_each(|keys| keys.retain(|_, value| !value.is_null()));
        json
    }
}

impl Object {
    /// A property that the compiler added for a run.
    pub(in crate::game) fn internal(&self, name: &str) -> Option<&Property> {
        self.internals.iter().find(|property| property.name == name)
    }
}

impl State {
    /// The async methods of an object, each with the class that has its body.
    pub(in crate::game) fn runs_of(&self, object: &Object) -> Vec<(&Class, &Run)> {
        let classes = self.description.registry.ancestry(&object.class);
        classes.flat_map(|class| class.runs.iter().map(move |run| (class, run))).collect()
    }

    pub(super) fn waits_of(&self, object: &Object, names: &Names) -> Vec<Wait> {
        let runs = self.runs_of(object).into_iter();
        runs.filter_map(|(_, run)| self.wait_of(object, run, names)).collect()
    }

    fn wait_of(&self, object: &Object, run: &Run, names: &Names) -> Option<Wait> {
        let state = object.internal(&run.state)?;
        let state = self.to_json(&state.ty, &state.value);
        let number = |field: &str| state[field].as_u64().map(|number| number as u32);
        let wait = run.waits.get(number("wait")?.checked_sub(1)? as usize)?;
        let ticks_left = match RunStatus::ALL.get(number("status")? as usize)? {
            RunStatus::Sleeping => Some(number("ticks")?.saturating_sub(self.frame).max(1)),
            RunStatus::Held => number("ticks"),
            RunStatus::Listening | RunStatus::Watching | RunStatus::Calling => None,
            RunStatus::Idle | RunStatus::Running | RunStatus::Resuming => return None,
        };
        let result = wait.result.map(|index| &wait.locals[index]);
        let local = |saved: &Saved| {
            let Property { ty, value, .. } = object.internal(&saved.property)?;
            Some((saved.name.to_string(), self.to_json(ty, value)))
        };
        let is_set = |saved: &&Saved| Some(*saved) != result;
        let hears = wait.callee == "epok.wait_event" && ticks_left.is_none();
        Some(Wait {
            method: run.method.clone(),
            callee: wait.callee.clone(),
            location: wait.location.clone(),
            ticks_left: ticks_left.filter(|_| wait.callee != "epok.wait_until"),
            event: number("signal").filter(|_| hears).map(|signal| names.of(signal)),
            object: state["source"].as_str().map(String::from),
            locals: run
                .arguments
                .iter()
                .chain(&wait.locals)
                .filter(is_set)
                .filter_map(local)
                .collect(),
        })
    }
}
