//! The store, and the memory card that it is saved on.

use std::collections::BTreeMap;

use super::runs::Signal;
use super::value::Value;
use super::{Frame, World};
use crate::constructs::Construct;

/// For up to 1 KiB of values, which the generator keeps to.
const CARD_TICKS: u32 = 60;

pub type Values = BTreeMap<String, Value>;

#[derive(Default)]
pub struct Store {
    pub values: Values,
    slots: BTreeMap<i64, Values>,
    operation: Option<Operation>,
    /// A variant of `epok.StoreStatus`, once there has been an operation.
    status: Option<&'static str>,
}

struct Operation {
    slot: i64,
    /// What a save writes.
    values: Option<Values>,
    ticks_left: u32,
}

impl Store {
    /// Gives whether the operation starts.
    pub fn begin(&mut self, slot: i64, is_save: bool) -> bool {
        let starts = self.operation.is_none() && (1..=15).contains(&slot);
        if starts {
            let values = is_save.then(|| self.values.clone());
            self.operation = Some(Operation { slot, values, ticks_left: CARD_TICKS });
            self.status = Some("Busy");
        }
        starts
    }

    /// The programs only ever join a status to a text, so this is its name.
    pub fn status(&self) -> Value {
        Value::Text(self.status.unwrap_or("Idle").to_owned())
    }
}

impl World<'_> {
    pub fn stored(&self, name: &str, fallback: &Value) -> Value {
        let store = self.store.borrow();
        let Some(stored) = store.values.get(name) else { return fallback.clone() };
        let value = stored.read_as(fallback);
        self.reach_if(value.as_stored() != *stored && value != *fallback, Construct::StoredInPart);
        value
    }

    pub fn advance_card(&self) {
        let store = &mut *self.store.borrow_mut();
        let finished = store.operation.take_if(|operation| {
            operation.ticks_left -= 1;
            operation.ticks_left == 0
        });
        let Some(Operation { slot, values, .. }) = finished else { return };
        store.status = Some("Done");
        if let Some(values) = values {
            store.slots.insert(slot, values);
        } else if let Some(saved) = store.slots.get(&slot) {
            self.reach_if(store.values != *saved, Construct::LoadedValues);
            store.values = saved.clone();
        } else {
            store.status = Some("NoSave");
        }
        self.signal(Signal::Card, store.status());
    }
}

impl Frame<'_> {
    pub async fn wait_for_card(&mut self) -> Value {
        self.end_if_cancelled().await;
        let is_busy = self.world.store.borrow().operation.is_some();
        if is_busy { self.wait_for(Signal::Card).await } else { self.world.store.borrow().status() }
    }
}
