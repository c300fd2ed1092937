//! Divides a mesh that has rooms into cells and portals, from which the renderer works out what
//! the walls hide.
//!
//! The mesh's box is cut again and again along the plane that is most nearly a wall. Only faces
//! that are square to an axis count. Where two cells meet, the portal is the rectangle around all
//! that no face covers, so a line of sight always passes through portals.

mod polygon;

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};

use self::polygon::{Polygon, Rectangle};
use crate::depth_order::Triangle;
use crate::rays::bounds;

/// A set of cells is 64 bits, of which one is for the outside.
pub const MAX_CELLS: usize = 63;
/// A cut must follow this many square metres of wall, and this share of it must be wall.
const MIN_WALL: f32 = 4.0;
const MIN_COVERAGE: f32 = 0.4;
/// A cell that is this many metres every way is a room, and not a pit or the inside of a wall.
const MIN_ROOM: f32 = 1.5;

/// A box, or a rectangle if it is flat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    /// Its least corner.
    pub min: Vec3,
    /// Its greatest corner.
    pub max: Vec3,
}

/// A part of the mesh's box.
pub struct Cell {
    /// Where it is.
    pub extent: Extent,
    /// The ways out of it.
    pub portals: Vec<Portal>,
}

/// A way out of a cell.
pub struct Portal {
    /// Around all that is open.
    pub extent: Extent,
    /// The cell beyond it, or the number of cells for the outside.
    pub target: usize,
    /// The axis along which it is flat.
    pub axis: usize,
    /// Whether the coordinate grows on the way through it.
    pub is_forwards: bool,
}

/// For each plane, as its axis and coordinate, the faces that stop a line of sight that goes
/// backwards through it, and those that stop one that goes forwards.
type Walls = BTreeMap<(usize, i32), [Vec<Polygon>; 2]>;

/// The cells of a mesh whose coordinates are whole numbers, `metre` of them to the metre. There are
/// none if no wall divides it, or if it is one yard under the sky, where a search would hide little.
pub fn divide(triangles: &[Triangle], metre: f32) -> Vec<Cell> {
    let walls = walls(triangles, MIN_WALL * metre * metre);
    let (min, max) = bounds(triangles.iter().flat_map(|triangle| triangle.corners));
    let whole = Extent { min, max };
    let with_cut = |extent| (extent, best_cut(extent, &walls, MIN_WALL * metre * metre));
    let mut parts = vec![with_cut(whole)];
    while parts.len() < MAX_CELLS {
        let cuts = parts.iter().enumerate().filter_map(|(index, part)| Some((index, part.1?)));
        let Some((index, cut)) = cuts.max_by(|a, b| a.1.worth.total_cmp(&b.1.worth)) else { break };
        let (mut low, mut high) = (parts[index].0, parts[index].0);
        (low.max[cut.axis], high.min[cut.axis]) = (cut.at, cut.at);
        parts.splice(index..=index, [with_cut(low), with_cut(high)]);
    }
    if parts.len() == 1 {
        return Vec::new();
    }
    let extents: Vec<Extent> = parts.into_iter().map(|(extent, _)| extent).collect();
    let cell = |&extent| Cell { extent, portals: portals(extent, &extents, whole, &walls) };
    let cells: Vec<Cell> = extents.iter().map(cell).collect();

    let is_room =
        |cell: &&Cell| (cell.extent.max - cell.extent.min).min_element() >= MIN_ROOM * metre;
    let has_roof = |room: &Cell| {
        let area = |extent: Extent| Polygon::from(extent.section(1)).area();
        let upwards = room.portals.iter().filter(|portal| portal.axis == 1 && portal.is_forwards);
        upwards.map(|portal| area(portal.extent)).sum::<f32>() < area(room.extent) / 2.0
    };
    let rooms: Vec<&Cell> = cells.iter().filter(is_room).collect();
    if rooms.len() > 1 || rooms.into_iter().any(has_roof) { cells } else { Vec::new() }
}

