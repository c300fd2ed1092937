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
            let attempts = counts.flat_map(|count| {
                let track = Self::sampled(samples, count, base, shift);
                let relaxed = (!fits(&track)).then(|| track.relaxed(samples, tolerances));
                [Some(track), relaxed]
            });
            attempts.flatten().find(fits)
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

    /// Moves the inner keys off the curve, to where the squares of the errors, each over its
    /// tolerance, add up to least. A chord then crosses an arc instead of lying to one side of it.
    fn relaxed(&self, samples: &[Vec4], tolerances: &[f32]) -> Self {
        const SWEEPS: usize = 6;
        let last = self.keys.len() - 1;
        // The normal equations: for each key, its own weight, the next key's, and the right side.
        let mut rows = vec![(0.0, 0.0, Vec4::ZERO); last + 1];
        for (index, (sample, tolerance)) in samples.iter().zip(tolerances).enumerate() {
            let place = (index * last) as f32 / (samples.len() - 1) as f32;
            let key = (place as usize).min(last - 1);
            let (t, weight) = (place - key as f32, tolerance.max(Self::MIN_TOLERANCE).powi(-2));
            let value = (*sample - self.base) / self.step();
            for (row, share) in rows[key..].iter_mut().zip([1.0 - t, t]) {
                row.0 += weight * share * share;
                row.2 += weight * share * value;
            }
            rows[key].1 += weight * t * (1.0 - t);
        }
        let (low, high) = match self.shift {
            WIDE => (i16::MIN.into(), Vec4::splat(i16::MAX.into())),
            _ => (
                0.0,
                ((f32::from(i16::MAX) - self.base) / self.step()).floor().min(Vec4::splat(255.0)),
            ),
        };
        let mut keys = self.keys.clone();
        for key in (0..SWEEPS).flat_map(|_| 1..last) {
            let (own, next, sum) = rows[key];
            let best = (sum - rows[key - 1].1 * keys[key - 1] - next * keys[key + 1]) / own;
            keys[key] = best.min(high).max(Vec4::splat(low));
        }
        Self { keys: keys.into_iter().map(Vec4::round).collect(), ..*self }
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
