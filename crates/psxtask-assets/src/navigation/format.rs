//! Writes `epok::navigation::Mesh`.

use glam::{IVec2, Vec3, Vec3Swizzles};

use super::POINTS;
use super::bake::Polygon;
use crate::data::{Data, fixed};

const NO_POLYGON: i32 = 0xffff;
/// `Mesh::margin`.
const MARGIN: i32 = 2 * POINTS as i32;
const MAX_COLUMNS: i32 = 32;
/// Ground that is within this many metres of level is stored as level.
const LEVEL: f32 = 0.01;

pub fn encode(polygons: &[Polygon]) -> Vec<u8> {
    let (origin, far_corner) = bounds(polygons.iter().flat_map(points));
    let side = (far_corner - origin).max_element();
    let cell_shift = (8..16_i32).find(|shift| side >> shift < MAX_COLUMNS).unwrap_or_default();
    let columns = (side >> cell_shift) + 1;
    let packed = |point: IVec2| {
        let IVec2 { x, y } = (point - origin).max(IVec2::ZERO);
        x | y << 16
    };

    let mut out = Data::default();
    out.words(&[origin.x << 6, origin.y << 6, polygons.len() as i32]);
    out.halves(&[columns as u16, cell_shift as u16]);
    let [to_polygons, to_cells, to_entries] = [(); 3].map(|()| out.pointer());

    out.point_here(to_polygons);
    let mut cells = vec![Vec::new(); (columns * columns) as usize];
    let mut parts = Vec::new();
    for (index, (polygon, island)) in polygons.iter().zip(islands(polygons)).enumerate() {
        let (low, high) = bounds(points(polygon));
        let heights = || polygon.surface.iter().flatten().map(|corner| corner.y);
        let bottom = heights().reduce(f32::min).unwrap_or_default();
        let top = heights().fold(bottom, f32::max);
        let surface = if top - bottom <= LEVEL { &[][..] } else { &polygon.surface };
        let triangles: Vec<_> = surface.iter().filter_map(Triangle::new).take(255).collect();
        out.words(&[packed(low), packed(high), fixed(bottom.into()), fixed(top.into())]);
        let pointers = [(); 2].map(|()| out.pointer());
        out.bytes(&[polygon.corners.len() as u8, triangles.len() as u8]).halves(&[island]);
        parts.push((pointers, triangles));

        let [first, last] = [low - MARGIN, high + MARGIN]
            .map(|at| ((at - origin) >> cell_shift).clamp(IVec2::ZERO, IVec2::splat(columns - 1)));
        for row in first.y..=last.y {
            (first.x..=last.x).for_each(|x| cells[(row * columns + x) as usize].push(index as u16));
        }
    }
    for (polygon, ([to_edges, to_triangles], triangles)) in polygons.iter().zip(parts) {
        out.point_here(to_edges);
        for &(start, beyond) in polygon.corners.iter().chain(&polygon.corners[..1]) {
            out.words(&[packed(start), beyond.map_or(NO_POLYGON, |index| index as i32)]);
        }
        out.point_here(to_triangles);
        for Triangle { corners, height, slopes } in triangles {
            out.words(&corners.map(packed)).words(&[height]).halves(&slopes.map(|n| n as u16));
        }
    }

    let mut start = 0;
    out.point_here(to_cells).words(&[start]);
    for cell in &cells {
        start += cell.len() as i32;
        out.words(&[start]);
    }
    out.point_here(to_entries).halves(&cells.concat());
    out.finish()
}

struct Triangle {
    corners: [IVec2; 3],
    height: i32,
    slopes: [i16; 2],
}

impl Triangle {
    /// `None` for a sliver, whose slope would mean little.
    fn new(&[a, b, c]: &[Vec3; 3]) -> Option<Triangle> {
        let (b, c) = if (b - a).xz().perp_dot((c - a).xz()) > 0.0 { (b, c) } else { (c, b) };
        let normal = (c - a).cross(b - a);
        let slopes = [normal.x, normal.z].map(|part| -part / normal.y);
        (normal.y > 1e-3 && slopes.iter().all(|slope| slope.abs() < 7.0)).then(|| Triangle {
            corners: [a, b, c].map(|corner| (corner.xz() * POINTS).round().as_ivec2()),
            height: fixed(a.y.into()),
            slopes: slopes.map(|slope| fixed(slope.into()) as i16),
        })
    }
}

fn points(polygon: &Polygon) -> impl Iterator<Item = IVec2> {
    polygon.corners.iter().map(|corner| corner.0)
}

fn bounds(points: impl Iterator<Item = IVec2>) -> (IVec2, IVec2) {
    points.fold((IVec2::MAX, IVec2::MIN), |(min, max), point| (min.min(point), max.max(point)))
}

/// For each polygon, the first of those that it has a way to.
fn islands(polygons: &[Polygon]) -> Vec<u16> {
    let mut islands = vec![None; polygons.len()];
    for first in 0..polygons.len() {
        let mut pending = vec![first];
        while let Some(index) = pending.pop() {
            if islands[index].is_none() {
                islands[index] = Some(first as u16);
                pending.extend(polygons[index].corners.iter().filter_map(|corner| corner.1));
            }
        }
    }
    islands.into_iter().flatten().collect()
}
