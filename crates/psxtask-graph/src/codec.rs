//! The stored form of the state and of receipts: postcard, followed by a checksum.

use anyhow::Result;
use camino::Utf8Path;
use serde::{Deserialize, Serialize};

use crate::Digest;
use crate::write::replace_output;

/// Changes whenever a stored type does, so that another version's file reads as no file.
const FORMAT: u32 = 3;

pub fn save(path: &Utf8Path, value: &impl Serialize) -> Result<()> {
    let mut bytes = postcard::to_stdvec(&(FORMAT, value))?;
    bytes.extend(Digest::of(&bytes).0);
    replace_output(path, &bytes)
}

/// Refuses a file that was cut, damaged or written in another format.
pub fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Option<T> {
    let (body, checksum) = bytes.split_last_chunk()?;
    let (format, rest) = postcard::take_from_bytes::<u32>(body).ok()?;
    (format == FORMAT && Digest::of(body).0 == *checksum)
        .then(|| postcard::from_bytes(rest).ok())?
}
