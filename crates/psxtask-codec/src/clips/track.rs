//! Stores a curve of four numbers in as few evenly spaced keys as keep it within a tolerance.
//!
//! A key is a byte for each number, within the range that the curve covers. Where that is too
//! coarse it has 16 bits for each. `epok/animation/rig.hpp` reads both.

use glam::Vec4;

/// The `shift` of a track whose keys have 16 bits a number.
pub const WIDE: u32 = 15;
const MAX_SEGMENTS: usize = 4095;
/// The most that a byte with eight fraction bits holds.
const NARROW_RANGE: f32 = 255.0 * 256.0;

/// One value through a clip.
#[derive(Clone)]
pub struct Track {
    /// The whole value, if there are no keys.
    pub base: Vec4,
    /// A key with eight fraction bits is shifted down by this, and added to `base`.
    pub shift: u32,
    /// None, or at least two.
    pub keys: Vec<Vec4>,
}

impl Track {
    /// Rounding alone costs this much.
    pub(super) const MIN_TOLERANCE: f32 = 2.0;

    /// A track with no keys.
    pub fn constant(value: Vec4) -> Self {
        Self { base: value.round(), shift: 0, keys: Vec::new() }
    }

    /// `samples` are evenly spaced, at least two, and within 16 bits. Each has a tolerance.
    pub fn fit(samples: &[Vec4], tolerances: &[f32]) -> Self {
        let steps = samples.len() - 1;
        let fits = |track: &Self| {
            samples.iter().zip(tolerances).enumerate().all(|(step, (sample, tolerance))| {
                let error = track.at(step as f32 / steps as f32).distance(*sample);
                error <= tolerance.max(Self::MIN_TOLERANCE)
            })
        };
        let low = samples.iter().copied().fold(Vec4::MAX, Vec4::min).floor();
        let high = samples.iter().copied().fold(Vec4::MIN, Vec4::max);
        let still = Self::constant(low.midpoint(high));
        if fits(&still) {
            return still;
        }

        let fewest = |base, shift, most: usize| {
            let counts = counts(steps).take_while(|&count| count <= most);
            counts.map(|count| Self::sampled(samples, count, base, shift)).find(fits)
        };
        let range = (high - low).max_element();
        let shift = (0..=8).rev().find(|shift| range <= NARROW_RANGE / (1 << shift) as f32);
        let narrow = shift.and_then(|shift| fewest(low, shift, usize::MAX));
        // Wide keys are slower, so they must save a good deal.
        let most = narrow.as_ref().map_or(usize::MAX, |track| track.keys.len() / 3);
        fewest(Vec4::ZERO, WIDE, most)
            .or(narrow)
            .unwrap_or_else(|| Self::sampled(samples, steps.min(MAX_SEGMENTS), Vec4::ZERO, WIDE))
    }

    fn sampled(samples: &[Vec4], segments: usize, base: Vec4, shift: u32) -> Self {
        let mut track = Self { base, shift, keys: Vec::new() };
        let key = |index: usize| {
            let (from, to, t) = between(samples, index as f32 / segments as f32);
            ((from.lerp(to, t) - base) / track.step()).round()
        };
        track.keys = (0..=segments).map(key).collect();
        track
    }

    /// What one unit of a key is worth.
    fn step(&self) -> f32 {
        if self.shift == WIDE { 1.0 } else { (256 >> self.shift) as f32 }
    }

    /// What the console reads at a share of the way through.
    pub fn at(&self, phase: f32) -> Vec4 {
        if self.keys.is_empty() {
            return self.base;
        }
        let (from, to, t) = between(&self.keys, phase);
        let t = if self.shift == WIDE { t } else { (t * 256.0).round() / 256.0 };
        self.base + from.lerp(to, t) * self.step()
    }

    /// The keys as the console reads them.
    pub fn key_bytes(&self) -> Vec<u8> {
        let numbers = self.keys.iter().map(|key| key.to_array());
        if self.shift == WIDE {
            return numbers.flatten().flat_map(|value| (value as i16).to_le_bytes()).collect();
        }
        // Masking the even bytes gives x and y, as the halves of one word.
        numbers.flat_map(|[x, y, z, w]| [x, z, y, w].map(|value| value as u8)).collect()
    }
}

/// The two values around a share of the way through, and how far it is from the first to the second.
fn between(values: &[Vec4], phase: f32) -> (Vec4, Vec4, f32) {
    let place = phase * (values.len() - 1) as f32;
    let index = (place as usize).min(values.len() - 2);
    (values[index], values[index + 1], place - index as f32)
}

/// The numbers of segments worth trying, the fewest first: every small one, some of the others, and
/// those whose keys fall on samples, as the artist's do.
fn counts(steps: usize) -> impl Iterator<Item = usize> {
    let is_tried = move |&count: &usize| {
        count.is_multiple_of((count / 16 + 1).next_power_of_two()) || steps.is_multiple_of(count)
    };
    (1..=steps.min(MAX_SEGMENTS)).filter(is_tried)
}
