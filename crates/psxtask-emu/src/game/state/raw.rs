//! Where a state's values are in the console's memory, for tools that go there themselves.

use anyhow::Result;
use epok_model::{AssetKey, Type};
use serde_json::{Map, Value as Json};

use super::{Object, Property, State};

impl State {
    /// The type and the address of what [`State::get`] reads.
    pub fn place_of(&self, object: &str, path: &str) -> Result<(Type, u32)> {
        self.locate(object, path).map(|(ty, _, address)| (ty, address))
    }

    /// The console's bytes for a value as [`State::get`] gives it.
    pub fn bytes_of(&self, ty: &Type, value: &Json) -> Result<Vec<u8>> {
        Ok(self.encode(ty, &self.value_from(ty, value)?))
    }

    /// The asset or the text that has this id.
    pub fn asset(&self, id: u32) -> Option<&AssetKey> {
        self.texts.get(id).or_else(|| self.description.assets.iter().find(|it| it.id().0 == id))
    }
}

impl Object {
    /// Where it is.
    pub fn address(&self) -> u32 {
        self.address
    }

    /// What a reference to it holds.
    pub fn handle(&self) -> u32 {
        self.handle
    }

    /// Its timers, listeners and waits, as `--dump-state` shows them.
    pub fn services_json(&self) -> Map<String, Json> {
        self.services.to_json()
    }
}

impl Property {
    /// Where it is.
    pub fn address(&self) -> u32 {
        self.address
    }
}
