//! Reads `epok.store` (runtime/epok/store/values.hpp and packing.hpp).

use anyhow::Result;
use epok_model::Fixed;
use serde_json::{Map, Value as Json, json};

use super::Memory;
use super::json::number;
use super::names::{HashedName, Names, TYPE_BITS};
use crate::Program;
use crate::layout::{StoreEntry, StoreTag, StoreType, StoreValues, field};

const ENTRY_SIZE: usize = size_of::<StoreEntry>();
/// Only a card that no game wrote nests deeper.
const MAX_DEPTH: u32 = 64;

/// The stored values, in the order of their names.
pub(super) fn read(
    memory: &Memory,
    program: &Program,
    names: &Names,
) -> Result<Vec<(HashedName, Json)>> {
    let Ok(table) = program.symbol("epok_store") else { return Ok(Vec::new()) };
    let count = memory.word(field!(table.start, StoreValues, count))? as usize;
    let first = field!(table.start, StoreValues, entries);
    let bytes = memory.bytes(first, (count * ENTRY_SIZE).min((table.end - first) as usize))?;
    let mut reader = Reader { bytes, names };
    let mut values: Vec<_> = std::iter::from_fn(|| reader.entry()).collect();
    values.sort_by_cached_key(|(name, _)| name.to_string());
    Ok(values)
}

struct Reader<'a> {
    bytes: &'a [u8],
    names: &'a Names,
}

impl Reader<'_> {
    fn entry(&mut self) -> Option<(HashedName, Json)> {
        let (key, bits) = (self.word()?, self.word()?);
        let value = match StoreType::ALL[(key & TYPE_BITS) as usize] {
            StoreType::Int => json!(bits as i32),
            StoreType::Q12 => number(Fixed(bits as i32)),
            StoreType::Bool => json!(bits != 0),
            StoreType::Packed => {
                let bytes = self.bytes.split_off(..(bits as usize).next_multiple_of(ENTRY_SIZE))?;
                Reader { bytes, names: self.names }.value(MAX_DEPTH).unwrap_or_default()
            }
        };
        Some((self.names.of(key), value))
    }

    fn value(&mut self, depth_left: u32) -> Option<Json> {
        let depth_left = depth_left.checked_sub(1)?;
        Some(match StoreTag::ALL.get(usize::from(*self.bytes.split_off_first()?))? {
            StoreTag::Int | StoreTag::Unnamed => json!(self.number()?),
            StoreTag::Q12 => number(Fixed(self.number()?)),
            StoreTag::Bool => json!(self.number()? != 0),
            StoreTag::Variant => json!(self.name()?),
            StoreTag::Text => {
                let length = self.bytes.iter().position(|&byte| byte == 0)?;
                json!(String::from_utf8_lossy(&self.bytes.split_off(..=length)?[..length]))
            }
            StoreTag::List => {
                let mut items = Vec::new();
                while !self.accept(StoreTag::End) {
                    items.push(self.value(depth_left)?);
                }
                Json::Array(items)
            }
            StoreTag::Record => {
                let mut fields = Map::new();
                while self.accept(StoreTag::Field) {
                    fields.insert(self.name()?, self.value(depth_left)?);
                }
                self.accept(StoreTag::End).then_some(Json::Object(fields))?
            }
            StoreTag::Field | StoreTag::End => return None,
        })
    }

    fn accept(&mut self, tag: StoreTag) -> bool {
        self.bytes.strip_prefix(&[tag as u8]).map(|rest| self.bytes = rest).is_some()
    }

    fn word(&mut self) -> Option<u32> {
        Some(u32::from_le_bytes(self.bytes.split_off(..4)?.try_into().ok()?))
    }

    fn name(&mut self) -> Option<String> {
        self.word().map(|hash| self.names.of(hash).to_string())
    }

    fn number(&mut self) -> Option<i32> {
        let last = self.bytes.iter().position(|&byte| byte < 0x80)?;
        let groups = self.bytes.split_off(..=last)?.iter().rev();
        let bits = groups.fold(0_u32, |bits, byte| bits << 7 | u32::from(byte & 0x7f));
        Some((bits >> 1) as i32 ^ -((bits & 1) as i32))
    }
}
