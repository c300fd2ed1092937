//! The texts that a game composes (runtime/epok/services/text_pool.hpp).

use std::collections::{BTreeSet, HashMap};
use std::mem::offset_of;

use anyhow::Result;
use epok_model::{AssetKey, AssetKind, Description, Value};

use super::Memory;
use crate::layout::{TEXT_POOL_WORDS, TextEntry, TextPool, field};
use crate::{Program, Session};

/// The name under which a reload keeps the pool.
const KEPT: &str = "epok_kept_composed_texts";

/// A game's composed texts, and whether the host may add to them.
#[derive(Clone)]
pub(super) struct Texts {
    by_id: HashMap<u32, AssetKey>,
    takes_more: bool,
}

impl Texts {
    pub fn read(memory: &Memory, program: &Program) -> Result<Texts> {
        let mut by_id = HashMap::new();
        if let Ok(pool) = program.symbol("epok_texts") {
            let used = memory.word(field!(pool.start, TextPool, used))? as usize;
            let mut entry = field!(pool.start, TextPool, words);
            let end = entry + 4 * used.min(TEXT_POOL_WORDS) as u32;
            while entry < end {
                let size = usize::from(memory.bytes(field!(entry, TextEntry, size), 1)?[0]);
                let chars = memory.bytes(entry + size_of::<TextEntry>() as u32, size)?;
                let text = AssetKey::new(AssetKind::Text, String::from_utf8_lossy(chars));
                by_id.insert(memory.word(field!(entry, TextEntry, id))?, text);
                entry += entry_size(size) as u32;
            }
        }
        Ok(Texts { by_id, takes_more: program.symbol(KEPT).is_ok() })
    }

    pub fn get(&self, id: u32) -> Option<&AssetKey> {
        self.by_id.get(&id)
    }

    /// Whether a property can be given this text.
    pub fn allow(&self, text: &AssetKey, description: &Description) -> bool {
        self.takes_more && u8::try_from(text.path.len()).is_ok()
            || self.by_id.contains_key(&text.id().0)
            || description.assets.contains(text)
    }
}

impl Session {
    /// Gives the game the characters of the texts in values that the host has written. It restores
    /// them as if an earlier build had composed them.
    pub(in crate::game) fn add_texts<'a>(
        &mut self,
        values: impl IntoIterator<Item = &'a Value>,
    ) -> Result<()> {
        let mut texts = BTreeSet::new();
        values.into_iter().for_each(|value| collect(value, &mut texts));
        let mut entries = Vec::new();
        for text in texts {
            let Ok(size) = u8::try_from(text.path.len()) else { continue };
            let mut entry = vec![0; entry_size(size.into())];
            entry[offset_of!(TextEntry, id)..][..4].copy_from_slice(&text.id().0.to_le_bytes());
            entry[offset_of!(TextEntry, size)] = size;
            entry[size_of::<TextEntry>()..][..size.into()].copy_from_slice(text.path.as_bytes());
            entries.extend(entry);
        }
        match self.console().program().symbol(KEPT) {
            Ok(kept) if !entries.is_empty() => {
                let used = (entries.len() as u32 / 4).to_le_bytes();
                self.restore_variable(kept.start, &[&used[..], &entries].concat())
            }
            _ => Ok(()),
        }
    }
}

/// A zero follows the characters, up to a whole word.
fn entry_size(chars: usize) -> usize {
    size_of::<TextEntry>() + (chars + 1).next_multiple_of(4)
}

fn collect<'a>(value: &'a Value, texts: &mut BTreeSet<&'a AssetKey>) {
    match value {
        Value::Asset(asset) if asset.kind == AssetKind::Text => texts.extend([asset]),
        Value::List(items) => items.iter().for_each(|item| collect(item, texts)),
        _ => {}
    }
}
