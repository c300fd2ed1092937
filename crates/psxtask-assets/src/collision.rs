//! Meshes to collide with. The data is `epok::CollisionMesh`, in `collision_mesh.hpp`.
//!
//! The triangles are sorted into a square grid over the ground, so that finding those under an
//! actor costs the same in a level of any size.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use crate::data::{Data, fixed};
use crate::mesh::{self, Corners};
use crate::{Cooked, Result, Source};

/// Triangles and vertices are numbered in 16 bits. This many would take over half of main RAM.
pub const MAX_TRIANGLES: usize = 1 << 16;
/// The farthest that a vertex may be from the origin along an axis, in metres.
pub const MAX_COORDINATE: f32 = 16384.0;

/// The length of a normal.
const UNIT: f64 = 16384.0;
const HEIGHT_BANDS: i32 = 6;

/// Cooks a mesh file.
pub fn cook(source: &Source) -> Result<Cooked> {
    encode(&mesh::triangles(source)?).map_err(|message| source.error(message))
}

/// Cooks `cube`, `plane` or `sphere`.
pub fn built_in(name: &str) -> Option<Cooked> {
    encode(&mesh::built_in_triangles(name)?).ok()
}

/// Raw coordinates.
type Point = [i32; 3];

/// A triangle, from the mesh's least corner.
struct Triangle {
    corners: [Point; 3],
    normal: [i16; 3],
}

/// Cooks triangles whose fronts are counter-clockwise.
pub fn encode(corners: &[Corners]) -> Result<Cooked, String> {
    if !corners.as_flattened().as_flattened().iter().all(|n| n.abs() <= MAX_COORDINATE) {
        return Err(format!(
            "a mesh to collide with must be within {MAX_COORDINATE} m of its origin"
        ));
    }
    let points: Vec<Point> =
        corners.as_flattened().iter().map(|p| p.map(|n| fixed(n.into()))).collect();
    let lattice = Lattice::around(&points);
    let triangles = points.as_chunks().0.iter().map(|corners| corners.map(|p| lattice.snap(p)));
    let triangles: Vec<_> = triangles.filter_map(Triangle::new).collect();

    let rim = rim(&triangles);
    let (mut numbers, mut vertices) = (HashMap::new(), Vec::new());
    for &corner in triangles.iter().flat_map(|triangle| &triangle.corners) {
        numbers.entry(corner).or_insert_with(|| {
            let [x, y, z] = corner.map(|n| (n >> lattice.shift) as u16);
            vertices.push([x, z, y, rim.contains(&corner).into()]);
            vertices.len() - 1
        });
    }
    if triangles.is_empty() {
        return Err("the mesh has no solid triangles to collide with".to_owned());
    } else if triangles.len().max(vertices.len()) > MAX_TRIANGLES {
        return Err(format!(
            "the mesh has {} triangles and {} vertices, and one to collide with may have \
             {MAX_TRIANGLES} of each; give the collider a simpler mesh",
            triangles.len(),
            vertices.len()
        ));
    }

    let grid = Grid::fitting(&triangles, lattice.size);
    let mut out = Data::default();
    let far_corner: Point = std::array::from_fn(|axis| lattice.origin[axis] + lattice.size[axis]);
    out.words(&lattice.origin).words(&far_corner).halves(&[grid.columns as u16, grid.rows as u16]);
    out.bytes(&[lattice.shift, grid.quarter_shift, grid.height_shift, 0].map(|n| n as u8));
    let [to_vertices, to_triangles, to_cells, to_entries] = [(); 4].map(|()| out.pointer());
    out.point_here(to_vertices).halves(vertices.as_flattened());
    out.point_here(to_triangles);
    for Triangle { corners, normal } in &triangles {
        out.halves(&corners.map(|corner| numbers[&corner] as u16))
            .halves(&normal.map(|n| n as u16));
    }
    let cells = grid.cells(&triangles);
    let mut start = 0;
    out.point_here(to_cells).words(&[start]);
    for cell in &cells {
        start += cell.len() as i32;
        out.words(&[start]);
    }
    out.point_here(to_entries).words(&cells.concat());
    Ok(Cooked::new(out.finish()))
}

/// The ends of the edges that no other triangle continues from.
fn rim(triangles: &[Triangle]) -> HashSet<Point> {
    let edges =
        triangles.iter().flat_map(|&Triangle { corners: [a, b, c], .. }| [[a, b], [b, c], [c, a]]);
    let edges: HashSet<_> = edges.collect();
    edges.iter().filter(|&&[from, to]| !edges.contains(&[to, from])).flatten().copied().collect()
}

