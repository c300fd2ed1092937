//! Prepares a mesh for a renderer that has no depth buffer, and paints whole triangles from the
//! farthest to the nearest.
//!
//! No one depth stands for a whole triangle: the middle of a table top is beyond its near legs,
//! although it covers them. But back faces are culled, so of two triangles that lie close together
//! usually just one can ever hide the other. A constant bias for each triangle can say which.
//!
//! Random lines of sight show what hides what (`sample`). The biases are chosen to put as many of
//! those pairs in order as they can (`fit`). Triangles that are still wrong, such as those that
//! pass through each other, are cut (`split`), and the search starts again.

mod fit;
mod sample;
mod split;

use glam::Vec3;

use self::sample::Samples;
use crate::rays::{Tree, bounds};

/// A mesh whose diagonal is longer, in metres, is taken to be a place that the camera moves in.
const SCENERY_SIZE: f32 = 6.0;
/// Scenery is cut to edges of this many metres where it hides something.
const SCENERY_EDGE: f32 = 3.0;
/// The bias of ground, and of a wall with nothing behind it. It leaves room for what stands there.
const BACKGROUND_BIAS: f32 = 1.25;
const MAX_BIAS: f32 = 6.0;
/// The least edge of an occluder, in metres, unless the mesh itself is small.
const OCCLUDER_EDGE: f32 = 0.35;
const ROUNDS_OF_CUTS: usize = 3;

/// What the order depends on of a triangle.
#[derive(Clone, Copy)]
pub struct Triangle {
    /// In metres, counter-clockwise when seen from the front. It must have an area.
    pub corners: [Vec3; 3],
    /// Whether its back is drawn too.
    pub two_sided: bool,
    /// Whether it hides what is behind it.
    pub opaque: bool,
    /// Whether it turns to the camera, so that a cut would not stay where it was needed.
    pub billboard: bool,
}

/// A triangle, or a part of one.
#[derive(Clone, Copy)]
pub struct Piece {
    /// The index of the triangle that it comes from.
    pub source: usize,
    /// That triangle, with the piece's own corners.
    pub triangle: Triangle,
    /// Each corner's barycentric coordinates in the source.
    pub weights: [Vec3; 3],
    /// How to sort it.
    pub sorting: Sorting,
    /// The bias that it has unless another is needed.
    default_bias: f32,
    /// Whether it faces up and has nothing below it, in scenery.
    is_ground: bool,
}

/// How a triangle's place in the order is found.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sorting {
    /// The depth that stands for it.
    pub key: Key,
    /// Metres to add to that depth.
    pub bias: f32,
    /// Whether it is large enough that other meshes must be tested against its plane.
    pub occludes: bool,
}

/// The depth that stands for a triangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    /// Halfway between its nearest and its farthest corner, also when the renderer subdivides it.
    #[default]
    Middle,
    /// The farthest corner of each part that is drawn, so it never covers what is in front of it.
    Farthest,
}

/// Gives the pieces to draw in place of `triangles`: at most an eighth more, or 200 more. No bias
/// is larger than the mesh's greatest coordinate.
pub fn arrange(triangles: &[Triangle]) -> Vec<Piece> {
    if triangles.is_empty() {
        return Vec::new();
    }
    let whole = |(source, &triangle)| Piece {
        source,
        triangle,
        weights: Vec3::AXES,
        sorting: Sorting::default(),
        default_bias: 0.0,
        is_ground: false,
    };
    let mut pieces: Vec<Piece> = triangles.iter().enumerate().map(whole).collect();
    let (min, max) = bounds(triangles.iter().flat_map(|triangle| triangle.corners));
    let size = min.distance(max);
    let max_bias = (size / 2.0).min(max.max(-min).max_element()).min(MAX_BIAS);
    let max_pieces = pieces.len() + (pieces.len() / 8).max(200);

    if classify(&mut pieces, size) {
        if size > SCENERY_SIZE {
            split::long_edges(&mut pieces, SCENERY_EDGE, max_pieces.midpoint(triangles.len()));
        }
        // Most of scenery is walls and floors, so what is wrong of its furniture is a small share.
        let good_enough = if size > SCENERY_SIZE { 0.000_05 } else { 0.002 };
        for rounds_left in (0..=ROUNDS_OF_CUTS).rev() {
            let samples = Samples::take(&pieces, size, 100);
            fit::biases(&mut pieces, &samples, size, max_bias);
            let errors = samples.errors(&pieces);
            let wrong: f32 = errors.iter().map(|error| error.share).sum();
            let room = max_pieces.saturating_sub(pieces.len()) / rounds_left.clamp(1, 2);
            if rounds_left == 0 || wrong < good_enough || !split::worst(&mut pieces, &errors, room)
            {
                break;
            }
        }
    }
    for piece in &mut pieces {
        // Rough ground has too many triangles to test, and its bias does nearly as well.
        piece.sorting.occludes = piece.longest_edge() >= OCCLUDER_EDGE.min(size / 4.0)
            && !piece.is_slope()
            && !piece.triangle.billboard;
    }
    pieces
}

/// Gives each piece its key and default bias, and says whether any piece can hide another.
fn classify(pieces: &mut [Piece], size: f32) -> bool {
    if size > SCENERY_SIZE {
        let tree = Tree::new(pieces.iter().map(|piece| piece.triangle.corners));
        for piece in &mut *pieces {
            let center = piece.triangle.corners.iter().sum::<Vec3>() / 3.0;
            piece.is_ground = piece.normal().y > 0.5 && !tree.blocks(center, Vec3::NEG_Y, f32::MAX);
        }
    }
    let all_ground = pieces.iter().all(|piece| piece.is_ground);
    let samples = Samples::take(pieces, size, if all_ground { 0 } else { 30 });
    let mut hides = vec![false; pieces.len()];
    for overlap in &samples.overlaps {
        hides[overlap.front] = true;
    }
    let has_overlaps = !samples.overlaps.is_empty();
    for (index, piece) in pieces.iter_mut().enumerate() {
        let is_wall = size > SCENERY_SIZE && piece.longest_edge() > 1.0;
        if !has_overlaps || piece.is_ground || is_wall && !hides[index] {
            piece.sorting.key = Key::Farthest;
        }
        if piece.is_ground || is_wall && !samples.has_anything_behind[index] {
            piece.default_bias = BACKGROUND_BIAS;
            piece.sorting.bias = BACKGROUND_BIAS;
        }
    }
    has_overlaps
}

impl Piece {
    /// Twice its area, along its front's normal.
    fn area_vector(&self) -> Vec3 {
        let [a, b, c] = self.triangle.corners;
        (b - a).cross(c - a)
    }

    fn normal(&self) -> Vec3 {
        self.area_vector().normalize_or_zero()
    }

    /// Edge `i` starts at corner `i`.
    fn edges(&self) -> [[Vec3; 2]; 3] {
        let [a, b, c] = self.triangle.corners;
        [[a, b], [b, c], [c, a]]
    }

    fn edge_lengths(&self) -> Vec3 {
        self.edges().map(|[from, to]| from.distance(to)).into()
    }

    fn longest_edge(&self) -> f32 {
        self.edge_lengths().max_element()
    }

    fn is_slope(&self) -> bool {
        self.is_ground && self.normal().y < 0.999_999
    }
}
