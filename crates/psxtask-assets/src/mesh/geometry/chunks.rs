//! Rounds a model to the console's numbers and divides it into small, compact pieces.

use std::collections::BTreeMap;

use glam::Vec3;
use psxtask_codec::cells::{self, Cell};
use psxtask_codec::depth_order::{self, Sorting};

use super::layout::{self, MAX_FACES, MAX_UVS, MAX_VERTICES};
use super::quads::{self, Half};
use crate::mesh::bounds::Bounds;
use crate::mesh::model::{Corner, Material, Model, Sides, Triangle};
use crate::mesh::skeleton::Weights;

/// How many vertices are a chunk's own, beside those that it shares with its neighbours.
const USUAL_VERTICES: usize = 48;

/// Triangles of one material that lie close together and share their vertices.
pub struct Chunk {
    pub material: usize,
    /// The cell that holds the middles of its faces, and the set of those that they can be seen from.
    pub home: usize,
    pub cells: u64,
    /// For a billboard, the centre is the point about which it turns.
    pub bounds: Sphere,
    pub vertices: Vec<Vertex>,
    pub uvs: Vec<Uv>,
    /// Occluders come first.
    pub faces: Vec<Face<u8, u8>>,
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
    pub weights: Weights,
}

/// In 65,536ths of the texture's width and height.
pub type Uv = [u16; 2];

/// It holds its vertices and texture coordinates, or in a chunk their indices.
#[derive(Clone, Copy)]
pub struct Face<V = Vertex, T = Uv> {
    pub corners: [V; 3],
    pub uvs: [T; 3],
    pub sorting: Sorting,
    pub half: Option<Half>,
    cells: u64,
    /// The middle of its bounds, which the two halves of a square share.
    middle: Vec3,
}

/// A triangle as the console has it, with `units` steps of position to the metre.
pub fn outline(triangle: &Triangle, material: &Material, units: f32) -> depth_order::Triangle {
    depth_order::Triangle {
        corners: triangle.positions().map(|position| widened(rounded(position * units))),
        two_sided: material.sides == Sides::Both,
        opaque: material.is_opaque(),
        billboard: material.billboard,
    }
}

/// Divides a model's triangles, with `units` steps of position to the metre.
pub fn divide(
    model: &Model,
    triangles: &[(Triangle, Sorting)],
    cells: &[Cell],
    units: f32,
) -> Vec<Chunk> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for &(ref triangle, sorting) in triangles {
        let material = &model.materials[triangle.material];
        let pivot = material.billboard.then(|| rounded(triangle.pivot * units));
        let (cells, home) = cells::locate(cells, &outline(triangle, material, units));
        let face = Face {
            corners: triangle.corners.map(|corner| Vertex::new(&corner, material, units)),
            uvs: texture_coordinates(triangle),
            sorting,
            half: None,
            cells,
            middle: Bounds::of(triangle.positions()).center(),
        };
        groups.entry((triangle.material, home, pivot)).or_default().push(face);
    }

    let mut chunks = Vec::new();
    for ((material, home, pivot), mut faces) in groups {
        let mut pending = vec![faces.as_mut_slice()];
        while let Some(faces) = pending.pop() {
            match Chunk::new(faces, material, home, pivot) {
                Some(chunk) => chunks.push(chunk),
                None => pending.extend(cut(faces)),
            }
        }
    }
    if let Some(sweep) = model.sweep {
        let anywhere = Sphere { center: [0; 3], radius: (sweep.reach * units).ceil() as u16 };
        let moving = chunks.iter_mut().filter(|it| !model.materials[it.material].billboard);
        moving.for_each(|chunk| chunk.bounds = anywhere);
    }
    chunks
}

/// Cuts faces that do not fit in a chunk across their longest axis.
fn cut(faces: &mut [Face]) -> [&mut [Face]; 2] {
    let axis = Bounds::of(faces.iter().map(|face| face.middle)).size().max_position();
    let place = |face: &Face| face.middle[axis];
    // A stable sort, so that the result does not depend on the standard library's algorithm.
    faces.sort_by(|a, b| place(a).total_cmp(&place(b)));

    // In the last cuts each side gets a whole number of chunks, lest all end up half full.
    let chunks = match faces.len() > 8 * MAX_FACES {
        true => 2,
        false => {
            let vertices = distinct(faces.iter().map(|face| face.corners)).len();
            vertices.div_ceil(USUAL_VERTICES).max(2)
        }
    };
    let ideal = faces.len() * (chunks / 2) / chunks;
    // A cut between two rows is straight, so it doubles the fewest vertices.
    let leeway = ideal / 4;
    let between_rows = (ideal - leeway..=ideal + leeway)
        .filter(|&at| place(&faces[at - 1]) != place(&faces[at]))
        .min_by_key(|at| at.abs_diff(ideal));
    faces.split_at_mut(between_rows.unwrap_or(ideal)).into()
}

