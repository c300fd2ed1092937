//! Cuts pieces. An edge is cut in every piece that has it, since a corner on a neighbour's edge
//! would open a crack.

use std::collections::HashMap;

use glam::Vec3;

use super::sample::Error;
use super::{Key, Piece};

/// An error that spoils a smaller share than this is not worth a triangle.
const NEGLIGIBLE: f32 = 0.000_003;

/// For each edge to cut, the point at which.
#[derive(Default)]
struct Cuts(HashMap<[[u32; 3]; 2], Vec3>);

/// Halves the longest edges of the pieces that sort by their middle, until none is longer than
/// `length` or there are `max_pieces`. What stays much longer sorts by its farthest corner instead.
pub fn long_edges(pieces: &mut Vec<Piece>, length: f32, max_pieces: usize) {
    // Walls come first, since one that sorts by its farthest corner does not hide what it should.
    for walls in [true, false] {
        long_edges_of(pieces, length, max_pieces, |piece| (piece.normal().y.abs() < 0.5) == walls);
    }
}

fn long_edges_of(
    pieces: &mut Vec<Piece>,
    length: f32,
    max_pieces: usize,
    is_chosen: impl Fn(&Piece) -> bool,
) {
    let is_long = |piece: &Piece, length: f32| {
        piece.sorting.key == Key::Middle
            && is_chosen(piece)
            && !piece.triangle.billboard
            && piece.longest_edge() > length
    };
    let too_long = |pieces: &[Piece]| pieces.iter().filter(|it| is_long(it, 2.0 * length)).count();
    let uncut = pieces.clone();
    loop {
        let mut long: Vec<&Piece> = pieces.iter().filter(|piece| is_long(piece, length)).collect();
        long.sort_by(|a, b| b.longest_edge().total_cmp(&a.longest_edge()));
        let mut cuts = Cuts::default();
        for piece in long.into_iter().take(max_pieces.saturating_sub(pieces.len()) / 2) {
            cuts.halve(piece);
        }
        if !cuts.apply(pieces) {
            break;
        }
    }
    // A sky's triangles are so long that all the cuts allowed only make more of them.
    if too_long(pieces) > too_long(&uncut) {
        *pieces = uncut;
    }
    for piece in pieces.iter_mut().filter(|piece| is_long(piece, 2.0 * length)) {
        piece.sorting.key = Key::Farthest;
    }
}

/// Cuts one piece of each of the worst errors, making about `room` more. False if it cut none.
pub fn worst(pieces: &mut Vec<Piece>, errors: &[Error], room: usize) -> bool {
    let mut cuts = Cuts::default();
    let mut is_cut = vec![false; pieces.len()];
    for &Error { pieces: [a, b], share } in errors {
        if 2 * cuts.0.len() + 4 > room || share < NEGLIGIBLE {
            break;
        }
        if [a, b].iter().any(|&index| is_cut[index] || pieces[index].triangle.billboard) {
            continue;
        }
        let is_longer = pieces[a].longest_edge() >= pieces[b].longest_edge();
        let (long, short) = if is_longer { (a, b) } else { (b, a) };
        let of_long = crossings(&pieces[long], &pieces[short]);
        let of_short = crossings(&pieces[short], &pieces[long]);
        if of_long.is_empty() || of_short.is_empty() {
            is_cut[long] = true;
            cuts.halve(&pieces[long]);
            continue;
        }
        // They may pass through each other. The one whose edges pierce the other is cut there.
        let piercing = |crossings: &[([Vec3; 2], Vec3)], other: usize| {
            crossings.iter().filter(|&&(_, point)| holds(&pieces[other], point)).count()
        };
        let cuts_short = piercing(&of_short, long) > piercing(&of_long, short);
        let (index, crossings) = if cuts_short { (short, of_short) } else { (long, of_long) };
        is_cut[index] = true;
        for (edge, point) in crossings {
            cuts.add(edge, point);
        }
    }
    cuts.apply(pieces)
}

/// The edges of `piece` that cross the plane of `other`, and where.
fn crossings(piece: &Piece, other: &Piece) -> Vec<([Vec3; 2], Vec3)> {
    let slack = piece.longest_edge() / 100.0;
    let crossing = |edge @ [from, to]: [Vec3; 2]| {
        let [here, there] = edge.map(|end| (end - other.triangle.corners[0]).dot(other.normal()));
        (here.min(there) < -slack && here.max(there) > slack)
            .then(|| (edge, from.lerp(to, here / (here - there))))
    };
    piece.edges().into_iter().filter_map(crossing).collect()
}

/// Whether a point of the piece's plane is inside it.
fn holds(piece: &Piece, point: Vec3) -> bool {
    let normal = piece.area_vector();
    piece.edges().iter().all(|&[from, to]| (to - from).cross(point - from).dot(normal) > 0.0)
}

impl Cuts {
    /// The same for both pieces that share an edge.
    fn key(edge: [Vec3; 2]) -> [[u32; 3]; 2] {
        let [a, b] = edge.map(|end| (end + 0.0).to_array().map(f32::to_bits));
        [a.min(b), a.max(b)]
    }

    fn add(&mut self, edge: [Vec3; 2], point: Vec3) {
        if !edge.contains(&point) {
            self.0.entry(Self::key(edge)).or_insert(point);
        }
    }

    fn halve(&mut self, piece: &Piece) {
        let edge @ [from, to] = piece.edges()[piece.edge_lengths().max_position()];
        self.add(edge, from.midpoint(to));
    }

    /// Says whether there was any cut to make.
    fn apply(&self, pieces: &mut Vec<Piece>) -> bool {
        for piece in std::mem::take(pieces) {
            let points = piece.edges().map(|edge| self.0.get(&Self::key(edge)).copied());
            divide(piece, points, pieces);
        }
        !self.0.is_empty()
    }
}

/// Cuts a piece at the points on its edges, the longest edge first.
fn divide(piece: Piece, points: [Option<Vec3>; 3], out: &mut Vec<Piece>) {
    let lengths = piece.edge_lengths();
    let marked = (0..3).filter_map(|edge| Some((edge, points[edge]?)));
    let Some((a, point)) = marked.max_by(|p, q| lengths[p.0].total_cmp(&lengths[q.0])) else {
        return out.push(piece);
    };
    let (b, c) = ((a + 1) % 3, (a + 2) % 3);
    let share = piece.triangle.corners[a].distance(point) / lengths[a];
    let weight = piece.weights[a].lerp(piece.weights[b], share);
    // Each half has the point in place of one end of the edge, and keeps one other edge.
    for (moved, kept) in [(b, c), (a, b)] {
        let (mut half, mut remaining) = (piece, [None; 3]);
        (half.triangle.corners[moved], half.weights[moved]) = (point, weight);
        remaining[kept] = points[kept];
        divide(half, remaining, out);
    }
}
