//! The binary form of the state and of receipts: flat fields, sealed with a checksum.

use crate::Digest;

/// Changes whenever a field does, so that another version's file reads as no file.
const FORMAT: u32 = 2;

pub struct Writer(Vec<u8>);

impl Writer {
    pub fn new() -> Self {
        Self(FORMAT.to_le_bytes().to_vec())
    }

    pub fn count(&mut self, count: usize) {
        self.0.extend((count as u32).to_le_bytes());
    }

    pub fn number(&mut self, number: u64) {
        self.0.extend(number.to_le_bytes());
    }

    pub fn text(&mut self, text: &str) {
        self.count(text.len());
        self.0.extend(text.as_bytes());
    }

    pub fn digest(&mut self, digest: Digest) {
        self.0.extend(digest.0);
    }

    pub fn seal(mut self) -> Vec<u8> {
        self.digest(Digest::of(&self.0));
        self.0
    }
}

pub struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    /// Refuses a file that was cut, damaged or written in another format.
    pub fn open(sealed: &'a [u8]) -> Option<Self> {
        let (body, checksum) = sealed.split_last_chunk()?;
        let mut reader = Self(body);
        (Digest::of(body).0 == *checksum && reader.array()? == FORMAT.to_le_bytes())
            .then_some(reader)
    }

    pub fn count(&mut self) -> Option<usize> {
        Some(u32::from_le_bytes(self.array()?) as usize)
    }

    pub fn number(&mut self) -> Option<u64> {
        self.array().map(u64::from_le_bytes)
    }

    pub fn text(&mut self) -> Option<&'a str> {
        let length = self.count()?;
        str::from_utf8(self.0.split_off(..length)?).ok()
    }

    pub fn digest(&mut self) -> Option<Digest> {
        self.array().map(Digest)
    }

    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let count = self.count()?;
        let mut items = Vec::with_capacity(count.min(self.0.len()));
        for _ in 0..count {
            items.push(item(self)?);
        }
        Some(items)
    }

    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }
}