fn distinct<T: Ord>(corners: impl Iterator<Item = [T; 3]>) -> Vec<T> {
    let mut values: Vec<T> = corners.flatten().collect();
    values.sort_unstable();
    values.dedup();
    values
}

fn index_in<T: Ord>(sorted: &[T], value: &T) -> u8 {
    sorted.partition_point(|other| other < value) as u8
}

impl Chunk {
    /// The chunk of these faces, if they fit in one.
    fn new(faces: &[Face], material: usize, home: usize, pivot: Option<[i16; 3]>) -> Option<Self> {
        if faces.len() > MAX_FACES {
            return None;
        }
        let vertices = distinct(faces.iter().map(|face| face.corners));
        let uvs = distinct(faces.iter().map(|face| face.uvs));
        if vertices.len() > MAX_VERTICES || uvs.len() > MAX_UVS {
            return None;
        }
        let cells = faces.iter().fold(0, |cells, face| cells | face.cells);
        let faces = faces.iter().map(|face| Face {
            corners: face.corners.map(|vertex| index_in(&vertices, &vertex)),
            uvs: face.uvs.map(|uv| index_in(&uvs, &uv)),
            sorting: face.sorting,
            half: None,
            cells: face.cells,
            middle: face.middle,
        });
        let positions: Vec<_> = vertices.iter().map(|vertex| widened(vertex.position)).collect();
        let mut faces = quads::join(faces.collect(), &positions);
        faces.sort_by_key(|face| !face.sorting.occludes);
        let points = vertices.iter().map(|vertex| (vertex.position, 0));
        let bounds = Sphere::around(points, pivot);
        Some(Self { material, home, cells, bounds, vertices, uvs, faces })
    }

    pub fn positions(&self, face: &Face<u8, u8>) -> [[i16; 3]; 3] {
        face.corners.map(|index| self.vertices[usize::from(index)].position)
    }

    /// Of the box around it that has the centre of its sphere.
    pub fn half_size(&self, model: &Model) -> Vec3 {
        if model.materials[self.material].billboard {
            return Vec3::splat(self.bounds.radius.into());
        }
        let offset =
            |vertex: &Vertex| (widened(vertex.position) - widened(self.bounds.center)).abs();
        self.vertices.iter().map(offset).fold(Vec3::ZERO, Vec3::max)
    }

    pub fn longest_edge(&self) -> f32 {
        let triangles = self.faces.iter().map(|face| self.positions(face).map(widened));
        let edges = triangles.flat_map(|[a, b, c]| [a.distance(b), b.distance(c), c.distance(a)]);
        edges.fold(0.0, f32::max)
    }

    /// How far from the mesh's origin it can be drawn.
    pub fn reach(&self, model: &Model) -> u16 {
        let origin = Some([0; 3]);
        if model.materials[self.material].billboard || model.sweep.is_some() {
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

impl From<Sphere> for layout::Sphere {
    fn from(Sphere { center: [x, y, z], radius }: Sphere) -> Self {
        Self { x: x.into(), y: y.into(), z: z.into(), radius: radius.into() }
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
            weights: corner.weights,
        }
    }
}

/// Each corner shows the texel that holds it. One on the line between two texels takes the one on
/// its triangle's side, so that a face never shows its neighbour in an atlas.
fn texture_coordinates(triangle: &Triangle) -> [Uv; 3] {
    /// Nearer than this counts as on the line: an eighth of a texel at most.
    const NUDGE: f32 = 1.0 / 2048.0;
    let along = |axis: usize| Vec3::from(triangle.corners.map(|corner| corner.uv[axis]));
    let [u, v] = [along(0), along(1)].map(|values| {
        let (low, high) = (values.min_element(), values.max_element());
        values.map(|value| {
            let is_far_end = value > high - NUDGE && value > low + NUDGE;
            (if is_far_end { value - NUDGE } else { value + NUDGE }) * 65536.0
        })
    });
    [0, 1, 2].map(|corner| [u[corner] as u16, v[corner] as u16])
}

fn rounded(point: Vec3) -> [i16; 3] {
    point.to_array().map(|value| value.round() as i16)
}

fn widened(point: [i16; 3]) -> Vec3 {
    Vec3::from(point.map(f32::from))
}
