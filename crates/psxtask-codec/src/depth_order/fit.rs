//! Chooses the biases, by coordinate descent.
//!
//! An overlap costs nothing when it is in order by a margin, and its whole weight when it is well
//! out of order, with a ramp between. So a piece's cost is a piecewise linear function of its bias,
//! whose least value one sweep along it finds. The ramps start wide, which lets a piece push its
//! neighbours along, and end narrow, so that what cannot be put right stops pulling.

use super::Piece;
use super::sample::{Samples, importance};

const PASSES: usize = 8;
/// About one step of the ordering table, in metres, at the default far plane.
const MARGIN: f32 = 0.035;
/// The cost of each metre of bias, as a share of the piece: a bias is an error against particles.
const STIFFNESS: f32 = 0.01;
/// A second, weaker ramp asks for a margin of this share of the two pieces' lengths, for the sake
/// of the views that were not sampled.
const SAFETY: f32 = 0.15;
const SAFETY_WEIGHT: f32 = 0.5;

/// Sets each piece's bias, within `max_bias`, in a mesh whose diagonal is `size` metres.
pub fn biases(pieces: &mut [Piece], samples: &Samples, size: f32, max_bias: f32) {
    let mut overlaps_of = vec![Vec::new(); pieces.len()];
    for overlap in &samples.overlaps {
        overlaps_of[overlap.front].push(overlap);
        overlaps_of[overlap.back].push(overlap);
    }
    let lengths: Vec<f32> = pieces.iter().map(Piece::longest_edge).collect();
    let mut biases: Vec<f32> = pieces.iter().map(|piece| piece.default_bias).collect();
    let margin = MARGIN.min(size / 20.0);

    let mut cost = Cost::default();
    for passes_left in (0..PASSES).rev() {
        let heat = passes_left as f32 / (PASSES - 1) as f32;
        let width = heat * heat * max_bias / 2.0;
        for (index, piece) in pieces.iter().enumerate() {
            for overlap in &overlaps_of[index] {
                // The bias at which the two tie, and the way in which they go out of order.
                let (tie, sign) = match overlap.front == index {
                    true => (biases[overlap.back] + overlap.gap, 1.0),
                    false => (biases[overlap.front] - overlap.gap, -1.0),
                };
                let safety = margin + SAFETY * (lengths[overlap.front] + lengths[overlap.back]);
                let (right, wrong) = (margin + width / 10.0, margin + width);
                cost.add_ramp(tie - sign * right, tie + sign * wrong, overlap.weight);
                cost.add_ramp(tie - sign * safety, tie, overlap.weight * SAFETY_WEIGHT);
            }
            let stiffness = STIFFNESS * (samples.visibility[index] + importance(piece) / 100.0);
            let least = if piece.is_ground { piece.default_bias } else { -max_bias };
            biases[index] = cost.take_minimum([least, max_bias], piece.default_bias, stiffness);
        }
    }
    for (piece, bias) in pieces.iter_mut().zip(biases) {
        piece.sorting.bias = bias;
    }
}

/// A piecewise linear function, as the places where its slope changes and by how much.
#[derive(Default)]
struct Cost(Vec<(f32, f32)>);

impl Cost {
    /// Adds a function that is 0 up to `low`, and `height` from `high` on. Either may be the less.
    fn add_ramp(&mut self, low: f32, high: f32, height: f32) {
        let slope = height / (high - low).abs();
        self.0.extend([(low, slope), (high, -slope)]);
    }

    /// Adds `stiffness` times the distance from `rest`, and finds where the sum is least between
    /// two limits. Leaves the function empty.
    fn take_minimum(&mut self, [from, to]: [f32; 2], rest: f32, stiffness: f32) -> f32 {
        self.0.extend([(rest, 2.0 * stiffness), (from, 0.0), (to, 0.0)]);
        // Ties are ordered too, so that the sums do not depend on the algorithm.
        self.0.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let (mut at, mut value, mut slope) = (self.0[0].0, 0.0, f64::from(-stiffness));
        let mut best = (f64::MAX, rest);
        for (next, change) in self.0.drain(..) {
            value += slope * f64::from(next - at);
            (at, slope) = (next, slope + f64::from(change));
            if (from..=to).contains(&at) && value < best.0 {
                best = (value, at);
            }
        }
        best.1
    }
}
