//! Looks at a mesh along random lines of sight, to learn which pieces hide which.

use std::collections::BTreeMap;

use fastrand::Rng;
use glam::Vec3;

use super::{Key, Piece};
use crate::rays::Tree;

const MIN_RAYS: usize = 10_000;
const MAX_RAYS: usize = 200_000;
/// The tangent of the angle from the camera's axis to a corner of the screen, by default.
const SPREAD: f32 = 0.96;
/// No bias makes up for more metres than this between two pieces.
const REACH: f32 = 8.0;
/// A point is visible if the line of sight to it is clear for this many metres.
const CLEARANCE: f32 = 1.0;
/// Surfaces that are closer than this, in metres, are taken to coincide.
const EPSILON: f32 = 1e-4;

pub struct Samples {
    /// Those of one line of sight are adjacent.
    pub overlaps: Vec<Overlap>,
    /// For each piece, the sum of the weights of the lines of sight that end on it.
    pub visibility: Vec<f32>,
    /// For each piece, whether there is any surface behind it, facing either way.
    pub has_anything_behind: Vec<bool>,
}

/// On one line of sight, a visible piece covers another.
pub struct Overlap {
    pub front: usize,
    pub back: usize,
    /// The back's depth less the front's, without biases.
    pub gap: f32,
    pub weight: f32,
    line: usize,
}

/// Two pieces that are drawn in the wrong order.
pub struct Error {
    pub pieces: [usize; 2],
    /// How much of all that is visible they spoil.
    pub share: f32,
}

/// Between a piece's area and an equal share for each: details matter more than their area says.
pub fn importance(piece: &Piece) -> f32 {
    piece.area_vector().length().sqrt()
}

impl Samples {
    /// Samples a mesh whose diagonal is `size` metres. The same mesh gives the same samples.
    pub fn take(pieces: &[Piece], size: f32, rays_per_piece: usize) -> Self {
        let tree = Tree::new(pieces.iter().map(|piece| piece.triangle.corners));
        let normals: Vec<Vec3> = pieces.iter().map(Piece::normal).collect();
        let rays = (pieces.len() * rays_per_piece).clamp(MIN_RAYS, MAX_RAYS);
        let weight = pieces.iter().map(importance).sum::<f32>() / rays as f32;

        let mut samples = Self {
            overlaps: Vec::new(),
            visibility: vec![0.0; pieces.len()],
            has_anything_behind: vec![false; pieces.len()],
        };
        let mut random = Rng::with_seed(0);
        let (mut owed, mut line) = (0.0, 0);
        for (front, piece) in pieces.iter().enumerate() {
            owed += importance(piece) / weight;
            while owed > 0.5 {
                (owed, line) = (owed - 1.0, line + 1);
                let (point, sight) = line_of_sight(piece, &mut random);
                let is_drawn = |other: usize| {
                    other != front
                        && (pieces[other].triangle.two_sided || normals[other].dot(sight) < 0.0)
                };
                let before = [-size.min(CLEARANCE), -EPSILON];
                let hides = |other: usize| is_drawn(other) && pieces[other].triangle.opaque;
                if tree.any(point, sight, before, |hit| hides(hit.triangle)) {
                    continue;
                }
                samples.visibility[front] += weight;

                // Wide angles are the hard ones, so they are favoured.
                let sideways = direction(&mut random).cross(sight).normalize_or_zero();
                let axis = (sight + sideways * SPREAD * random.f32().sqrt().sqrt()).normalize();
                let front_depth = depth(piece, axis, None);
                tree.any(point, sight, [EPSILON, REACH], |hit| {
                    let back = hit.triangle;
                    samples.has_anything_behind[front] |= back != front;
                    if is_drawn(back) && !(piece.is_ground && pieces[back].is_slope()) {
                        let covered = Some(point + sight * hit.distance);
                        let gap = depth(&pieces[back], axis, covered) - front_depth;
                        samples.overlaps.push(Overlap { front, back, gap, weight, line });
                    }
                    false
                });
            }
        }
        samples
    }

    /// What the pieces' biases leave wrong, the worst first.
    pub fn errors(&self, pieces: &[Piece]) -> Vec<Error> {
        let bias = |piece: usize| pieces[piece].sorting.bias;
        let visible: f32 = self.visibility.iter().sum();
        let mut shares = BTreeMap::new();
        for line in self.overlaps.chunk_by(|a, b| a.line == b.line) {
            if let Some(wrong) = line.iter().find(|o| o.gap + bias(o.back) < bias(o.front)) {
                let pair = [wrong.front.min(wrong.back), wrong.front.max(wrong.back)];
                *shares.entry(pair).or_insert(0.0) += wrong.weight / visible;
            }
        }
        let mut errors: Vec<_> =
            shares.into_iter().map(|(pieces, share)| Error { pieces, share }).collect();
        errors.sort_by(|a, b| b.share.total_cmp(&a.share));
        errors
    }
}

/// A piece's unbiased depth for a camera that looks along `axis`. Subdivision can bring a
/// [`Key::Farthest`] as near as the point that is `covered`.
fn depth(piece: &Piece, axis: Vec3, covered: Option<Vec3>) -> f32 {
    let depths = Vec3::from(piece.triangle.corners.map(|corner| corner.dot(axis)));
    match piece.sorting.key {
        Key::Middle => depths.min_element().midpoint(depths.max_element()),
        Key::Farthest => covered.map_or(depths.max_element(), |point| point.dot(axis)),
    }
}

/// A point of the piece, and a direction from which it is drawn, as likely as the piece looks large.
fn line_of_sight(piece: &Piece, random: &mut Rng) -> (Vec3, Vec3) {
    let [a, b, c] = piece.triangle.corners;
    let (u, v) = (random.f32(), random.f32());
    let (u, v) = if u + v > 1.0 { (1.0 - u, 1.0 - v) } else { (u, v) };
    let from_behind = piece.triangle.two_sided && random.bool();
    let inwards = if from_behind { piece.normal() } else { -piece.normal() };
    (a + (b - a) * u + (c - a) * v, (inwards + direction(random)).normalize_or(inwards))
}

fn direction(random: &mut Rng) -> Vec3 {
    loop {
        let vector = Vec3::new(random.f32(), random.f32(), random.f32()) * 2.0 - 1.0;
        if (0.01..1.0).contains(&vector.length_squared()) {
            return vector.normalize();
        }
    }
}