/// The set of cells from within which a triangle may be met, and the one that holds its middle.
pub fn locate(cells: &[Cell], triangle: &Triangle) -> (u64, usize) {
    if triangle.billboard {
        return (u64::MAX, 0);
    }
    // One that lies between two cells belongs to the one that it faces.
    let [a, b, c] = triangle.corners;
    let step = (b - a).cross(c - a).normalize_or_zero() / 4.0;
    let behind = if triangle.two_sided { -step } else { step };
    let (min, max) = bounds([a, b, c].into_iter().flat_map(|at| [at + step, at + behind]));
    let meets = |Cell { extent, .. }: &Cell, min: Vec3, max: Vec3| {
        min.cmplt(extent.max).all() && max.cmpgt(extent.min).all()
    };
    let met = cells.iter().enumerate().filter(|(_, cell)| meets(cell, min, max));
    let middle = min.midpoint(max);
    let home = cells.iter().position(|cell| meets(cell, middle, middle + 0.01));
    (met.map(|(index, _)| 1 << index).sum(), home.unwrap_or(cells.len()))
}

fn walls(triangles: &[Triangle], min_area: f32) -> Walls {
    let mut walls = Walls::new();
    for triangle in triangles.iter().filter(|triangle| triangle.opaque) {
        let [a, b, c] = triangle.corners;
        let Some(axis) = (0..3).find(|&axis| a[axis] == b[axis] && a[axis] == c[axis]) else {
            continue;
        };
        let faces_backwards = (b - a).cross(c - a)[axis] < 0.0;
        let corners = if faces_backwards { [a, c, b] } else { [a, b, c] };
        let sides = walls.entry((axis, a[axis] as i32)).or_default();
        for (side, faces) in sides.iter_mut().enumerate() {
            if triangle.two_sided || side == usize::from(faces_backwards) {
                faces.push(Polygon::new(corners.map(|corner| across(corner, axis)).into()));
            }
        }
    }
    let is_large = |faces: &Vec<Polygon>| faces.iter().map(Polygon::area).sum::<f32>() >= min_area;
    walls.retain(|_, sides| sides.iter().any(is_large));
    walls
}

#[derive(Clone, Copy)]
struct Cut {
    axis: usize,
    at: f32,
    worth: f32,
}

fn best_cut(extent: Extent, walls: &Walls, min_area: f32) -> Option<Cut> {
    let cut = |(&(axis, at), sides): (&(usize, i32), &[Vec<Polygon>; 2])| {
        let at = at as f32;
        if at <= extent.min[axis] || at >= extent.max[axis] {
            return None;
        }
        let section = Polygon::from(extent.section(axis));
        let covered = |faces: &Vec<Polygon>| faces.iter().map(|face| section.overlap(face)).sum();
        let area = sides.iter().map(covered).fold(0.0, f32::max);
        let coverage = area / section.area();
        (area >= min_area && coverage >= MIN_COVERAGE).then_some(Cut {
            axis,
            at,
            worth: area * coverage,
        })
    };
    walls.iter().filter_map(cut).max_by(|a, b| a.worth.total_cmp(&b.worth))
}

fn portals(cell: Extent, cells: &[Extent], whole: Extent, walls: &Walls) -> Vec<Portal> {
    let mut portals = Vec::new();
    for (axis, is_forwards) in (0..3).flat_map(|axis| [(axis, false), (axis, true)]) {
        let end = |extent: &Extent, is_max| if is_max { extent.max } else { extent.min }[axis];
        let at = end(&cell, is_forwards);
        let faces = walls.get(&(axis, at as i32)).map(|sides| &sides[usize::from(is_forwards)]);
        let beyond = cells.iter().enumerate().filter(|(_, other)| end(other, !is_forwards) == at);
        let outside = (at == end(&whole, is_forwards)).then_some((cells.len(), &whole));
        for (target, other) in beyond.chain(outside) {
            let shared = cell.section(axis).intersection(other.section(axis));
            let Some(open) =
                shared.and_then(|side| side.uncovered(faces.map_or(&[], Vec::as_slice)))
            else {
                continue;
            };
            let [min, max] = [open.min.floor(), open.max.ceil()].map(|corner| {
                let mut point = Vec3::splat(at);
                (point[(axis + 1) % 3], point[(axis + 2) % 3]) = (corner.x, corner.y);
                point
            });
            portals.push(Portal { extent: Extent { min, max }, target, axis, is_forwards });
        }
    }
    portals
}

impl Extent {
    fn section(&self, axis: usize) -> Rectangle {
        Rectangle { min: across(self.min, axis), max: across(self.max, axis) }
    }
}

/// A point's other two coordinates, in the order that keeps a face towards `axis` counter-clockwise.
fn across(point: Vec3, axis: usize) -> Vec2 {
    Vec2::new(point[(axis + 1) % 3], point[(axis + 2) % 3])
}
