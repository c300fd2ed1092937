//! The tables by which the renderer culls a large mesh: groups of chunks, cells and portals.

use glam::Vec3;
use psxtask_codec::cells::{Cell, Extent};
use zerocopy::IntoBytes;
use zerocopy::little_endian::{I16, U16, U32};

use super::chunks::{Chunk, Sphere};
use super::layout;
use crate::mesh::bounds::Bounds;

/// A mesh with no cells and no more chunks than this is drawn whole, as the built-in ones must be.
const FEW_CHUNKS: usize = 4;
const MAX_GROUP: usize = 12;

/// Puts the chunks in the order of their groups, and gives the tables. A small mesh has none.
pub fn encode(chunks: &mut [Chunk], cells: &[Cell]) -> Vec<u8> {
    if chunks.len() <= FEW_CHUNKS && cells.is_empty() {
        return Vec::new();
    }
    let mut groups = Vec::new();
    for run in chunks.chunk_by_mut(|a, b| (a.material, a.home) == (b.material, b.home)) {
        add_groups(run, &mut groups);
    }
    let counts = layout::Scenery {
        group_count: U32::new(groups.len() as u32),
        cell_count: U32::new(cells.len() as u32),
    };
    let mut out = [counts.as_bytes(), groups.as_bytes()].concat();
    let mut portals = Vec::new();
    for cell in cells {
        let entry = layout::Cell {
            extent: extent(cell.extent),
            first_portal: U16::new(portals.len() as u16),
            portal_count: U16::new(cell.portals.len() as u16),
        };
        out.extend(entry.as_bytes());
        portals.extend(cell.portals.iter().map(|portal| layout::Portal {
            extent: extent(portal.extent),
            target: portal.target as u8,
            axis: portal.axis as u8,
            direction: I16::new(if portal.is_forwards { 1 } else { -1 }),
        }));
    }
    out.extend(portals.as_bytes());
    out
}

fn add_groups(chunks: &mut [Chunk], groups: &mut Vec<layout::Group>) {
    if chunks.len() > MAX_GROUP {
        let centers = chunks.iter().map(|chunk| Vec3::from(chunk.bounds.center.map(f32::from)));
        let axis = Bounds::of(centers).size().max_position();
        chunks.sort_by_key(|chunk| chunk.bounds.center[axis]);
        let (first, second) = chunks.split_at_mut(chunks.len() / 2);
        add_groups(first, groups);
        return add_groups(second, groups);
    }
    let spheres = chunks.iter().map(|chunk| (chunk.bounds.center, chunk.bounds.radius));
    let cells = chunks.iter().fold(0, |cells, chunk| cells | chunk.cells);
    groups.push(layout::Group {
        bounds: Sphere::around(spheres, None).into(),
        cells: [cells as u32, (cells >> 32) as u32].map(U32::new),
        chunk_count: U32::new(chunks.len() as u32),
    });
}

fn extent(Extent { min, max }: Extent) -> layout::Extent {
    let [min, max] = [min, max].map(|corner| corner.to_array().map(|at| I16::new(at as i16)));
    layout::Extent { min, max }
}
