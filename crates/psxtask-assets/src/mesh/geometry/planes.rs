//! Numbers the planes that several occluders share, so that the renderer tests another mesh against
//! each only once.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::chunks::{Chunk, Face};

/// The normal in its lowest terms, and its product with any point of the plane.
type Plane = ([i64; 3], i64);

pub struct Planes(BTreeMap<Plane, u8>);

impl Planes {
    pub fn of(chunks: &[Chunk]) -> Self {
        let mut counts = BTreeMap::<Plane, usize>::new();
        for chunk in chunks {
            for face in chunk.faces.iter().filter(|face| face.sorting.occludes) {
                *counts.entry(plane(chunk, face)).or_default() += 1;
            }
        }
        let mut shared: Vec<_> = counts.into_iter().filter(|&(_, count)| count > 1).collect();
        shared.sort_by_key(|&(_, count)| Reverse(count));
        Self(shared.into_iter().map(|(plane, _)| plane).zip(1..=u8::MAX).collect())
    }

    /// 0 for a face in none of them.
    pub fn number(&self, chunk: &Chunk, face: &Face<u8, u8>) -> u8 {
        let number = face.sorting.occludes.then(|| self.0.get(&plane(chunk, face)));
        number.flatten().copied().unwrap_or(0)
    }
}

fn plane(chunk: &Chunk, face: &Face<u8, u8>) -> Plane {
    let [a, b, c] = chunk.positions(face).map(|corner| corner.map(i64::from));
    let cross = |u: usize, v: usize| (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]);
    let normal = [cross(1, 2), cross(2, 0), cross(0, 1)];
    let divisor = normal.into_iter().fold(0, greatest_divisor).max(1);
    let normal = normal.map(|part| part / divisor);
    (normal, (0..3).map(|axis| normal[axis] * a[axis]).sum())
}

fn greatest_divisor(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { greatest_divisor(b, a % b) }
}
