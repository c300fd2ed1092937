//! What libclang found, for analyses that run outside the build's graph.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};

use epok_reflect::{Inputs, Reflection, Unavailable};

/// Each file's latest result, with a hash of all that libclang was given.
type Entries = BTreeMap<String, ([u8; 32], Reflection)>;

/// Results of parsing C++, kept in memory. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct CppCache(Arc<Mutex<Entries>>);

impl CppCache {
    pub(super) fn get_or_parse(
        &self,
        path: &str,
        inputs: &Inputs,
        parse: fn(&Inputs, &str) -> Result<Reflection, Unavailable>,
    ) -> Result<Reflection, Unavailable> {
        let files = inputs.engine.iter().chain(&inputs.game);
        let parts = files.flat_map(|(name, bytes)| [name.as_bytes(), bytes]);
        let mut hasher = blake3::Hasher::new();
        for part in parts.chain(inputs.flags.iter().map(String::as_bytes)) {
            hasher.update(&part.len().to_le_bytes()).update(part);
        }
        let key = *hasher.finalize().as_bytes();
        if let Some((_, reflection)) = self.entries().get(path).filter(|entry| entry.0 == key) {
            return Ok(reflection.clone());
        }
        let reflection = parse(inputs, path)?;
        // The hash covers no file outside the game, nor one there that was missing.
        if reflection.outside_files.is_empty() && reflection.diagnostics.is_empty() {
            self.entries().insert(path.to_owned(), (key, reflection.clone()));
        }
        Ok(reflection)
    }

    /// The cache as bytes that only the same `program` reads back.
    pub(crate) fn save(&self, program: &str) -> Vec<u8> {
        postcard::to_stdvec(&(program, &*self.entries())).expect("every sequence knows its length")
    }

    /// The inverse of [`CppCache::save`]. Any other bytes give an empty cache.
    pub(crate) fn load(bytes: &[u8], program: &str) -> CppCache {
        let saved = postcard::take_from_bytes::<&str>(bytes).ok().filter(|head| head.0 == program);
        let entries = saved.and_then(|(_, rest)| postcard::from_bytes(rest).ok());
        CppCache(Arc::new(Mutex::new(entries.unwrap_or_default())))
    }

    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.0.lock().expect("looking up an entry does not panic")
    }
}