/// The places that 16-bit vertices can have. Its step is a power of two, so round numbers stay.
struct Lattice {
    origin: Point,
    size: Point,
    shift: u32,
}

impl Lattice {
    fn around(points: &[Point]) -> Lattice {
        let along = |axis: usize| points.iter().map(move |point| point[axis]);
        let min: Point = std::array::from_fn(|axis| along(axis).min().unwrap_or(0));
        let max: Point = std::array::from_fn(|axis| along(axis).max().unwrap_or(0));
        let mut lattice = Lattice { origin: min, size: [0; 3], shift: 0 };
        loop {
            lattice.origin = min.map(|n| n >> lattice.shift << lattice.shift);
            lattice.size = lattice.snap(max);
            if lattice.size.iter().all(|side| side >> lattice.shift <= u16::MAX.into()) {
                return lattice;
            }
            lattice.shift += 1;
        }
    }

    /// The nearest place, from the origin.
    fn snap(&self, point: Point) -> Point {
        let half = 1 << self.shift >> 1;
        std::array::from_fn(|axis| {
            (point[axis] - self.origin[axis] + half) >> self.shift << self.shift
        })
    }
}

impl Triangle {
    /// `None` if it has no area.
    fn new(corners: [Point; 3]) -> Option<Triangle> {
        let edge = |to: usize, axis: usize| i64::from(corners[to][axis % 3] - corners[0][axis % 3]);
        let cross = [0, 1, 2]
            .map(|a| (edge(1, a + 1) * edge(2, a + 2) - edge(1, a + 2) * edge(2, a + 1)) as f64);
        let length = cross.iter().map(|n| n * n).sum::<f64>().sqrt();
        (length > 0.0).then(|| Triangle {
            corners,
            normal: cross.map(|n| (n / length * UNIT).round() as i16),
        })
    }

    /// The steps of `1 << shift` that it reaches along an axis. Ending on a step's edge is not
    /// reaching it, or a level built on a grid would have each triangle in four cells.
    fn steps(&self, axis: usize, shift: u32) -> RangeInclusive<i32> {
        let [a, b, c] = self.corners.map(|corner| corner[axis]);
        let min = a.min(b).min(c);
        min >> shift..=(a.max(b).max(c) - 1).max(min) >> shift
    }
}

struct Grid {
    columns: i32,
    rows: i32,
    /// A cell is four quarters along each side.
    quarter_shift: u32,
    height_shift: u32,
}

impl Grid {
    /// The finest grid whose memory stays in proportion to the triangles.
    fn fitting(triangles: &[Triangle], size: Point) -> Grid {
        let budget = 3 * triangles.len() as i64 + 2048;
        let mut grid = Grid { columns: 0, rows: 0, quarter_shift: 10, height_shift: 0 };
        while size[1] >> grid.height_shift >= HEIGHT_BANDS {
            grid.height_shift += 1;
        }
        loop {
            let shift = grid.quarter_shift + 2;
            (grid.columns, grid.rows) = ((size[0] >> shift) + 1, (size[2] >> shift) + 1);
            let count = |steps: RangeInclusive<i32>| i64::from(steps.end() - steps.start() + 1);
            let entries =
                triangles.iter().map(|t| count(t.steps(0, shift)) * count(t.steps(2, shift)));
            if entries.sum::<i64>() + i64::from(grid.columns) * i64::from(grid.rows) <= budget {
                return grid;
            }
            grid.quarter_shift += 1;
        }
    }

    /// The entries of each cell, by row.
    fn cells(&self, triangles: &[Triangle]) -> Vec<Vec<i32>> {
        let bits = |steps: &RangeInclusive<i32>, first: i32, count: i32| -> i32 {
            (0..count).filter(|bit| steps.contains(&(first + bit))).map(|bit| 1 << bit).sum()
        };
        let mut cells = vec![Vec::new(); (self.columns * self.rows) as usize];
        for (index, triangle) in (0..).zip(triangles) {
            let [across, deep] = [0, 2].map(|axis| triangle.steps(axis, self.quarter_shift));
            let bands = bits(&triangle.steps(1, self.height_shift), 0, HEIGHT_BANDS);
            for row in deep.start() / 4..=deep.end() / 4 {
                for column in across.start() / 4..=across.end() / 4 {
                    let entry = bits(&across, 4 * column, 4)
                        | bits(&deep, 4 * row, 4) << 4
                        | bands << 8
                        | i32::from(column > across.start() / 4) << 14
                        | i32::from(row > deep.start() / 4) << 15
                        | index << 16;
                    cells[(row * self.columns + column) as usize].push(entry);
                }
            }
        }
        cells
    }
}
