//! Finds the recordings in an MP3 file.
//!
//! MP3 files can be joined end to end. Each keeps its own length, padding, rate and channels, and
//! the decoder knows only the first's, so it is given one at a time.

use std::ops::Range;

/// The recordings, without their tags. Empty if the file is not an MP3.
pub fn recordings(file: &[u8]) -> Vec<&[u8]> {
    let content = file.get(tag_length(file)..).unwrap_or_default();
    if [b"fLaC", b"OggS", b"RIFF"].iter().any(|magic| content.starts_with(*magic)) {
        return Vec::new();
    }
    let mut found = Vec::<Range<usize>>::new();
    // The format of the recording that is being read, and how many more frames it says it has.
    let mut open: Option<(Format, usize)> = None;
    let mut at = 0;
    while let Some(rest) = file.get(at..).filter(|rest| !rest.is_empty()) {
        let follows_on = found.last().is_some_and(|last| last.end == at);
        // Out of step, a header may be chance, unless another follows it.
        let is_real =
            |frame: &Frame| follows_on || rest.get(frame.length..).and_then(Frame::parse).is_some();
        let Some(frame) = Frame::parse(rest).filter(is_real) else {
            let tag = tag_length(rest);
            open = open.filter(|_| tag == 0);
            at += tag.max(1);
            continue;
        };
        let end = file.len().min(at + frame.length);
        match (&mut open, found.last_mut(), frame.frames_after) {
            (Some((format, left @ 1..)), Some(last), None) if *format == frame.format => {
                *left -= 1;
                last.end = end;
            }
            _ => {
                open = Some((frame.format, frame.frames_after.unwrap_or(usize::MAX)));
                found.push(at..end);
            }
        }
        at = end;
    }
    // A lone frame is a header with no sound, or lacks the earlier frames that it draws on.
    let is_whole = |bytes: &&[u8]| Frame::parse(bytes).is_some_and(|it| it.length < bytes.len());
    found.into_iter().map(|range| &file[range]).filter(is_whole).collect()
}

/// The rate, and whether there is one channel.
type Format = (usize, bool);

struct Frame {
    format: Format,
    length: usize,
    /// For the frame that opens a recording, how many frames of sound follow.
    frames_after: Option<usize>,
}

impl Frame {
    fn parse(bytes: &[u8]) -> Option<Self> {
        const MPEG1_KILOBITS: [usize; 14] =
            [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
        const MPEG2_KILOBITS: [usize; 14] =
            [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
        let header = big_endian(bytes, 0)?;
        let field = |shift: u32, bits: u32| header >> shift & ((1 << bits) - 1);
        let is_layer_3 = field(21, 11) == 0x7ff && field(17, 2) == 1;
        let divisor = [Some(4), None, Some(2), Some(1)][field(19, 2)].filter(|_| is_layer_3)?;
        let rate = [44_100, 48_000, 32_000].get(field(10, 2))? / divisor;
        let is_mono = field(6, 2) == 3;
        let (kilobits, samples, side_info) = match divisor {
            1 => (MPEG1_KILOBITS, 1152, if is_mono { 17 } else { 32 }),
            _ => (MPEG2_KILOBITS, 576, if is_mono { 9 } else { 17 }),
        };
        let bytes_per_second = 125 * kilobits.get(field(12, 4).checked_sub(1)?)?;

        let has_at = |at: usize, name: &[u8]| bytes.get(at..at + 4) == Some(name);
        let xing = 4 + side_info;
        let frames_after = if has_at(xing, b"Xing") || has_at(xing, b"Info") {
            let has_count = big_endian(bytes, xing + 4)? & 1 != 0;
            Some(if has_count { big_endian(bytes, xing + 8)? } else { usize::MAX })
        } else {
            has_at(36, b"VBRI").then(|| big_endian(bytes, 50)).flatten()
        };
        let length = samples * bytes_per_second / rate + field(9, 1);
        Some(Self { format: (rate, is_mono), length, frames_after })
    }
}

/// The length of the ID3 tag that `bytes` start with, or zero.
fn tag_length(bytes: &[u8]) -> usize {
    match bytes {
        [b'I', b'D', b'3', 2..=4, _, _, a, b, c, d, ..] => {
            10 + [a, b, c, d].iter().fold(0, |size, &&byte| size << 7 | usize::from(byte & 127))
        }
        [b'T', b'A', b'G', ..] => 128,
        _ => 0,
    }
}

fn big_endian(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}
