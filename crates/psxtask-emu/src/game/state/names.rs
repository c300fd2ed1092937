//! The names behind the hashes by which the console knows events, methods and stored values.

use std::collections::HashMap;
use std::fmt;

use anyhow::Result;
use epok_model::{Registry, event_id};

use super::Memory;
use crate::Program;
use crate::layout::{NAME_CHARS, NameTable, field};

/// The bits of a stored value's key that are its type, and not part of its name's hash.
pub(super) const TYPE_BITS: u32 = 3;

/// A name that the console has as a hash. Equal hashes are equal, whether the name is known or not.
#[derive(Clone, Debug)]
pub struct HashedName {
    hash: u32,
    /// A release build keeps no names of events and stored values.
    name: Option<String>,
}

impl HashedName {
    /// Whether this is the hash of `name`.
    pub fn is(&self, name: &str) -> bool {
        self.hash == event_id(name) & !TYPE_BITS
    }
}

impl PartialEq for HashedName {
    fn eq(&self, other: &HashedName) -> bool {
        self.hash == other.hash
    }
}

impl fmt::Display for HashedName {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match &self.name {
            Some(name) => formatter.write_str(name),
            None => write!(formatter, "#{:08x}", self.hash),
        }
    }
}

/// Those that the build declares, and those that the game has used (runtime/epok/core/names.hpp).
pub(super) struct Names(HashMap<u32, String>);

impl Names {
    pub fn read(memory: &Memory, program: &Program, registry: &Registry) -> Result<Names> {
        let mut used = String::new();
        if let Ok(table) = program.symbol("epok_names") {
            let length = memory.word(field!(table.start, NameTable, used))? as usize;
            let chars = field!(table.start, NameTable, chars);
            used = String::from_utf8_lossy(memory.bytes(chars, length.min(NAME_CHARS))?).into();
        }
        let methods = registry.classes().flat_map(|class| &class.functions).map(|it| &*it.name);
        let fields = registry.records().flat_map(|record| &record.fields).map(|it| &*it.name);
        let variants = registry.enums().flat_map(|it| &it.variants).map(|it| &*it.name);
        let all = methods.chain(fields).chain(variants).chain(used.split_terminator('\0'));
        Ok(Names(all.map(|name| (event_id(name) & !TYPE_BITS, name.to_owned())).collect()))
    }

    pub fn of(&self, hash: u32) -> HashedName {
        let hash = hash & !TYPE_BITS;
        HashedName { hash, name: self.0.get(&hash).cloned() }
    }
}
