//! How many frames a game shows, and how many triangles they have.

use std::collections::VecDeque;

use crate::game::state::Memory;

/// The address that ends a list of GPU packets has this bit.
const END_OF_LIST: u32 = 0x80_0000;
/// More than RAM has room for, so a longer list is a loop.
const MAX_PACKETS: usize = 1 << 19;

/// The frames of a profiled run. The probes' own time counts, so the game alone is no slower.
#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
pub struct FrameFigures {
    /// Over the whole run, without the time in which scenes load.
    pub frames_a_second: f64,
    /// Over the worst second.
    pub fewest_frames_a_second: f64,
    /// Those that an average frame sends to the GPU. A quad is two, and a sprite none.
    pub triangles: u32,
    /// Those of the fullest frame.
    pub most_triangles: u32,
}

#[derive(Default)]
pub(super) struct Frames {
    /// The frames a second when none is dropped.
    rate: u32,
    /// The frames that had been shown and those that had been due, over the last second or so.
    recent: VecDeque<[u32; 2]>,
    slowest: Option<f64>,
    counted: u64,
    triangles: u64,
    latest_triangles: u32,
    most_triangles: u32,
}

impl Frames {
    pub fn new(rate: u32) -> Frames {
        Frames { rate, recent: [[0, 0]].into(), ..Frames::default() }
    }

    /// Whether the game has shown a frame since the last `add`.
    pub fn is_behind(&self, shown: u32) -> bool {
        self.latest()[0] != shown
    }

    pub fn add(&mut self, shown: u32, dropped: u32, triangles: u32) {
        let due = shown + dropped;
        self.recent.push_back([shown, due]);
        while self.recent.get(1).is_some_and(|second| due - second[1] >= self.rate) {
            self.recent.pop_front();
        }
        if due - self.recent[0][1] >= self.rate {
            let rate = self.rate_since(self.recent[0]);
            self.slowest = Some(self.slowest.map_or(rate, |slowest| slowest.min(rate)));
        }
        self.counted += 1;
        self.triangles += u64::from(triangles);
        self.latest_triangles = triangles;
        self.most_triangles = self.most_triangles.max(triangles);
    }

    /// The overlay's figures: the last second's frames, and the last frame's triangles.
    pub fn overlay(&self) -> [u32; 2] {
        [self.rate_since(self.recent[0]).round() as u32, self.latest_triangles]
    }

    pub fn figures(&self) -> FrameFigures {
        let frames_a_second = self.rate_since([0, 0]);
        FrameFigures {
            frames_a_second,
            fewest_frames_a_second: self.slowest.unwrap_or(frames_a_second),
            triangles: (self.triangles as f64 / self.counted.max(1) as f64).round() as u32,
            most_triangles: self.most_triangles,
        }
    }

    fn latest(&self) -> [u32; 2] {
        self.recent.back().copied().unwrap_or_default()
    }

    fn rate_since(&self, [shown_then, due_then]: [u32; 2]) -> f64 {
        let [shown, due] = self.latest();
        f64::from(self.rate) * f64::from(shown - shown_then) / f64::from((due - due_then).max(1))
    }
}

/// Walks a list of GPU packets as DMA does. Each starts with its length and the next one's address.
pub(super) fn count_triangles(memory: &Memory, mut address: u32) -> u32 {
    let mut triangles = 0;
    for _ in 0..MAX_PACKETS {
        let Ok(tag) = memory.word(address) else { break };
        let mut at = 1;
        while at <= tag >> 24 {
            let (words, corners) = command(memory.word(address + 4 * at).unwrap_or(0) >> 24);
            triangles += corners.saturating_sub(2);
            at += words;
        }
        if tag & END_OF_LIST != 0 {
            break;
        }
        address = tag & 0xff_ffff;
    }
    triangles
}

/// A command's length in words, and its corners if it is a polygon.
fn command(code: u32) -> (u32, u32) {
    let bit = |index: u32| code >> index & 1;
    let (textured, shaded) = (bit(2), bit(4));
    match code {
        0x02 => (3, 0),
        0x20..=0x3f => {
            let corners = 3 + bit(3);
            (1 + corners * (1 + textured + shaded) - shaded, corners)
        }
        0x40..=0x5f if bit(3) == 0 => (3 + shaded, 0),
        0x60..=0x7f => (2 + textured + u32::from(code & 0x18 == 0), 0),
        0x80..=0x9f => (4, 0),
        // A chain of lines or an upload takes the rest of its packet.
        0x40..=0x5f | 0xa0..=0xdf => (0x100, 0),
        _ => (1, 0),
    }
}
