//! The chunks of a WAV file.
//!
//! A tool that writes to a pipe cannot go back to fill in the sizes, and others get them slightly
//! wrong. So the sizes are checked against the file, and the decoder is given a corrected copy.

use std::ops::Range;

use crate::{Result, Source};

/// Tools write a size of about 2 or 4 GiB when they do not know it.
const LEAST_PLACEHOLDER: usize = 0x7000_0000;

/// A WAV file.
pub struct Wav<'a> {
    chunks: Vec<Chunk<'a>>,
}

struct Chunk<'a> {
    name: &'a [u8],
    content: &'a [u8],
    /// The size in its header, if that is more than a placeholder.
    stated: Option<usize>,
}

impl<'a> Wav<'a> {
    /// Finds the chunks, if this is a WAV file.
    pub fn parse(file: &'a [u8]) -> Option<Self> {
        let mut rest = file.strip_prefix(b"RIFF").or(file.strip_prefix(b"RF64"))?;
        rest = rest.get(4..)?.strip_prefix(b"WAVE")?;
        let mut wav = Self { chunks: Vec::new() };
        while starts_with_chunk(rest) {
            let (name, size, body) = (&rest[..4], word(rest, 4)?, &rest[8..]);
            let stated = if name == b"data" { wav.data_size(size, body) } else { Some(size) };
            let content;
            (content, rest) = body.split_at(stated.unwrap_or(usize::MAX).min(body.len()));
            // Some tools leave out the byte that pads a chunk of odd size.
            if content.len() % 2 == 1 && !starts_with_chunk(rest) {
                rest = rest.get(1..).unwrap_or_default();
            }
            wav.chunks.push(Chunk { name, content, stated });
        }
        Some(wav)
    }

    /// A file of the format and the samples alone, with the right sizes.
    pub fn corrected(&self, source: &Source) -> Result<Vec<u8>> {
        let required = |name: &str| {
            let fault = format!("the sound file is damaged: it has no `{}` chunk", name.trim());
            self.chunk(name).ok_or_else(|| source.error(fault))
        };
        let (format, data) = (required("fmt ")?.content, required("data")?);
        // The decoder's sums overflow beyond these.
        let high_half = |at| word(format, at).map(|word| word >> 16);
        if high_half(0) > Some(32) || high_half(12) > Some(64) {
            return Err(source.error("a WAV file has at most 32 channels of 64 bits"));
        }
        let (samples, found) = (data.content, data.content.len());
        if let Some(stated) = data.stated.filter(|&stated| stated > found) {
            source.warn(source.error(format!(
                "the file may be cut short: it holds {found} of its {stated} bytes of sound"
            )));
        }
        let header = |name: &[u8], size: usize| [name, &(size as u32).to_le_bytes()].concat();
        let padding = &[0][..format.len() % 2];
        let body = [b"WAVE", &header(b"fmt ", format.len())[..], format, padding].concat();
        let riff = header(b"RIFF", body.len() + 8 + found);
        Ok([&riff, &body, &header(b"data", found), samples].concat())
    }

    /// The first loop of the sampler chunk, in samples.
    pub fn first_loop(&self) -> Option<Range<usize>> {
        let sampler = self.chunk("smpl")?.content;
        let (loops, first, last) = (word(sampler, 28)?, word(sampler, 44)?, word(sampler, 48)?);
        // Editors write equal ends for no loop.
        (loops > 0 && first != last).then(|| first..last.saturating_add(1))
    }

    fn data_size(&self, size: usize, body: &[u8]) -> Option<usize> {
        let of_rf64 = self.chunk("ds64").and_then(|sizes| word(sizes.content, 8));
        let size = of_rf64.filter(|_| size >= LEAST_PLACEHOLDER).unwrap_or(size);
        let is_unset = size == 0 && !(starts_with_chunk(body) && word(body, 4) < Some(body.len()));
        (size < LEAST_PLACEHOLDER && !is_unset).then_some(size)
    }

    fn chunk(&self, name: &str) -> Option<&Chunk<'a>> {
        self.chunks.iter().find(|chunk| chunk.name == name.as_bytes())
    }
}

fn starts_with_chunk(bytes: &[u8]) -> bool {
    bytes.len() >= 8 && bytes[..4].iter().all(|byte| (b' '..=b'~').contains(byte))
}

fn word(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}
