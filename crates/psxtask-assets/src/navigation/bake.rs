//! Finds the walkable ground by Recast's method: the level is sampled in columns, those with room
//! for an agent are kept, and their outline is cut into convex polygons.

use anyhow::{Result, ensure};
use glam::{IVec2, UVec3, Vec3, Vec3Swizzles};
use psxtask_codec::rays::{Tree, bounds};
use rerecast::{
    Aabb3d, AreaType, BuildContoursFlags, CompactHeightfield, DetailNavmesh, HeightfieldBuilder,
    PolygonNavmesh, TriMesh,
};

use super::{MAX_SIDE, POINTS, Settings};
use crate::mesh::Corners;

const CELL_HEIGHT: f32 = 0.05;
/// A larger level gets larger cells, unless its settings choose. This bounds the time.
const USUAL_CELLS: f32 = 1_000_000.0;
const MAX_CELLS: f32 = 16_000_000.0;
const MAX_CORNERS: u16 = 6;

/// A convex piece of ground.
pub struct Polygon {
    /// The x and z of each corner in points, with the polygon beyond the edge that starts there.
    /// `perp_dot` is positive toward the inside.
    pub corners: Vec<(IVec2, Option<usize>)>,
    /// Triangles that cover it and follow the ground, in metres.
    pub surface: Vec<[Vec3; 3]>,
}

pub fn bake(triangles: &[Corners], settings: &Settings) -> Result<Vec<Polygon>> {
    if triangles.is_empty() {
        return Ok(Vec::new());
    }
    let triangles: Vec<_> = triangles.iter().map(|corners| corners.map(Vec3::from)).collect();
    let (min, max) = bounds(triangles.iter().flatten().copied());
    let size = max - min;
    ensure!(
        size.max_element() <= MAX_SIDE,
        "the mesh is {:.0} m across, and a level to navigate may be {MAX_SIDE} m",
        size.max_element()
    );
    let fitting = (size.x * size.z / USUAL_CELLS).sqrt().max(0.125);
    // Whole points, so that polygons are still convex on the console.
    let cell = (settings.cell_size.map_or(fitting, |it| it.0) * POINTS).ceil().max(1.0) / POINTS;
    ensure!(
        size.x * size.z / (cell * cell) <= MAX_CELLS,
        "a `cell_size` of {cell} m cuts the level into more than {MAX_CELLS} cells"
    );
    let aabb = Aabb3d {
        min: (min / cell).floor() * cell - Vec3::splat(cell),
        max: max + Vec3::new(cell, settings.height.0 + 1.0, cell),
    };

    let mut ground = sample(&triangles, aabb, cell, settings)?;
    ground.build_distance_field();
    // Patches under a square metre, such as the tops of posts, are left out.
    let cells_in = |square_metres: f32| (square_metres / (cell * cell)) as u16;
    ground.build_regions(0, cells_in(1.0), cells_in(16.0))?;
    let outlines = ground.build_contours(1.1, 0, BuildContoursFlags::empty());
    let mesh = outlines.into_polygon_mesh(MAX_CORNERS)?;
    let detail = DetailNavmesh::new(&mesh, &ground, (6.0 * cell).max(0.75), 2.0 * CELL_HEIGHT)?;

    let level = Tree::new(triangles.iter().copied().filter(|it| is_ground(it, settings)));
    let leeway = settings.step_height.0 + 2.0 * cell;
    let vertices: Vec<_> = detail.vertices.iter().map(|&at| settle(at, &level, leeway)).collect();
    let polygons = detail.meshes.iter().enumerate().map(|(index, part)| {
        let own = &detail.triangles[part.base_triangle_index as usize..];
        let vertex = |index: u8| vertices[part.base_vertex_index as usize + usize::from(index)];
        let surface = own[..part.triangle_count as usize].iter().map(|it| it.map(vertex));
        Polygon { corners: corners(&mesh, index), surface: surface.collect() }
    });
    Ok(polygons.collect())
}

fn is_ground(&[a, b, c]: &[Vec3; 3], settings: &Settings) -> bool {
    (b - a).cross(c - a).normalize_or_zero().y >= settings.max_slope.0.to_radians().cos() - 1e-4
}

/// The cells on which an agent's centre can be.
fn sample(
    triangles: &[[Vec3; 3]],
    aabb: Aabb3d,
    cell: f32,
    settings: &Settings,
) -> Result<CompactHeightfield> {
    let area = |triangle| match is_ground(triangle, settings) {
        true => AreaType::DEFAULT_WALKABLE,
        false => AreaType::NOT_WALKABLE,
    };
    let mesh = TriMesh {
        vertices: triangles.iter().flatten().map(|&corner| corner.into()).collect(),
        indices: (0..triangles.len() as u32).map(|n| 3 * n + UVec3::new(0, 1, 2)).collect(),
        area_types: triangles.iter().map(area).collect(),
    };
    let height = ((settings.height.0 / CELL_HEIGHT).ceil() as u16).max(3);
    // From one side of a cell to the other, the steepest slope must not look like a ledge.
    let slope = 2.0 * cell * settings.max_slope.0.to_radians().tan();
    let climb = (settings.step_height.0.max(slope) / CELL_HEIGHT).round() as u16;

    let mut field =
        HeightfieldBuilder { aabb, cell_size: cell, cell_height: CELL_HEIGHT }.build()?;
    field.rasterize_triangles(&mesh, climb)?;
    field.filter_low_hanging_walkable_obstacles(climb);
    field.filter_ledge_spans(height, climb);
    field.filter_walkable_low_height_spans(height);
    let mut ground = field.into_compact(height, climb)?;
    ground.erode_walkable_area(((settings.radius.0 / cell).ceil() as u16).min(127));
    Ok(ground)
}

/// Puts a point on the level itself. Sampling leaves it up to a few cells above.
fn settle(point: Vec3, level: &Tree, leeway: f32) -> Vec3 {
    let mut nearest: Option<f32> = None;
    level.any(point, Vec3::NEG_Y, [-leeway, leeway], |hit| {
        nearest = Some(nearest.map_or(hit.distance, |other| other.min(hit.distance)));
        false
    });
    point - Vec3::Y * nearest.unwrap_or(0.0)
}

fn corners(mesh: &PolygonNavmesh, polygon: usize) -> Vec<(IVec2, Option<usize>)> {
    let own = usize::from(MAX_CORNERS) * polygon..usize::from(MAX_CORNERS) * (polygon + 1);
    let vertices = &mesh.polygons[own.clone()];
    let count = vertices.iter().take_while(|&&it| it != PolygonNavmesh::NO_INDEX).count();
    // Recast winds them the other way, so each edge starts at its other end.
    let corner = |index: usize| {
        let cells = mesh.vertices[usize::from(vertices[(index + 1) % count])].as_vec3();
        let point = ((mesh.aabb.min + cells * mesh.cell_size).xz() * POINTS).round().as_ivec2();
        let beyond = mesh.polygon_neighbors[own.start + index];
        (point, (beyond != PolygonNavmesh::NO_CONNECTION).then_some(beyond.into()))
    };
    (0..count).rev().map(corner).collect()
}
