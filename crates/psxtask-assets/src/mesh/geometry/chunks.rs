//! Rounds a model to the console's numbers and divides it into small, compact pieces.

use std::collections::BTreeMap;

use glam::Vec3;

use crate::mesh::bounds::Bounds;
use crate::mesh::model::{Corner, Material, Model, Triangle};

/// As many projected vertices as the console's scratchpad holds.
const MAX_VERTICES: usize = 64;
const MAX_FACES: usize = 128;
/// What that leaves for a chunk's own vertices, beside those that it shares with its neighbours.
const USUAL_VERTICES: usize = 48;

/// Triangles of one material that lie close together and share their vertices.
pub struct Chunk {
    pub material: usize,
    /// For a billboard, the centre is the point about which it turns.
    pub bounds: Sphere,
    pub vertices: Vec<Vertex>,
    pub faces: Vec<Face<u8>>,
}

#[derive(Clone, Copy)]
pub struct Sphere {
    pub center: [i16; 3],
    pub radius: u16,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Vertex {
    pub position: [i16; 3],
    /// 127 is 1.
    pub normal: [i8; 3],
    /// 128 is 1.
    pub color: [u8; 3],
}

#[derive(Clone, Copy)]
pub struct Face<V> {
    pub corners: [V; 3],
    /// In 256ths of the texture's width and height.
    pub uv: [[u8; 2]; 3],
    /// The middle of its bounds, which the two halves of a square share.
    middle: Vec3,
}

/// Divides the model, with `units` steps of position to the metre.
pub fn divide(model: &Model, units: f32) -> Vec<Chunk> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for triangle in &model.triangles {
        let material = &model.materials[triangle.material];
        let pivot = material.billboard.then(|| rounded(triangle.pivot * units));
        let face = Face {
            corners: triangle.corners.map(|corner| Vertex::new(&corner, material, units)),
            uv: texels(triangle),
            middle: Bounds::of(triangle.positions()).center(),
        };
        groups.entry((triangle.material, pivot)).or_default().push(face);
    }

    let mut chunks = Vec::new();
    for ((material, pivot), mut faces) in groups {
        let mut pending = vec![faces.as_mut_slice()];
        while let Some(faces) = pending.pop() {
            match Chunk::new(faces, material, pivot) {
                Some(chunk) => chunks.push(chunk),
                None => pending.extend(cut(faces)),
            }
        }
    }
    chunks
}

/// Cuts faces that do not fit in a chunk across their longest axis.
fn cut(faces: &mut [Face<Vertex>]) -> [&mut [Face<Vertex>]; 2] {
    let axis = Bounds::of(faces.iter().map(|face| face.middle)).size().max_position();
    let place = |face: &Face<Vertex>| face.middle[axis];
    // A stable sort, so that the result does not depend on the standard library's algorithm.
    faces.sort_by(|a, b| place(a).total_cmp(&place(b)));

    // In the last cuts each side gets a whole number of chunks, lest all end up half full.
    let chunks = match faces.len() > 8 * MAX_FACES {
        true => 2,
        false => distinct_vertices(faces).len().div_ceil(USUAL_VERTICES).max(2),
    };
    let ideal = faces.len() * (chunks / 2) / chunks;
    // A cut between two rows is straight, so it doubles the fewest vertices.
    let leeway = ideal / 4;
    let between_rows = (ideal - leeway..=ideal + leeway)
        .filter(|&at| place(&faces[at - 1]) != place(&faces[at]))
        .min_by_key(|at| at.abs_diff(ideal));
    faces.split_at_mut(between_rows.unwrap_or(ideal)).into()
}

fn distinct_vertices(faces: &[Face<Vertex>]) -> Vec<Vertex> {
    let mut vertices: Vec<Vertex> = faces.iter().flat_map(|face| face.corners).collect();
    vertices.sort_unstable();
    vertices.dedup();
    vertices
}

impl Chunk {
    /// The chunk of these faces, if they fit in one.
    fn new(faces: &[Face<Vertex>], material: usize, pivot: Option<[i16; 3]>) -> Option<Self> {
        if faces.len() > MAX_FACES {
            return None;
        }
        let vertices = distinct_vertices(faces);
        if vertices.len() > MAX_VERTICES {
            return None;
        }
        let index = |vertex| vertices.partition_point(|other| *other < vertex) as u8;
        let faces = faces.iter().map(|face| Face {
            corners: face.corners.map(index),
            uv: face.uv,
            middle: face.middle,
        });
        let points = vertices.iter().map(|vertex| (vertex.position, 0));
        let bounds = Sphere::around(points, pivot);
        Some(Self { material, bounds, faces: faces.collect(), vertices })
    }

    /// How far from the mesh's origin it can be drawn.
    pub fn reach(&self, model: &Model) -> u16 {
        let origin = Some([0; 3]);
        if model.materials[self.material].billboard {
            Sphere::around([(self.bounds.center, self.bounds.radius)].into_iter(), origin).radius
        } else {
            Sphere::around(self.vertices.iter().map(|vertex| (vertex.position, 0)), origin).radius
        }
    }
}

impl Sphere {
    /// A sphere that holds these, each a centre and a radius.
    pub fn around(
        spheres: impl Iterator<Item = ([i16; 3], u16)> + Clone,
        center: Option<[i16; 3]>,
    ) -> Self {
        let middle = || Bounds::of(spheres.clone().map(|(point, _)| widened(point))).center();
        let center = center.unwrap_or_else(|| rounded(middle()));
        let reach =
            |(point, radius)| (widened(point) - widened(center)).length() + f32::from(radius);
        Self { center, radius: spheres.map(reach).fold(0.0, f32::max).ceil() as u16 }
    }
}

impl Vertex {
    fn new(corner: &Corner, material: &Material, units: f32) -> Self {
        // Without normals, the corners that meet at a hard edge can share one vertex.
        let normal = if material.unlit { Vec3::ZERO } else { corner.normal * 127.0 };
        Self {
            position: rounded(corner.position * units),
            normal: normal.to_array().map(|value| value.round() as i8),
            color: corner.color.to_array().map(|value| (value * 128.0).round() as u8),
        }
    }
}

/// A triangle's far edges round inwards, so that it never shows its neighbour in an atlas.
fn texels(triangle: &Triangle) -> [[u8; 2]; 3] {
    let exact = triangle.corners.map(|corner| corner.uv.map(|value| (value * 256.0).round()));
    exact.map(|uv| {
        [0, 1].map(|axis| {
            let farthest = exact.iter().all(|other| other[axis] <= uv[axis])
                && exact.iter().any(|other| other[axis] < uv[axis]);
            (uv[axis] - f32::from(farthest)) as u8
        })
    })
}

fn rounded(point: Vec3) -> [i16; 3] {
    point.to_array().map(|value| value.round() as i16)
}

fn widened(point: [i16; 3]) -> Vec3 {
    Vec3::from(point.map(f32::from))
}
