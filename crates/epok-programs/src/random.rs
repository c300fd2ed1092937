//! SplitMix64, so that a seed means the same program on every machine and in every version.

use std::collections::HashMap;
use std::panic::Location;

use crate::members::{MOODS, SCENES, Ty};

pub struct Random {
    state: u64,
    /// What each call of `deal` in the source has left to give.
    decks: HashMap<&'static Location<'static>, Vec<usize>>,
}

impl Random {
    pub fn new(state: u64) -> Random {
        Random { state, decks: HashMap::new() }
    }

    /// Like `below`, but it gives every number once before it repeats one, so that a few programs
    /// have every kind of choice.
    #[track_caller]
    pub fn deal(&mut self, limit: usize) -> usize {
        let any = self.next() as u32 as usize;
        let deck = self.decks.entry(Location::caller()).or_default();
        if deck.is_empty() {
            deck.extend(0..limit);
        }
        deck.swap_remove(any % deck.len())
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.next() % limit as u64) as usize
    }

    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        low + (self.next() % (high - low + 1) as u64) as i64
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// A number of any magnitude, often one at which arithmetic changes its path.
    pub fn scalar(&mut self, ty: Ty) -> i64 {
        let magnitude = match self.below(10) {
            _ if ty == Ty::Bool => return self.between(0, 1),
            _ if ty == Ty::Enum => return self.pick(&MOODS).1,
            _ if ty == Ty::Scene => return self.below(SCENES.len()) as i64,
            0..=2 if ty == Ty::Fixed => self.between(0, 12) * self.pick(&[256, 1024, 4096]),
            0..=2 => self.between(0, 9),
            3..=4 => self.between(0, 20_000),
            5..=6 => {
                let bits = self.pick(&[11, 12, 16, 19, 20, 30, 31, 31, 32]);
                (1 << bits) + self.between(-1, 1)
            }
            _ => (self.next() >> self.between(32, 60)) as i64,
        };
        ty.saturate(if ty != Ty::UInt && self.percent(40) { -magnitude } else { magnitude }.into())
    }

    /// A text of characters of every width, sometimes about as long as a composed one can be.
    pub fn text(&mut self) -> String {
        let words = ["", "a", "Key", "Zoé", "é", "日本", "𝄞", "12", "\"]]\\", "%d{}", "??/", "\n"];
        let bytes = match self.below(12) {
            0 => self.between(180, 195),
            1 => self.pick(&[95, 300]),
            _ => self.between(0, 4),
        };
        let mut text = String::new();
        while text.len() < bytes as usize {
            text += self.pick(&words);
        }
        text
    }

    fn next(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }
}
